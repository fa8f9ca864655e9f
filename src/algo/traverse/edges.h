// These functions give a graph's edges the forms that the graph algorithms' operations read.
#ifndef GRAPNEL_ALGO_TRAVERSE_EDGES_H
#define GRAPNEL_ALGO_TRAVERSE_EDGES_H

#include "base/cache_line.h"
#include "base/pattern.h"
#include "core/task/task.h"

// The result is CSR with sorted rows, and has offsets for every row.
Storage edges_sorted(Scope *scope, const Storage *graph);
// The result has the same edges, and all are true, so that no weight is moved with them.
Storage edges_unweighted(Scope *scope, const Storage *graph);
// Returns the edges (i, j) for which test(keys[i], keys[j]) is not 0, without their weights.
Storage edges_passing(Scope *scope, const Storage *graph, Function test, Buffer *keys);
// Returns the full vector that has these values.
Storage vertex_values(Type *type, Buffer *values);

// Starts to fetch the first columns of a row that the host will soon read.
INLINE void prefetch_row(Indices offsets, Indices columns, uint64_t row) {
    const char *start = (const char *)columns.data + (index_at(offsets, row) << (2 + columns.wide));
    __builtin_prefetch(start);
    __builtin_prefetch(start + CACHE_LINE);
}

#endif
