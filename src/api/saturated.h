// Arithmetic on sizes that a caller or a blob claims. It stops at UINT64_MAX, and does not wrap.
#ifndef GRAPNEL_API_SATURATED_H
#define GRAPNEL_API_SATURATED_H

#include <stdint.h>

static inline uint64_t saturated_sum(uint64_t x, uint64_t y) {
    return x > UINT64_MAX - y ? UINT64_MAX : x + y;
}

static inline uint64_t saturated_product(uint64_t x, uint64_t y) {
    uint64_t product = 0;
    return __builtin_mul_overflow(x, y, &product) ? UINT64_MAX : product;
}

#endif
