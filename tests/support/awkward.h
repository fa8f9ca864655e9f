// Numbers at which mathematical functions go wrong, and a comparison that allows for rounding.
#ifndef GRAPNEL_TESTS_AWKWARD_H
#define GRAPNEL_TESTS_AWKWARD_H

#include "base/values.h"

enum { AWKWARD_COUNT = 24, AWKWARD_PAIRS = AWKWARD_COUNT * AWKWARD_COUNT };

// Writes operand `side`, 0 or 1, of pair k. Real and integer operands meet in every combination, and so do
// the parts of a complex one.
void awkward_operand(void *value, const Type *type, size_t k, int side);

// Integers must be equal. Other numbers may differ by this many roundings of the larger part, or of `floor`
// if that is larger.
bool awkward_are_close(GxB_FC64_t x, GxB_FC64_t y, const Type *type, double roundings, double floor);

static inline bool awkward_is_finite(GxB_FC64_t x) {
    return isfinite(__real__ x) && isfinite(__imag__ x);
}

#endif
