// A file being written, compressed as its name asks. It takes the place of an earlier one only on commit.
#ifndef GN_IO_SINK_H
#define GN_IO_SINK_H

#include "io/failure.h"
#include "output/whole_file.h"

typedef struct {
    const char *name;
    whole_file file;
    struct archive *archive;
} output_sink;

// Close it even after a failure. Closing does nothing to a sink of zeros.
GrB_Info sink_open(output_sink *sink, const char *path);
GrB_Info sink_write(output_sink *sink, const void *bytes, size_t size);
// Writes out all that is held back, so that only the renaming is left to the commit.
GrB_Info sink_finish(output_sink *sink);
GrB_Info sink_commit(output_sink *sink);
void sink_close(output_sink *sink);

#endif
