// IEEE 754's 16-bit reals are stored as their bits and computed as floats. A float has more than twice their
// precision, so rounding its sum, product or quotient once more gives the correctly rounded half.
#ifndef GRAPNEL_BASE_HALF_H
#define GRAPNEL_BASE_HALF_H

#include "base/portable.h"

typedef union {
    float real;
    uint32_t bits;
} FloatBits;

#if HAS_PTX

// These two need no extension. They treat an integer as a half, which C's aliasing rules let other compilers
// get wrong.
INLINE float half_to_float(uint16_t bits) {
    return vload_half(0, (const half *)&bits);
}

INLINE uint16_t half_of_float(float x) {
    uint16_t bits;
    vstore_half_rte(x, 0, (half *)&bits);
    return bits;
}

#else

// This chooses without a branch, so that a loop of conversions is vectorised.
INLINE uint32_t bits_if(bool condition, uint32_t if_true, uint32_t if_false) {
    return if_false ^ ((if_true ^ if_false) & (0U - condition));
}

INLINE float half_to_float(uint16_t bits) {
    int32_t magnitude = bits & 0x7fff;
    uint32_t normal = ((uint32_t)magnitude << 13) + (bits_if(magnitude >= 0x7c00, 255 - 31, 127 - 15) << 23);
    FloatBits subnormal = {(float)magnitude * 0x1p-24F};
    FloatBits x = {.bits = bits_if(magnitude >= 0x400, normal, subnormal.bits) | (bits & 0x8000U) << 16};
    return x.real;
}

// This rounds to the nearest half, with ties to even.
INLINE uint16_t half_of_float(float real) {
    // These are the bits of the floats 2^-14, 65520 and infinity.
    enum { LEAST_NORMAL = 0x38800000, LEAST_OVERFLOWING = 0x477ff000, INFINITE = 0x7f800000 };
    FloatBits x = {real}, magnitude = {.bits = x.bits & 0x7fffffff};
    uint32_t normal = (magnitude.bits - ((127U - 15) << 23) + 0xfff + (magnitude.bits >> 13 & 1)) >> 13;
    // Next to 0.5, a float's last place is a subnormal half's.
    FloatBits subnormal = {magnitude.real + 0.5F};
    uint32_t finite = bits_if(magnitude.bits >= LEAST_NORMAL, normal, subnormal.bits & 0x7ff);
    uint32_t special = bits_if(magnitude.bits > INFINITE, 0x7e00, 0x7c00);
    return (uint16_t)((x.bits >> 16 & 0x8000) |
                      bits_if(magnitude.bits >= LEAST_OVERFLOWING, special, finite));
}

#endif

#if HAS_FP64
// The result is x if a float holds it exactly, and otherwise the neighbouring float whose last bit is odd.
// Rounding that to a half gives the same result as rounding x directly.
INLINE float round_to_odd(double x) {
    FloatBits nearest = {(float)x};
    if (nearest.real != x && !isnan(x) && nearest.bits % 2 == 0)
        nearest.bits += fabs((double)nearest.real) < fabs(x) ? 1U : ~0U;
    return nearest.real;
}
#endif

#endif
