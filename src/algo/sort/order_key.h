// An order key is an unsigned integer that compares as its value does, on the host and in OpenCL.
#ifndef GRAPNEL_ALGO_SORT_ORDER_KEY_H
#define GRAPNEL_ALGO_SORT_ORDER_KEY_H

#include "base/number.h"

// `bits` are those of an integer or a real of that type, and the key is no wider. Both zeros have one key,
// and a NaN comes last in either direction.
INLINE uint64_t order_key(TypeCode type, uint64_t bits, bool descends) {
    uint64_t sign = (uint64_t)1 << (8 * scalar_size(type) - 1), largest = sign | (sign - 1);
    uint64_t key = scalar_is_signed(type) ? bits ^ sign : bits;
    if (scalar_is_real(type)) {
        uint64_t magnitude = bits & (sign - 1);
        uint64_t fraction_bits = type == TYPE_FP64 ? 52 : type == TYPE_FP32 ? 23 : 10;
        uint64_t infinity = (sign - 1) >> fraction_bits << fraction_bits;
        if (magnitude > infinity)
            return largest;
        key = bits & sign ? sign - magnitude : sign + magnitude;
    }
    return descends ? largest - key : key;
}

#endif
