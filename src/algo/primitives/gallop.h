#ifndef GRAPNEL_ALGO_GALLOP_H
#define GRAPNEL_ALGO_GALLOP_H

#include "base/pattern.h"

// lower_bound in time logarithmic in the distance from `begin`, so that rising keys cost no more than a
// merge.
static inline uint64_t gallop(Indices sorted, uint64_t begin, uint64_t end, uint64_t key) {
    uint64_t step = 1;
    for (; begin + step <= end && index_at(sorted, begin + step - 1) < key; step *= 2)
        begin += step;
    return lower_bound(sorted, begin, lesser(begin + step - 1, end), key);
}

#endif
