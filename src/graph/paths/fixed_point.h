// These numbers can be summed without rounding. A number is a whole multiple of a unit, in two's complement,
// in as many 64-bit limbs as the terms' range of exponents needs. The least limb comes first.
#ifndef GRAPNEL_GRAPH_PATHS_FIXED_POINT_H
#define GRAPNEL_GRAPH_PATHS_FIXED_POINT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// This many limbs are enough for a sum of 2^64 doubles.
enum { MOST_LIMBS = 36 };

typedef struct {
    int unit; // The least bit stands for 2^unit.
    size_t limbs;
} FixedPoint;

// An addend is the number magnitude * 2^exponent, or its negative.
typedef struct {
    uint64_t magnitude;
    int16_t exponent;
    bool is_negative;
} Addend;

// Returns a format that holds any sum of up to `count` addends that are multiples of 2^unit and below 2^top.
FixedPoint fixed_point_for(int unit, int top, uint64_t count);

// `sum` and `x` may be the same array.
void fixed_add(FixedPoint format, uint64_t *sum, const uint64_t *x, Addend addend);
bool fixed_is_less(FixedPoint format, const uint64_t *x, const uint64_t *y);

// These return false if the number is beyond the type's range. The first rounds it once, to a float or a
// double.
bool fixed_to_real(FixedPoint format, double *real, const uint64_t *x, bool is_single);
// The format's unit must be 2^0.
bool fixed_to_integer(FixedPoint format, int64_t *integer, const uint64_t *x);

#endif
