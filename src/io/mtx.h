// Matrix Market (Boisvert, Pozo and Remington, NISTIR 5935): a banner, a size line, and one entry a line.
#ifndef GN_IO_MTX_H
#define GN_IO_MTX_H

#include "io/entry_list.h"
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
// Reads to the end. Free the list even after a failure. The matrix must be square to be made undirected.
GrB_Info mtx_read_entries(entry_list *list, line_reader *reader, const mtx_header *header, bool undirected);

// The next line that is neither blank nor a comment, less any comment at its end. GrB_NO_VALUE after the
// last.
GrB_Info mtx_next_line(line_reader *reader, text_span *line);
// Each takes the next word off the line. `what` names it in a refusal.
GrB_Info mtx_take_natural(uint64_t *value, text_span *line, input_place place, const char *what);
GrB_Info mtx_take_integer(int64_t *value, text_span *line, input_place place, const char *what);
GrB_Info mtx_take_real(double *value, text_span *line, input_place place, const char *what);

#endif
