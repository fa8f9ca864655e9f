// The built-in types and the casts between them, for the host and for OpenCL alike.
// Each function switches on enums; where those are constants, inlining leaves the one case.
#ifndef GRAPNEL_BASE_NUMBER_H
#define GRAPNEL_BASE_NUMBER_H

#include "base/half.h"

// clang-format off
typedef enum {
    TYPE_BOOL, TYPE_INT8, TYPE_UINT8, TYPE_INT16, TYPE_UINT16, TYPE_INT32, TYPE_UINT32, TYPE_INT64, TYPE_UINT64,
    TYPE_FP32, TYPE_FP64, TYPE_FP16, TYPE_FC32, TYPE_FC64, TYPE_USER
} TypeCode;
// clang-format on

// Only the fields of the value's type count. Integers are extended to 64 bits by their sign and computed
// unsigned, so one case serves every width and overflow wraps. A half is held as a float.
typedef struct {
    uint64_t integer;
    float fp32, imaginary32;
#if HAS_FP64
    double fp64, imaginary64;
#endif
} Value;

INLINE bool scalar_is_real(TypeCode type) {
    return type >= TYPE_FP32 && type <= TYPE_FP16;
}

INLINE bool scalar_is_complex(TypeCode type) {
    return type == TYPE_FC32 || type == TYPE_FC64;
}

INLINE bool scalar_is_integer(TypeCode type) {
    return type < TYPE_FP32;
}

INLINE bool scalar_is_signed(TypeCode type) {
    return type == TYPE_INT8 || type == TYPE_INT16 || type == TYPE_INT32 || type == TYPE_INT64;
}

INLINE uint32_t scalar_size(TypeCode type) {
    if (type == TYPE_INT64 || type == TYPE_UINT64 || type == TYPE_FP64 || type == TYPE_FC32)
        return 8;
    return type <= TYPE_UINT8 ? 1 : type <= TYPE_UINT16 || type == TYPE_FP16 ? 2 : type == TYPE_FC64 ? 16 : 4;
}

// The type of a complex number's two parts. Any other type is its own.
INLINE TypeCode scalar_part_type(TypeCode type) {
    return type == TYPE_FC32 ? TYPE_FP32 : type == TYPE_FC64 ? TYPE_FP64 : type;
}

INLINE uint64_t integer_max(TypeCode type) {
    return type == TYPE_BOOL ? 1 : ~(uint64_t)0 >> (64 - 8 * scalar_size(type) + scalar_is_signed(type));
}

INLINE uint64_t integer_min(TypeCode type) {
    return scalar_is_signed(type) ? ~integer_max(type) : 0;
}

INLINE Value integer_value(TypeCode type, uint64_t x) {
    Value z = {0};
    switch (type) {
    case TYPE_BOOL: z.integer = x != 0; break;
    case TYPE_INT8: z.integer = (uint64_t)(int8_t)x; break;
    case TYPE_UINT8: z.integer = (uint8_t)x; break;
    case TYPE_INT16: z.integer = (uint64_t)(int16_t)x; break;
    case TYPE_UINT16: z.integer = (uint16_t)x; break;
    case TYPE_INT32: z.integer = (uint64_t)(int32_t)x; break;
    case TYPE_UINT32: z.integer = (uint32_t)x; break;
    default: z.integer = x; break;
    }
    return z;
}

INLINE Value imaginary_part(Value x) {
    Value z = {0};
    z.fp32 = x.imaginary32;
#if HAS_FP64
    z.fp64 = x.imaginary64;
#endif
    return z;
}

INLINE Value complex_value(Value real, Value imag) {
    real.imaginary32 = imag.fp32;
#if HAS_FP64
    real.imaginary64 = imag.fp64;
#endif
    return real;
}

INLINE Value part_load(TypeCode type, const void *from) {
    Value z = {0};
    if (type == TYPE_FP32)
        z.fp32 = *(const float *)from;
    else if (HAS_EXTRA_TYPES && type == TYPE_FP16)
        z.fp32 = half_to_float(*(const uint16_t *)from);
#if HAS_FP64
    else if (type == TYPE_FP64)
        z.fp64 = *(const double *)from;
#endif
    else if (scalar_size(type) == 1)
        z = integer_value(type, *(const uint8_t *)from);
    else if (scalar_size(type) == 2)
        z = integer_value(type, *(const uint16_t *)from);
    else if (scalar_size(type) == 4)
        z = integer_value(type, *(const uint32_t *)from);
    else
        z.integer = *(const uint64_t *)from;
    return z;
}

INLINE Value scalar_load(TypeCode type, const void *from) {
    if (!HAS_EXTRA_TYPES || !scalar_is_complex(type))
        return part_load(type, from);
    TypeCode part = scalar_part_type(type);
    return complex_value(part_load(part, from), part_load(part, (const char *)from + scalar_size(part)));
}

INLINE void part_store(TypeCode type, void *to, Value x) {
    if (type == TYPE_FP32)
        *(float *)to = x.fp32;
    else if (HAS_EXTRA_TYPES && type == TYPE_FP16)
        *(uint16_t *)to = half_of_float(x.fp32);
#if HAS_FP64
    else if (type == TYPE_FP64)
        *(double *)to = x.fp64;
#endif
    else if (scalar_size(type) == 1)
        *(uint8_t *)to = (uint8_t)x.integer;
    else if (scalar_size(type) == 2)
        *(uint16_t *)to = (uint16_t)x.integer;
    else if (scalar_size(type) == 4)
        *(uint32_t *)to = (uint32_t)x.integer;
    else
        *(uint64_t *)to = x.integer;
}

INLINE void scalar_store(TypeCode type, void *to, Value x) {
    TypeCode part = scalar_part_type(type);
    part_store(part, to, x);
    if (HAS_EXTRA_TYPES && scalar_is_complex(type))
        part_store(part, (char *)to + scalar_size(part), imaginary_part(x));
}

// ---- Casts

// The widest real type holds every narrower one exactly, so casts from reals go through it.
#if HAS_FP64
typedef double Real;
#else
typedef float Real;
#endif

INLINE Real real_of(TypeCode type, Value x) {
#if HAS_FP64
    if (type == TYPE_FP64)
        return x.fp64;
#endif
    return x.fp32;
}

// Truncates and saturates; NaN gives 0, but is true.
INLINE Value real_to_integer(TypeCode type, Real x) {
    if (type == TYPE_BOOL)
        return integer_value(type, x != 0);
    if (isnan(x))
        return integer_value(type, 0);
    if (x >= (Real)integer_max(type))
        return integer_value(type, integer_max(type));
    if (x <= (Real)(int64_t)integer_min(type))
        return integer_value(type, integer_min(type));
    return integer_value(type, scalar_is_signed(type) ? (uint64_t)(int64_t)x : (uint64_t)x);
}

INLINE Value rounded_to_half(Value x) {
    x.fp32 = half_to_float(half_of_float(x.fp32));
    return x;
}

// Between types that are not complex.
INLINE Value part_cast(TypeCode to, TypeCode from, Value x) {
    if (to == from)
        return x;
    if (!scalar_is_real(to))
        return scalar_is_real(from) ? real_to_integer(to, real_of(from, x)) : integer_value(to, x.integer);
    Value z = {0};
    if (to != TYPE_FP64 && scalar_is_real(from))
        z.fp32 = (float)real_of(from, x);
    else if (to != TYPE_FP64)
        z.fp32 = scalar_is_signed(from) ? (float)(int64_t)x.integer : (float)x.integer;
#if HAS_FP64
    else if (scalar_is_real(from))
        z.fp64 = x.fp32;
    else
        z.fp64 = scalar_is_signed(from) ? (double)(int64_t)x.integer : (double)x.integer;
    if (HAS_EXTRA_TYPES && to == TYPE_FP16 && from == TYPE_FP64)
        z.fp32 = round_to_odd(x.fp64);
#endif
    return HAS_EXTRA_TYPES && to == TYPE_FP16 ? rounded_to_half(z) : z;
}

// A complex number gives its real part to any other type but bool, which is true unless both parts are 0.
INLINE Value scalar_cast(TypeCode to, TypeCode from, Value x) {
    if (!HAS_EXTRA_TYPES || (!scalar_is_complex(to) && !scalar_is_complex(from)))
        return part_cast(to, from, x);
    TypeCode to_part = scalar_part_type(to), from_part = scalar_part_type(from);
    Value real = part_cast(to_part, from_part, x), imag = {0};
    if (scalar_is_complex(from))
        imag = part_cast(to_part, from_part, imaginary_part(x));
    if (to == TYPE_BOOL)
        real.integer |= imag.integer;
    return complex_value(real, imag);
}

#endif
