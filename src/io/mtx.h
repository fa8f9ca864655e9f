// Matrix Market (Boisvert, Pozo and Remington, NISTIR 5935): a banner, a size line, and one entry a line.
#ifndef GN_IO_MTX_H
#define GN_IO_MTX_H

#include "io/line_reader.h"

typedef enum { MTX_COORDINATE, MTX_ARRAY } mtx_format;
typedef enum { MTX_PATTERN, MTX_REAL, MTX_INTEGER, MTX_UNSIGNED, MTX_COMPLEX } mtx_field;
typedef enum { MTX_GENERAL, MTX_SYMMETRIC, MTX_SKEW, MTX_HERMITIAN } mtx_symmetry;

typedef struct {
    mtx_format format;
    mtx_field field;
    mtx_symmetry symmetry;
    GrB_Index rows;
    GrB_Index columns;
    uint64_t entries; // the number of lines that are to follow
} mtx_header;

// Leaves the reader on the size line.
GrB_Info mtx_read_header(mtx_header *header, line_reader *reader);
// Less any comment and the space in front.
text_span mtx_without_comment(text_span line);

#endif
