// A loop on the host can start to fetch an index that it will soon read.
#ifndef GRAPNEL_BASE_PREFETCH_H
#define GRAPNEL_BASE_PREFETCH_H

#include "base/pattern.h"

// The position may be past the end, and the array may be missing.
INLINE void index_prefetch(Indices indices, uint64_t k) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer past the end would be undefined.
    __builtin_prefetch((const void *)((uintptr_t)indices.data + (k << (indices.wide ? 3 : 2))));
}

#endif
