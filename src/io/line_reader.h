// The lines of a file or of standard input, compressed or not, in constant memory.
#ifndef GN_IO_LINE_READER_H
#define GN_IO_LINE_READER_H

#include "io/failure.h"
#include "io/text.h"

typedef struct {
    input_place place; // of the line last handed out
    struct archive *archive;
    char *buffer;
    text_span unread;
    bool at_end; // of the archive; the buffer may still hold lines
} line_reader;

// "-" is standard input. Close the reader even after a failure.
GrB_Info line_reader_open(line_reader *reader, const char *path);
void line_reader_close(line_reader *reader);

// The next line without its newline, valid until the next call. GrB_NO_VALUE after the last.
GrB_Info line_reader_next(line_reader *reader, text_span *line);

#endif
