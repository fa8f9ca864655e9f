// These functions copy the entries of a vector or a matrix to the host, in ascending order.
#ifndef GRAPNEL_CLI_ENTRIES_H
#define GRAPNEL_CLI_ENTRIES_H

#include "cli/table.h"

typedef struct {
    GrB_Index count;
    GrB_Index *vertices;
    CellKind kind;
    int64_t *integers; // CELL_INTEGER uses this array.
    double *reals;     // CELL_DOUBLE and CELL_SINGLE use this one.
} VectorEntries;

// The caller frees the entries, even after a failure.
bool entries_fetch(VectorEntries *entries, GrB_Vector vector);
void entries_free(VectorEntries *entries);

// Returns the values as a column with that heading.
TableColumn entries_column(const VectorEntries *entries, const char *name);
double entries_real_sum(const VectorEntries *entries);

typedef struct {
    GrB_Index count;
    GrB_Index *rows, *columns;
    void *values;
} MatrixEntries;

// The values are int64_t for CELL_INTEGER, and else double. The caller frees the entries, even after a
// failure.
bool matrix_entries_fetch(MatrixEntries *entries, GrB_Matrix matrix, CellKind kind);
void matrix_entries_free(MatrixEntries *entries);

#endif
