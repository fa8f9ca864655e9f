// The host and OpenCL share this test of the order of tuples.
#ifndef GRAPNEL_ALGO_LIST_RISES_H
#define GRAPNEL_ALGO_LIST_RISES_H

#include "base/pattern.h"

// Returns whether tuple k comes after tuple k - 1, given the columns of both. The rows may be missing.
INLINE bool tuple_rises(Indices rows, uint64_t k, uint64_t column_before, uint64_t column) {
    if (rows.data && index_at(rows, k - 1) != index_at(rows, k))
        return index_at(rows, k - 1) < index_at(rows, k);
    return column_before < column;
}

#endif
