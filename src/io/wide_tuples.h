// A matrix of any built-in type, seen in the few types that files have.
#ifndef GN_IO_WIDE_TUPLES_H
#define GN_IO_WIDE_TUPLES_H

#include "io/entry_list.h"

typedef struct {
    GrB_Index row_count, column_count, count;
    weight_type type; // WEIGHT_NONE if every value is a true bool; never WEIGHT_FP32
    GrB_Index *rows, *columns;
    wide_weight *values; // two for a complex number
} wide_tuples;

// Gives the shape, the count and the type. GrB_DOMAIN_MISMATCH for a user-defined type.
GrB_Info wide_tuples_describe(wide_tuples *tuples, GrB_Matrix A, const char *name);
// Then the arrays. Free them even after a failure.
GrB_Info wide_tuples_extract(wide_tuples *tuples, GrB_Matrix A, const char *name);
void wide_tuples_free(wide_tuples *tuples);

// Whether the square matrix that they describe equals its transpose.
GrB_Info wide_tuples_are_symmetric(bool *is_symmetric, const wide_tuples *tuples, GrB_Matrix A,
                                   const char *name);

#endif
