// The bytes of a file or of standard input, through libarchive. A file that is no archive is its one member.
#ifndef GRAPNEL_IO_INPUT_H
#define GRAPNEL_IO_INPUT_H

#include "io/failure.h"

typedef struct {
    const char *name; // for messages
    int descriptor;
    struct archive *archive;
    uint64_t stored_bytes; // 0 if unknown
    gn_progress_callback progress;
    void *progress_data;
    bool is_archive;
    bool is_empty;   // libarchive sees no member in it
    bool is_damaged; // a read has failed
} InputFile;

// "-" is standard input. Close the input even after a failure.
GrB_Info input_open(InputFile *input, const char *path);
void input_close(InputFile *input);

// Moves to the next member that is a file, or gives GrB_NO_VALUE. Its path is valid until the next call.
GrB_Info input_next_member(InputFile *input, const char **path);
// *count is less than `room` only at the member's end.
GrB_Info input_read(InputFile *input, char *to, size_t room, size_t *count);

#endif
