// This bisection takes a number of steps that depends only on the length of the range, and no step branches.
// It beats lower_bound where the range is in the cache. This header is valid as both C11 and OpenCL C.
#ifndef GRAPNEL_ALGO_PRIMITIVES_BISECT_H
#define GRAPNEL_ALGO_PRIMITIVES_BISECT_H

#include "base/pattern.h"

// Returns the last position whose element is at most the key, or else the first. The range is not empty.
INLINE uint64_t bisect(Indices sorted, Range range, uint64_t key) {
    uint64_t position = range.begin;
    for (uint64_t count = range.end - range.begin; count > 1; count -= count / 2)
        position += count / 2 * (index_at(sorted, position + count / 2) <= key);
    return position;
}

INLINE bool bisection_finds(Indices sorted, Range range, uint64_t key) {
    return index_at(sorted, bisect(sorted, range, key)) == key;
}

#endif
