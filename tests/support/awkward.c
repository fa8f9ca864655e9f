#include "support/awkward.h"

#include <float.h>

// clang-format off
static const double reals[AWKWARD_COUNT] = {
    0, -0.0, 1, -1, 2, -2, 0.5, -0.5, 2.5, -2.5, 3, -3, 0.999, 1.001, 7.25, 25, -40, 1e-3, -1e-20, 1e30, -1e30,
    INFINITY, -INFINITY, NAN};
static const int64_t integers[AWKWARD_COUNT] = {
    0, 1, -1, 2, -2, 3, -3, 5, 7, 8, -8, 9, 16, 31, 32, -32, 39, 63, 64, 65, -128, INT32_MAX, INT64_MAX, INT64_MIN};
// clang-format on

void awkward_operand(void *value, const Type *type, size_t k, int side) {
    if (scalar_is_complex(type->code))
        k = side ? (k * 37 + k / AWKWARD_COUNT) % AWKWARD_PAIRS : k;
    size_t slow = k / AWKWARD_COUNT, fast = k % AWKWARD_COUNT;
    if (scalar_is_complex(type->code))
        value_cast(value, type, (double[]){reals[slow], reals[fast]}, BUILTIN(FC64));
    else if (scalar_is_real(type->code))
        value_cast(value, type, &reals[side ? fast : slow], BUILTIN(FP64));
    else
        value_cast(value, type, &integers[side ? fast : slow], BUILTIN(INT64));
}

static double finite_size(double x) {
    return isfinite(x) ? fabs(x) : 0;
}

static bool is_within(double x, double y, double tolerance) {
    return x == y || (isnan(x) && isnan(y)) || fabs(x - y) <= tolerance;
}

bool awkward_are_close(GxB_FC64_t x, GxB_FC64_t y, const Type *type, double roundings, double floor) {
    TypeCode part = scalar_part_type(type->code);
    double epsilon = part == TYPE_FP32 ? FLT_EPSILON : part == TYPE_FP64 ? DBL_EPSILON : 0;
    floor = fmax(floor, part == TYPE_FP32 ? FLT_MIN : DBL_MIN);
    double tolerance =
        roundings * epsilon * fmax(floor, fmax(finite_size(__real__ y), finite_size(__imag__ y)));
    return is_within(__real__ x, __real__ y, tolerance) && is_within(__imag__ x, __imag__ y, tolerance);
}
