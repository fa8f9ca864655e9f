// This is what the two implementations of OPERATION_WEDGES share. wedges.c describes the method.
#ifndef GRAPNEL_ALGO_WEDGES_H
#define GRAPNEL_ALGO_WEDGES_H

#include "core/dispatch/registry.h"

typedef struct {
    Storage graph; // Its rows are sorted, and each has offsets.
    uint64_t highest_degree;
    // With ranks, the graph has only the edges that lead to a higher rank. Without them it has all the edges,
    // and those below the diagonal count.
    Buffer *ranks;
    Buffer *by_rank, *degree_by_rank; // These list the vertices and their degrees, if there are ranks.
} Oriented;

// Up to this degree, a row is short enough to be searched as it is.
enum { LOW_DEGREE = 12 };

Oriented wedges_orient(Scope *scope, const Request *request);
Result wedges_result(Scope *scope, uint64_t count);
Cost wedges_cost(const Request *request);

#endif
