// These functions read and write 32-bit words that many items or threads use at once. This header is valid as
// both C11 and OpenCL C.
#ifndef GRAPNEL_ALGO_TRAVERSE_ATOMIC_WORD_H
#define GRAPNEL_ALGO_TRAVERSE_ATOMIC_WORD_H

#include "base/portable.h"

#define NO_VERTEX 0xffffffffu

// OpenCL promises nothing of a word that another group writes, except to atomics. But a GPU reads and writes
// whole words without them, and many times faster where items share a word.
INLINE uint32_t word_read(GLOBAL uint32_t *word) {
#ifdef IS_GPU
    return *(volatile GLOBAL uint32_t *)word;
#elif defined(__OPENCL_C_VERSION__)
    return atomic_or(word, 0);
#else
    return __atomic_load_n(word, __ATOMIC_RELAXED);
#endif
}

// This may return an earlier value, from a cache.
INLINE uint32_t word_read_cached(GLOBAL uint32_t *word) {
#ifdef IS_GPU
    return *word;
#else
    return word_read(word);
#endif
}

INLINE void word_write(GLOBAL uint32_t *word, uint32_t value) {
#ifdef IS_GPU
    *(volatile GLOBAL uint32_t *)word = value;
#elif defined(__OPENCL_C_VERSION__)
    atomic_xchg(word, value);
#else
    __atomic_store_n(word, value, __ATOMIC_RELAXED);
#endif
}

// Returns what the word was.
INLINE uint32_t word_add(GLOBAL uint32_t *word, uint32_t term) {
#if defined(__OPENCL_C_VERSION__)
    return atomic_add(word, term);
#else
    return __atomic_fetch_add(word, term, __ATOMIC_RELAXED);
#endif
}

// Writes the value if it is less than the word.
INLINE void word_lower(GLOBAL uint32_t *word, uint32_t value) {
    uint32_t seen = word_read(word);
#if defined(__OPENCL_C_VERSION__)
    if (value < seen)
        atomic_min(word, value);
#else
    while (value < seen &&
           !__atomic_compare_exchange_n(word, &seen, value, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED))
        continue;
#endif
}

// Writes the value if the word is as expected. Returns what the word was.
INLINE uint32_t word_compare_swap(GLOBAL uint32_t *word, uint32_t expected, uint32_t value) {
#if defined(__OPENCL_C_VERSION__)
    return atomic_cmpxchg(word, expected, value);
#else
    __atomic_compare_exchange_n(word, &expected, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
    return expected;
#endif
}

#endif
