// These functions give operands the plain arrays that an analysis indexes by vertex or by position.
#ifndef GRAPNEL_ALGO_TRAVERSE_ADJACENCY_H
#define GRAPNEL_ALGO_TRAVERSE_ADJACENCY_H

#include "algo/primitives/move.h"
#include "algo/traverse/traverse.h"

// Returns the graph with sorted rows, each of which has offsets.
static inline Storage sorted_adjacency(Scope *scope, const Storage *graph) {
    return traverse_graph(scope, &(Request){.a = operand_sorted(scope, graph)});
}

// Returns a value for each entry of a storage without gaps, even if that is iso.
static inline Buffer *value_of_each(Scope *scope, const Storage *storage) {
    if (!storage->iso)
        return storage->values;
    Buffer *values = scope_buffer(scope, storage->entries, storage->type->size);
    fill(scope, values, host_read(scope, storage->values));
    return values;
}

#endif
