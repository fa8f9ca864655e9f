// A vector's entries on the host, in rising order of vertex.
#ifndef GRAPNEL_CLI_ENTRIES_H
#define GRAPNEL_CLI_ENTRIES_H

#include "cli/table.h"

typedef struct {
    GrB_Index count;
    GrB_Index *vertices;
    CellKind kind;
    int64_t *integers; // for CELL_INTEGER
    double *reals;     // for the two others
} VectorEntries;

// Free them even after a failure.
bool entries_fetch(VectorEntries *entries, GrB_Vector vector);
void entries_free(VectorEntries *entries);

// The values, under that heading.
TableColumn entries_column(const VectorEntries *entries, const char *name);
double entries_real_sum(const VectorEntries *entries);

#endif
