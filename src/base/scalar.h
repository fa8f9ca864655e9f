// This header defines the meaning of the basic operators, for the host and for OpenCL alike.
#ifndef GRAPNEL_BASE_SCALAR_H
#define GRAPNEL_BASE_SCALAR_H

#include "base/opcode.h"

// ---- Integers

INLINE bool integer_less(TypeCode type, uint64_t x, uint64_t y) {
    return scalar_is_signed(type) ? (int64_t)x < (int64_t)y : x < y;
}

// x / 0 is the type's limit on the side of x, and 0 / 0 is 0. MIN / -1 wraps to MIN.
INLINE uint64_t integer_divide(TypeCode type, uint64_t x, uint64_t y) {
    if (y == 0)
        return x == 0 ? 0 : integer_less(type, x, 0) ? integer_min(type) : integer_max(type);
    if (!scalar_is_signed(type))
        return x / y;
    return (int64_t)y == -1 ? 0 - x : (uint64_t)((int64_t)x / (int64_t)y);
}

INLINE uint64_t integer_apply(Opcode op, TypeCode type, uint64_t x, uint64_t y) {
    switch (op) {
    case OP_SECOND:
    case OP_ANY: return y;
    case OP_ONE: return 1;
    case OP_MIN: return integer_less(type, y, x) ? y : x;
    case OP_MAX: return integer_less(type, x, y) ? y : x;
    case OP_PLUS: return x + y;
    case OP_MINUS: return x - y;
    case OP_TIMES: return x * y;
    case OP_DIV: return integer_divide(type, x, y);
    case OP_EQ: return x == y;
    case OP_NE: return x != y;
    case OP_GT: return integer_less(type, y, x);
    case OP_LT: return integer_less(type, x, y);
    case OP_GE: return !integer_less(type, x, y);
    case OP_LE: return !integer_less(type, y, x);
    case OP_BOR: return x | y;
    case OP_BAND: return x & y;
    case OP_BXOR: return x ^ y;
    case OP_BXNOR: return ~(x ^ y);
    case OP_ABS: return integer_less(type, x, 0) ? 0 - x : x;
    case OP_AINV: return 0 - x;
    case OP_MINV: return integer_divide(type, 1, x);
    case OP_BNOT: return ~x;
    case OP_LNOT: return x == 0;
    case OP_INCREMENT: return x + 1;
    default: return x;
    }
}

// ---- Reals

// Float and double share these expressions. MIN and MAX ignore a NaN on either side.
// clang-format off
#define REAL_CASES(value_of, x, y) \
    case OP_SECOND: case OP_ANY: return value_of(y); \
    case OP_ONE: return value_of(1); \
    case OP_MIN: return value_of((y) < (x) || isnan(x) ? (y) : (x)); \
    case OP_MAX: return value_of((y) > (x) || isnan(x) ? (y) : (x)); \
    case OP_PLUS: return value_of((x) + (y)); \
    case OP_MINUS: return value_of((x) - (y)); \
    case OP_TIMES: return value_of((x) * (y)); \
    case OP_DIV: return value_of((x) / (y)); \
    case OP_EQ: return value_of_integer((x) == (y)); \
    case OP_NE: return value_of_integer((x) != (y)); \
    case OP_GT: return value_of_integer((x) > (y)); \
    case OP_LT: return value_of_integer((x) < (y)); \
    case OP_GE: return value_of_integer((x) >= (y)); \
    case OP_LE: return value_of_integer((x) <= (y)); \
    case OP_ABS: return value_of(signbit(x) ? -(x) : (x)); \
    case OP_AINV: return value_of(-(x)); \
    case OP_MINV: return value_of(1 / (x)); \
    case OP_LNOT: return value_of((x) == 0); \
    default: return value_of(x);
// clang-format on

INLINE Value fp32_apply(Opcode op, float x, float y) {
    switch (op) { REAL_CASES(value_of_fp32, x, y) }
}

#if HAS_FP64
INLINE Value fp64_apply(Opcode op, double x, double y) {
    switch (op) { REAL_CASES(value_of_fp64, x, y) }
}
#endif

INLINE Value real_apply(Opcode op, TypeCode type, Value x, Value y) {
#if HAS_FP64
    if (type == TYPE_FP64)
        return fp64_apply(op, fp64_of(x), fp64_of(y));
#endif
    Value z = fp32_apply(op, fp32_of(x), fp32_of(y));
    return HAS_EXTRA_TYPES && type == TYPE_FP16 && !is_comparison(op) ? rounded_to_half(fp32_of(z)) : z;
}

// This converts x to a floating-point type.
INLINE Value real_value(TypeCode type, float x) {
    return scalar_cast(type, TYPE_FP32, value_of_fp32(x));
}

// ---- Complex numbers x = a + bi and y = c + di, whose parts have the type `part`

// The result is a * b + c * d, or a * b - c * d.
INLINE Value sum_of_products(Opcode op, TypeCode part, Value a, Value b, Value c, Value d) {
    return real_apply(op, part, real_apply(OP_TIMES, part, a, b), real_apply(OP_TIMES, part, c, d));
}

// Smith's method: scaling y by its larger part keeps c * c + d * d from overflowing.
INLINE Value complex_divide(TypeCode part, Value x, Value y) {
    Value a = x, b = imaginary_part(x), c = y, d = imaginary_part(y);
    if (real_of(part, d) == 0)
        return complex_value(real_apply(OP_DIV, part, a, c), real_apply(OP_DIV, part, b, c));
    bool c_is_larger = fabs(real_of(part, c)) >= fabs(real_of(part, d));
    Value ratio = real_apply(OP_DIV, part, c_is_larger ? d : c, c_is_larger ? c : d),
          one = real_value(part, 1);
    Value scaled_c = c_is_larger ? one : ratio, scaled_d = c_is_larger ? ratio : one;
    Value norm = sum_of_products(OP_PLUS, part, c, scaled_c, d, scaled_d);
    return complex_value(
        real_apply(OP_DIV, part, sum_of_products(OP_PLUS, part, a, scaled_c, b, scaled_d), norm),
        real_apply(OP_DIV, part, sum_of_products(OP_MINUS, part, b, scaled_c, a, scaled_d), norm));
}

INLINE Value part_value(TypeCode part, Real x) {
#if HAS_FP64
    if (part == TYPE_FP64)
        return value_of_fp64(x);
#endif
    return value_of_fp32((float)x);
}

INLINE Value complex_apply(Opcode op, TypeCode type, Value x, Value y) {
    TypeCode part = scalar_part_type(type);
    Value a = x, b = imaginary_part(x), c = y, d = imaginary_part(y);
    bool are_equal = real_of(part, a) == real_of(part, c) && real_of(part, b) == real_of(part, d);
    switch (op) {
    case OP_ONE: return real_value(type, 1);
    case OP_TIMES:
        return complex_value(sum_of_products(OP_MINUS, part, a, c, b, d),
                             sum_of_products(OP_PLUS, part, a, d, b, c));
    case OP_DIV: return complex_divide(part, x, y);
    case OP_MINV: return complex_divide(part, real_value(type, 1), x);
    case OP_EQ:
    case OP_NE: return integer_value(TYPE_BOOL, are_equal == (op == OP_EQ));
    case OP_ABS: return part_value(part, hypot(real_of(part, a), real_of(part, b)));
    case OP_CONJ: return complex_value(a, real_apply(OP_AINV, part, b, b));
    case OP_CIMAG: return b;
    default: return complex_value(real_apply(op, part, a, c), real_apply(op, part, b, d));
    }
}

// ---- Any type

// Both operands have the given type, and the result has scalar_result_type.
INLINE Value scalar_apply(Opcode op, TypeCode type, Value x, Value y) {
    if (scalar_is_integer(type))
        return integer_value(type, integer_apply(op, type, integer_of(x), integer_of(y)));
    return HAS_EXTRA_TYPES && scalar_is_complex(type) ? complex_apply(op, type, x, y)
                                                      : real_apply(op, type, x, y);
}

// A positional operator takes this weighted sum of the indices for x.
INLINE Value scalar_position(TypeCode type, int row_weight, int column_weight, uint64_t row,
                             uint64_t column) {
    return integer_value(type, (uint64_t)row_weight * row + (uint64_t)column_weight * column);
}

// ---- Monoids

// The identity e makes op(e, x) equal x to the bit. So it is NaN for MIN and MAX of reals, and -0 for their
// PLUS. Only a complex product with an infinity or a signed zero can tell its 1 from nothing.
INLINE Value scalar_neutral(Opcode op, TypeCode type) {
    if (scalar_is_complex(type) && op == OP_PLUS)
        return complex_value(real_value(type, -0.0F), real_value(type, -0.0F));
    if (!scalar_is_integer(type))
        return real_value(type, op == OP_PLUS ? -0.0F : op == OP_TIMES ? 1.0F : NAN);
    switch (op) {
    case OP_MIN: return integer_value(type, integer_max(type));
    case OP_MAX: return integer_value(type, integer_min(type));
    case OP_TIMES:
    case OP_EQ: return integer_value(type, 1);
    case OP_BAND:
    case OP_BXNOR: return integer_value(type, ~(uint64_t)0);
    default: return integer_value(type, 0);
    }
}

// A value x is terminal if op(x, y) is x for every y, so that a sum can stop there. Reals too seldom get
// there to be worth a test.
INLINE bool scalar_is_terminal(Opcode op, TypeCode type, Value x) {
    if (op == OP_ANY || !scalar_is_integer(type))
        return op == OP_ANY;
    switch (op) {
    case OP_MIN: return integer_of(x) == integer_min(type);
    case OP_MAX: return integer_of(x) == integer_max(type);
    case OP_TIMES:
    case OP_BAND: return integer_of(x) == 0;
    case OP_BOR: return integer_of(x) == integer_of(integer_value(type, ~(uint64_t)0));
    default: return false;
    }
}

#endif
