// The support of an edge is the number of triangles that it is in.
#ifndef BENCH_EDGE_SUPPORT_H
#define BENCH_EDGE_SUPPORT_H

#include "csr.h"

// Two rows are intersected by marking the columns of one, and counting the marks at those of the other.
static inline void mark_row(bool *marked, const Csr *A, uint32_t row, bool mark) {
    for (uint32_t k = A->offsets[row]; k < A->offsets[row + 1]; k++)
        marked[A->columns[k]] = mark;
}

static inline uint32_t count_marked(const bool *marked, const Csr *A, uint32_t row) {
    uint32_t count = 0;
    for (uint32_t k = A->offsets[row]; k < A->offsets[row + 1]; k++)
        count += marked[A->columns[k]];
    return count;
}

// A new copy of the graph without its self-loops.
Csr simple_graph(const Csr *graph);
// Replaces each value of a simple graph by the edge's support.
void find_supports(Csr *simple);
// The work of that.
uint64_t support_steps(const Csr *graph);

#endif
