// A tiny call updates a few dozen shared counts, and a locked instruction for each would be a tenth of its
// time. A process that has only one thread needs none, which glibc's own locks make use of too.
#ifndef GRAPNEL_BASE_COUNTER_H
#define GRAPNEL_BASE_COUNTER_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#if __has_include(<sys/single_threaded.h>)
#include <sys/single_threaded.h>
#define HAS_ONE_THREAD (__libc_single_threaded != 0)
#else
#define HAS_ONE_THREAD false
#endif

// Both return the count as it was before.
static inline uint64_t counter_add(_Atomic uint64_t *counter, uint64_t amount) {
    if (!HAS_ONE_THREAD)
        return atomic_fetch_add(counter, amount);
    uint64_t before = atomic_load_explicit(counter, memory_order_relaxed);
    atomic_store_explicit(counter, before + amount, memory_order_relaxed);
    return before;
}

static inline uint64_t counter_subtract(_Atomic uint64_t *counter, uint64_t amount) {
    return counter_add(counter, -amount);
}

#endif
