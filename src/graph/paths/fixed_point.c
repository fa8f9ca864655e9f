#include "graph/paths/fixed_point.h"

#include <float.h>
#include <math.h>

#include "base/count.h"

FixedPoint fixed_point_for(int unit, int top, uint64_t count) {
    int carries = 64 - __builtin_clzll(count | 1), bits = top - unit + carries + 1;
    return (FixedPoint){unit, (size_t)(bits + 63) / 64};
}

static bool is_negative(FixedPoint format, const uint64_t *x) {
    return x[format.limbs - 1] >> 63;
}

// x - y is x + ~y + 1.
void fixed_add(FixedPoint format, uint64_t *sum, const uint64_t *x, Addend addend) {
    size_t shift = addend.magnitude ? (size_t)(addend.exponent - format.unit) : 0, first = shift / 64;
    WideCount shifted = (WideCount)addend.magnitude << shift % 64, carry = addend.is_negative;
    for (size_t k = 0; k < format.limbs; k++, carry >>= 64) {
        uint64_t limb = k == first ? (uint64_t)shifted : k == first + 1 ? (uint64_t)(shifted >> 64) : 0;
        carry += (WideCount)x[k] + (addend.is_negative ? ~limb : limb);
        sum[k] = (uint64_t)carry;
    }
}

bool fixed_is_less(FixedPoint format, const uint64_t *x, const uint64_t *y) {
    if (is_negative(format, x) != is_negative(format, y))
        return is_negative(format, x);
    size_t k = format.limbs - 1;
    while (k > 0 && x[k] == y[k])
        k--;
    return x[k] < y[k];
}

bool fixed_to_real(FixedPoint format, double *real, const uint64_t *x, bool is_single) {
    bool negates = is_negative(format, x), carry = negates;
    uint64_t magnitude[MOST_LIMBS] = {0};
    size_t top = 1;
    for (size_t k = 0; k < format.limbs; k++) {
        magnitude[k] = (negates ? ~x[k] : x[k]) + carry;
        carry = carry && magnitude[k] == 0;
        top = k > 0 && magnitude[k] ? k : top;
    }
    // Two limbs have more digits than a double, so those below them only break a tie.
    WideCount leading = (WideCount)magnitude[top] << 64 | magnitude[top - 1];
    for (size_t k = 0; k + 1 < top; k++)
        leading |= magnitude[k] != 0;
    int exponent = format.unit + 64 * (int)(top - 1);
    // A float's range ends below 2^128, so its digits are taken from a number that is half as large.
    if (leading >> 127) {
        leading = leading >> 1 | (leading & 1);
        exponent++;
    }
    double rounded = ldexp(is_single ? (double)(float)leading : (double)leading, exponent);
    *real = negates ? -rounded : rounded;
    return rounded <= (is_single ? (double)FLT_MAX : DBL_MAX);
}

bool fixed_to_integer(FixedPoint format, int64_t *integer, const uint64_t *x) {
    *integer = (int64_t)x[0];
    for (size_t k = 1; k < format.limbs; k++)
        if (x[k] != (*integer < 0 ? UINT64_MAX : 0))
            return false;
    return true;
}
