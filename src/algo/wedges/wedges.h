// This is what the two implementations of OPERATION_WEDGES share. wedges.c describes the method.
#ifndef GRAPNEL_ALGO_WEDGES_H
#define GRAPNEL_ALGO_WEDGES_H

#include "algo/wedges/credit.h"
#include "core/dispatch/registry.h"

// With credits, the result is not the count but a vector, or the edges in one direction each. It may have the
// other directions too, as zeros.
typedef struct {
    Credit credit;
} WedgeParameters;

typedef struct {
    Storage graph; // Its rows are sorted, and each has offsets.
    uint64_t highest_degree;
    Credit credit;
    // With ranks, the graph has only the edges that lead to a higher rank. Without them it has all the edges,
    // and those below the diagonal count.
    Buffer *ranks;
    Buffer *by_rank, *degree_by_rank; // These list the vertices and their degrees, if there are ranks.
} Oriented;

// Up to this degree, a row is short enough to be searched as it is.
enum { LOW_DEGREE = 12 };

Oriented wedges_orient(Scope *scope, const Request *request);
// Returns zeros for what is credited, or NULL.
Buffer *wedges_credits(Scope *scope, const Oriented *o);
Result wedges_result(Scope *scope, const Oriented *o, uint64_t count, Buffer *credits);
Cost wedges_cost(const Request *request);

#endif
