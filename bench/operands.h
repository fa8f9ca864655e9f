// Operands that several rows derive from the graph, in a library and as rules for the host.
#ifndef BENCH_OPERANDS_H
#define BENCH_OPERANDS_H

#include "sparse_job.h"

// A random half of the vertices, in order.
typedef struct {
    uint32_t count;
    GrB_Index *vertices;
    uint32_t *places; // of each vertex in that list, or NOT_PICKED
} Half;

static const uint32_t NOT_PICKED = UINT32_MAX;

Half half_new(const Arena *arena);
void half_free(Half *half);

// Roughly: that of a sample.
float median_value(const Csr *graph);

// These put a part of the graph into C, which may be NULL for a new matrix, and return C.
GrB_Matrix select_lower(GrB_Matrix C, const SparseCall *call); // below the diagonal
GrB_Matrix select_at_least(GrB_Matrix C, const SparseCall *call, float least);
// A new matrix of the graph's first `size` rows and columns.
GrB_Matrix leading_block(const SparseCall *call, uint32_t size);
// Its values are random_fraction's.
GrB_Vector random_vector(const Library *grb, uint32_t size, uint64_t seed);

// Adds the entries of a row of the graph that are before column `end` and not below `least`.
void add_row_part(RowSums *sums, const Csr *graph, uint32_t row, uint32_t end, float least);

#endif
