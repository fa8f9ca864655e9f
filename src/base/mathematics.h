// This header defines the meaning of the opcodes from SQRT on, for the host and for OpenCL alike. Most are
// the functions of C's library that have the same names.
#ifndef GRAPNEL_BASE_MATHEMATICS_H
#define GRAPNEL_BASE_MATHEMATICS_H

#include "base/scalar.h"

#ifndef __OPENCL_C_VERSION__
// OpenCL's functions take a float or a double, and with this header so do C's. C's lgamma writes a global.
#include <tgmath.h>
#undef lgamma
#define lgamma(x) _Generic(x, float : lgammaf_r, default : lgamma_r)(x, &(int){0})
#endif

// ---- Integers

// The power truncates and saturates, as the cast does. A device has this from opencl/integer_power.clh.
#ifndef __OPENCL_C_VERSION__
INLINE uint64_t integer_power(TypeCode type, uint64_t x, uint64_t y) {
    double base = fp64_of(part_cast(TYPE_FP64, type, value_of_integer(x)));
    return integer_of(
        real_to_integer(type, pow(base, fp64_of(part_cast(TYPE_FP64, type, value_of_integer(y))))));
}
#endif

// Bits count from 1, which is the lowest. The mask is 0 if the type has no bit k.
INLINE uint64_t mask_of_bit(TypeCode type, uint64_t k) {
    return k - 1 < 8 * (uint64_t)scalar_size(type) ? (uint64_t)1 << (k - 1) : 0;
}

// A positive count shifts left. A shift to the right keeps the sign.
INLINE uint64_t integer_shift(TypeCode type, uint64_t x, int64_t count) {
    if (count >= 0)
        return count < 64 ? x << count : 0;
    uint64_t sign = integer_less(type, x, 0) ? ~(uint64_t)0 : 0;
    return count > -64 ? ((x ^ sign) >> -count) ^ sign : sign;
}

INLINE uint64_t integer_mathematics(Opcode op, TypeCode type, uint64_t x, uint64_t y) {
    switch (op) {
    case OP_POW: return integer_power(type, x, y);
    case OP_LOR: return (x != 0) | (y != 0);
    case OP_LAND: return (x != 0) & (y != 0);
    case OP_LXOR: return (x != 0) != (y != 0);
    case OP_BGET: return (x & mask_of_bit(type, y)) != 0;
    case OP_BSET: return x | mask_of_bit(type, y);
    case OP_BCLR: return x & ~mask_of_bit(type, y);
    default: return integer_shift(type, x, (int64_t)y);
    }
}

// ---- Reals

// Float and double share these expressions. Unlike C's pow, POW gives NaN whenever an operand is NaN. The
// logical operators choose between constants, since NVIDIA's compiler can drop a cast from a condition to
// float. A square is a product, which every device rounds alike.
// clang-format off
#define MATHEMATICS_CASES(value_of, x, y, exponent) \
    case OP_SQRT: return value_of(sqrt(x)); \
    case OP_CBRT: return value_of(cbrt(x)); \
    case OP_EXP: return value_of(exp(x)); \
    case OP_EXP2: return value_of(exp2(x)); \
    case OP_EXPM1: return value_of(expm1(x)); \
    case OP_LOG: return value_of(log(x)); \
    case OP_LOG2: return value_of(log2(x)); \
    case OP_LOG10: return value_of(log10(x)); \
    case OP_LOG1P: return value_of(log1p(x)); \
    case OP_SIN: return value_of(sin(x)); \
    case OP_COS: return value_of(cos(x)); \
    case OP_TAN: return value_of(tan(x)); \
    case OP_ASIN: return value_of(asin(x)); \
    case OP_ACOS: return value_of(acos(x)); \
    case OP_ATAN: return value_of(atan(x)); \
    case OP_SINH: return value_of(sinh(x)); \
    case OP_COSH: return value_of(cosh(x)); \
    case OP_TANH: return value_of(tanh(x)); \
    case OP_ASINH: return value_of(asinh(x)); \
    case OP_ACOSH: return value_of(acosh(x)); \
    case OP_ATANH: return value_of(atanh(x)); \
    case OP_LGAMMA: return value_of(lgamma(x)); \
    case OP_TGAMMA: return value_of(tgamma(x)); \
    case OP_ERF: return value_of(erf(x)); \
    case OP_ERFC: return value_of(erfc(x)); \
    case OP_SIGNUM: return value_of((x) > 0 ? 1 : (x) < 0 ? -1 : (x) == 0 ? 0 : (x)); \
    case OP_CEIL: return value_of(ceil(x)); \
    case OP_FLOOR: return value_of(floor(x)); \
    case OP_ROUND: return value_of(round(x)); \
    case OP_TRUNC: return value_of(trunc(x)); \
    case OP_ISINF: return value_of_integer((bool)isinf(x)); \
    case OP_ISNAN: return value_of_integer((bool)isnan(x)); \
    case OP_ISFINITE: return value_of_integer((bool)isfinite(x)); \
    case OP_FREXPX: return value_of(frexp(x, &(exponent))); \
    case OP_FREXPE: return (void)frexp(x, &(exponent)), value_of((int16_t)(exponent)); \
    case OP_LDEXP: return value_of(ldexp(x, (int)integer_of(real_to_integer(TYPE_INT16, y)))); \
    case OP_POW: return value_of(isnan(x) || isnan(y) ? NAN : y == 2 ? x * x : pow(x, y)); \
    case OP_ATAN2: return value_of(atan2(x, y)); \
    case OP_HYPOT: return value_of(hypot(x, y)); \
    case OP_FMOD: return value_of(fmod(x, y)); \
    case OP_REMAINDER: return value_of(remainder(x, y)); \
    case OP_COPYSIGN: return value_of(copysign(x, y)); \
    case OP_LOR: return (x) != 0 || (y) != 0 ? value_of(1) : value_of(0); \
    case OP_LAND: return (x) != 0 && (y) != 0 ? value_of(1) : value_of(0); \
    case OP_LXOR: return ((x) != 0) != ((y) != 0) ? value_of(1) : value_of(0); \
    default: return complex_value(value_of(x), value_of(y));
// clang-format on

INLINE Value fp32_mathematics(Opcode op, float x, float y) {
    int exponent = 0;
    switch (op) { MATHEMATICS_CASES(value_of_fp32, x, y, exponent) }
}

#if HAS_FP64
INLINE Value fp64_mathematics(Opcode op, double x, double y) {
    int exponent = 0;
    switch (op) { MATHEMATICS_CASES(value_of_fp64, x, y, exponent) }
}
#endif

INLINE Value real_mathematics(Opcode op, TypeCode type, Value x, Value y) {
#if HAS_FP64
    if (type == TYPE_FP64)
        return fp64_mathematics(op, fp64_of(x), fp64_of(y));
#endif
    return fp32_mathematics(op, fp32_of(x), fp32_of(y));
}

#if HAS_EXTRA_TYPES
#include "base/mathematics_complex.h"
#endif

// The operands and the result have the types that base/opcode.h gives.
INLINE Value mathematics_apply(Opcode op, TypeCode type, Value x, Value y) {
    if (scalar_is_integer(type))
        return integer_value(type, integer_mathematics(op, type, integer_of(x), integer_of(y)));
#if HAS_EXTRA_TYPES
    if (scalar_is_complex(type))
        return complex_mathematics(op, scalar_part_type(type), x, y);
#endif
    return real_mathematics(op, type, x, y);
}

#endif
