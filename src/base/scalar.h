// The meaning of every built-in operator and cast, for the host and for OpenCL alike.
// Each function switches on enums; where those are constants, inlining leaves the one case.
#ifndef GRAPNEL_BASE_SCALAR_H
#define GRAPNEL_BASE_SCALAR_H

#include "base/portable.h"

// clang-format off
typedef enum {
    TYPE_BOOL, TYPE_INT8, TYPE_UINT8, TYPE_INT16, TYPE_UINT16, TYPE_INT32, TYPE_UINT32, TYPE_INT64, TYPE_UINT64,
    TYPE_FP32, TYPE_FP64, TYPE_USER
} TypeCode;

// A unary operator ignores y, and the identity is FIRST. On bool, or is MAX, and is MIN, xor is NE, xnor is EQ.
#define OPCODES(X) \
    X(FIRST) X(SECOND) X(ANY) X(ONE) X(MIN) X(MAX) X(PLUS) X(MINUS) X(TIMES) X(DIV) \
    X(EQ) X(NE) X(GT) X(LT) X(GE) X(LE) X(BOR) X(BAND) X(BXOR) X(BXNOR) X(ABS) X(AINV) X(MINV) X(BNOT) X(LNOT)
#define OPCODE_ENUMERATOR(name) OP_##name,
typedef enum { OP_NONE, OPCODES(OPCODE_ENUMERATOR) OP_USER } Opcode;
// clang-format on

// Only the field of the value's type counts. Integers are extended to 64 bits by their sign and computed
// unsigned, so one case serves every width and overflow wraps.
typedef struct {
    uint64_t integer;
    float fp32;
#if HAS_FP64
    double fp64;
#endif
} Value;

INLINE bool scalar_is_real(TypeCode type) {
    return type == TYPE_FP32 || type == TYPE_FP64;
}

INLINE bool scalar_is_signed(TypeCode type) {
    return type == TYPE_INT8 || type == TYPE_INT16 || type == TYPE_INT32 || type == TYPE_INT64;
}

INLINE uint32_t scalar_size(TypeCode type) {
    if (type == TYPE_INT64 || type == TYPE_UINT64 || type == TYPE_FP64)
        return 8;
    return type <= TYPE_UINT8 ? 1 : type <= TYPE_UINT16 ? 2 : 4;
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

INLINE Value scalar_load(TypeCode type, const void *from) {
    Value z = {0};
    if (type == TYPE_FP32)
        z.fp32 = *(const float *)from;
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

INLINE void scalar_store(TypeCode type, void *to, Value x) {
    if (type == TYPE_FP32)
        *(float *)to = x.fp32;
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

INLINE Value scalar_cast(TypeCode to, TypeCode from, Value x) {
    if (to == from)
        return x;
    if (!scalar_is_real(to))
        return scalar_is_real(from) ? real_to_integer(to, real_of(from, x)) : integer_value(to, x.integer);
    Value z = {0};
    if (to == TYPE_FP32 && scalar_is_real(from))
        z.fp32 = (float)real_of(from, x);
    else if (to == TYPE_FP32)
        z.fp32 = scalar_is_signed(from) ? (float)(int64_t)x.integer : (float)x.integer;
#if HAS_FP64
    else if (scalar_is_real(from))
        z.fp64 = x.fp32;
    else
        z.fp64 = scalar_is_signed(from) ? (double)(int64_t)x.integer : (double)x.integer;
#endif
    return z;
}

// ---- Operators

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
    default: return x;
    }
}

// The formulas that float and double share. MIN and MAX ignore a NaN on either side.
// clang-format off
#define REAL_CASES(z, field, x, y) \
    case OP_SECOND: case OP_ANY: (z).field = (y); break; \
    case OP_ONE: (z).field = 1; break; \
    case OP_MIN: (z).field = (y) < (x) || isnan(x) ? (y) : (x); break; \
    case OP_MAX: (z).field = (y) > (x) || isnan(x) ? (y) : (x); break; \
    case OP_PLUS: (z).field = (x) + (y); break; \
    case OP_MINUS: (z).field = (x) - (y); break; \
    case OP_TIMES: (z).field = (x) * (y); break; \
    case OP_DIV: (z).field = (x) / (y); break; \
    case OP_EQ: (z).integer = (x) == (y); break; \
    case OP_NE: (z).integer = (x) != (y); break; \
    case OP_GT: (z).integer = (x) > (y); break; \
    case OP_LT: (z).integer = (x) < (y); break; \
    case OP_GE: (z).integer = (x) >= (y); break; \
    case OP_LE: (z).integer = (x) <= (y); break; \
    case OP_ABS: (z).field = signbit(x) ? -(x) : (x); break; \
    case OP_AINV: (z).field = -(x); break; \
    case OP_MINV: (z).field = 1 / (x); break; \
    default: (z).field = (x); break;
// clang-format on

INLINE TypeCode scalar_result_type(Opcode op, TypeCode type) {
    return op >= OP_EQ && op <= OP_LE ? TYPE_BOOL : type;
}

// Both operands have the given type, and the result has scalar_result_type.
INLINE Value scalar_apply(Opcode op, TypeCode type, Value x, Value y) {
    if (!scalar_is_real(type))
        return integer_value(type, integer_apply(op, type, x.integer, y.integer));
    Value z = {0};
    if (type == TYPE_FP32)
        switch (op) { REAL_CASES(z, fp32, x.fp32, y.fp32) }
#if HAS_FP64
    else
        switch (op) { REAL_CASES(z, fp64, x.fp64, y.fp64) }
#endif
    return z;
}

// What a positional operator takes for x.
INLINE Value scalar_position(TypeCode type, int row_weight, int column_weight, uint64_t row,
                             uint64_t column) {
    return integer_value(type, (uint64_t)row_weight * row + (uint64_t)column_weight * column);
}

// ---- Monoids

INLINE Value real_value(TypeCode type, float x) {
    Value z = {0};
    z.fp32 = x;
    return scalar_cast(type, TYPE_FP32, z);
}

// The e for which op(e, x) is x to the bit: NaN for MIN and MAX of reals, and -0 for their PLUS.
INLINE Value scalar_neutral(Opcode op, TypeCode type) {
    if (scalar_is_real(type))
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

// Whether op(x, y) is x for every y, so that a sum can stop. Reals too seldom get there to be worth a test.
INLINE bool scalar_is_terminal(Opcode op, TypeCode type, Value x) {
    if (op == OP_ANY || scalar_is_real(type))
        return op == OP_ANY;
    switch (op) {
    case OP_MIN: return x.integer == integer_min(type);
    case OP_MAX: return x.integer == integer_max(type);
    case OP_TIMES:
    case OP_BAND: return x.integer == 0;
    default: return false;
    }
}

#endif
