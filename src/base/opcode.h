// An opcode says what a built-in operator computes. base/scalar.h gives the basic ones their meaning, and
// base/mathematics.h the rest, so that a kernel which only adds and compares compiles none of those.
#ifndef GRAPNEL_BASE_OPCODE_H
#define GRAPNEL_BASE_OPCODE_H

#include "base/number.h"

// clang-format off
// The identity is FIRST. On bool, LOR is MAX, LAND is MIN, LXOR is NE and LXNOR is EQ.
#define BASIC_OPCODES(X) \
    X(FIRST) X(SECOND) X(ANY) X(ONE) X(MIN) X(MAX) X(PLUS) X(MINUS) X(TIMES) X(DIV) \
    X(EQ) X(NE) X(GT) X(LT) X(GE) X(LE) X(BOR) X(BAND) X(BXOR) X(BXNOR) \
    X(ABS) X(AINV) X(MINV) X(BNOT) X(LNOT) X(CONJ) X(CREAL) X(CIMAG) X(INCREMENT)

// These lists group the others by the types that they take. FLOATING is both real and complex.
#define UNARY_FLOATING_OPCODES(X) \
    X(SQRT) X(EXP) X(EXP2) X(EXPM1) X(LOG) X(LOG2) X(LOG10) X(LOG1P) \
    X(SIN) X(COS) X(TAN) X(ASIN) X(ACOS) X(ATAN) X(SINH) X(COSH) X(TANH) X(ASINH) X(ACOSH) X(ATANH) \
    X(SIGNUM) X(CEIL) X(FLOOR) X(ROUND) X(TRUNC) X(ISINF) X(ISNAN) X(ISFINITE)
#define UNARY_REAL_OPCODES(X) X(CBRT) X(LGAMMA) X(TGAMMA) X(ERF) X(ERFC) X(FREXPX) X(FREXPE)
#define BINARY_REAL_OPCODES(X) X(ATAN2) X(HYPOT) X(FMOD) X(REMAINDER) X(LDEXP) X(COPYSIGN) X(CMPLX)
#define LOGICAL_OPCODES(X) X(LOR) X(LAND) X(LXOR)
#define BIT_OPCODES(X) X(BGET) X(BSET) X(BCLR) X(BSHIFT)

#define OPCODE_ENUMERATOR(name) OP_##name,
typedef enum {
    OP_NONE, BASIC_OPCODES(OPCODE_ENUMERATOR)
    UNARY_FLOATING_OPCODES(OPCODE_ENUMERATOR) UNARY_REAL_OPCODES(OPCODE_ENUMERATOR) OP_CARG,
    OP_POW, BINARY_REAL_OPCODES(OPCODE_ENUMERATOR) LOGICAL_OPCODES(OPCODE_ENUMERATOR) BIT_OPCODES(OPCODE_ENUMERATOR)
    OP_USER
} Opcode;
// clang-format on

INLINE bool opcode_is_mathematics(Opcode op) {
    return op >= OP_SQRT && op < OP_USER;
}

// A unary operator ignores y.
INLINE bool opcode_is_unary(Opcode op) {
    return op >= OP_ABS && op < OP_POW;
}

INLINE bool is_comparison(Opcode op) {
    return op >= OP_EQ && op <= OP_LE;
}

// These two give the types of y and of the result, where x has that type.
INLINE TypeCode scalar_second_type(Opcode op, TypeCode type) {
    return op == OP_BSHIFT ? TYPE_INT8 : type;
}

INLINE TypeCode scalar_result_type(Opcode op, TypeCode type) {
    if (op == OP_ABS || op == OP_CREAL || op == OP_CIMAG || op == OP_CARG)
        return scalar_part_type(type);
    if (op == OP_CMPLX)
        return type == TYPE_FP32 ? TYPE_FC32 : TYPE_FC64;
    return is_comparison(op) || (op >= OP_ISINF && op <= OP_ISFINITE) ? TYPE_BOOL : type;
}

#endif
