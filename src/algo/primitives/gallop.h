// Galloping search finds a lower bound by doubling its step and then bisecting. It takes time logarithmic in
// the distance from `begin`, so searching for rising keys costs no more than a merge. Both host code and
// OpenCL C include this file.
//
// Source: Bentley and Yao, Information Processing Letters, 1976.
#ifndef GRAPNEL_ALGO_PRIMITIVES_GALLOP_H
#define GRAPNEL_ALGO_PRIMITIVES_GALLOP_H

#ifndef __OPENCL_C_VERSION__
#include "base/pattern.h"
#endif

INLINE uint64_t gallop(Indices sorted, uint64_t begin, uint64_t end, uint64_t key) {
    uint64_t step = 1;
    for (; begin + step <= end && index_at(sorted, begin + step - 1) < key; step *= 2)
        begin += step;
    return lower_bound(sorted, begin, lesser(begin + step - 1, end), key);
}

#endif
