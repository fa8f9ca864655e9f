// A vector's entries on the host, in rising order of vertex.
#ifndef GN_CLI_ENTRIES_H
#define GN_CLI_ENTRIES_H

#include "cli/table.h"

typedef struct {
    GrB_Index count;
    GrB_Index *vertices;
    cell_kind kind;
    int64_t *integers; // for CELL_INTEGER
    double *reals;     // for the two others
} vector_entries;

// Free them even after a failure.
bool entries_fetch(vector_entries *entries, GrB_Vector vector);
void entries_free(vector_entries *entries);

// The values, under that heading.
table_column entries_column(const vector_entries *entries, const char *name);
double entries_real_sum(const vector_entries *entries);

#endif
