// The predefined operators, monoids, semirings and descriptors. base/scalar.h gives them their meaning.
#include "api/algebra.h"

// clang-format off

// ---- Operators. Each is a static object_NAME, for monoids and semirings to point to, and a public handle.

#define OPERATOR(Struct, KIND, NAME, second, ...) \
    static struct Struct object_##NAME = {{{.kind = (KIND)}, {__VA_ARGS__}, #NAME, second}}; \
    struct Struct *NAME = &object_##NAME;
#define SIGNATURE(OP, Z, X) .opcode = OP_##OP, .z = BUILTIN(Z), .x = BUILTIN(X), .y = BUILTIN(X)
#define POSITION(row, column) .positional = true, .row_weight = (row), .column_weight = (column)

#define UNARY(T, ctype, stem, OP) OPERATOR(gn_unary_op, KIND_UNARY_OP, stem##_##T, false, SIGNATURE(OP, T, T))
GN_TYPES(UNARY, GrB_IDENTITY, FIRST)
GN_TYPES(UNARY, GrB_ABS, ABS)
GN_TYPES(UNARY, GrB_AINV, AINV)
GN_TYPES(UNARY, GrB_MINV, MINV)
GN_INTEGER_TYPES(UNARY, GrB_BNOT, BNOT)
OPERATOR(gn_unary_op, KIND_UNARY_OP, GrB_LNOT, false, SIGNATURE(LNOT, BOOL, BOOL))

#define BINARY_OP(NAME, OP, Z, X) OPERATOR(gn_binary_op, KIND_BINARY_OP, NAME, false, SIGNATURE(OP, Z, X))
#define BINARY(T, ctype, stem, OP) BINARY_OP(stem##_##T, OP, T, T)
#define COMPARISON(T, ctype, OP) BINARY_OP(GrB_##OP##_##T, OP, BOOL, T)
GN_TYPES(BINARY, GrB_FIRST, FIRST)
GN_TYPES(BINARY, GrB_SECOND, SECOND)
GN_TYPES(BINARY, GrB_ONEB, ONE)
GN_TYPES(BINARY, GrB_MIN, MIN)
GN_TYPES(BINARY, GrB_MAX, MAX)
GN_TYPES(BINARY, GrB_PLUS, PLUS)
GN_TYPES(BINARY, GrB_MINUS, MINUS)
GN_TYPES(BINARY, GrB_TIMES, TIMES)
GN_TYPES(BINARY, GrB_DIV, DIV)
GN_TYPES(BINARY, GxB_ANY, ANY)
GN_TYPES(BINARY, GxB_PAIR, ONE)
GN_TYPES(COMPARISON, EQ)
GN_TYPES(COMPARISON, NE)
GN_TYPES(COMPARISON, GT)
GN_TYPES(COMPARISON, LT)
GN_TYPES(COMPARISON, GE)
GN_TYPES(COMPARISON, LE)
GN_INTEGER_TYPES(BINARY, GrB_BOR, BOR)
GN_INTEGER_TYPES(BINARY, GrB_BAND, BAND)
GN_INTEGER_TYPES(BINARY, GrB_BXOR, BXOR)
GN_INTEGER_TYPES(BINARY, GrB_BXNOR, BXNOR)
BINARY_OP(GrB_LOR, MAX, BOOL, BOOL)
BINARY_OP(GrB_LAND, MIN, BOOL, BOOL)
BINARY_OP(GrB_LXOR, NE, BOOL, BOOL)
BINARY_OP(GrB_LXNOR, EQ, BOOL, BOOL)

#define POSITIONAL(T, ctype, stem, second, row, column) \
    OPERATOR(gn_binary_op, KIND_BINARY_OP, stem##_##T, second, SIGNATURE(FIRST, T, T), POSITION(row, column))
GN_INDEX_TYPES(POSITIONAL, GxB_FIRSTI, false, 1, 0)
GN_INDEX_TYPES(POSITIONAL, GxB_FIRSTJ, false, 0, 1)
GN_INDEX_TYPES(POSITIONAL, GxB_SECONDI, true, 1, 0)
GN_INDEX_TYPES(POSITIONAL, GxB_SECONDJ, true, 0, 1)

#define INDEX_OP(NAME, ...) OPERATOR(gn_index_unary_op, KIND_INDEX_UNARY_OP, NAME, false, __VA_ARGS__)
#define INDEX(T, ctype, stem, OP, row, column) INDEX_OP(stem##_##T, SIGNATURE(OP, T, T), POSITION(row, column))
#define INDEX_TEST(NAME, OP, row, column) INDEX_OP(NAME, SIGNATURE(OP, BOOL, INT64), POSITION(row, column))
#define VALUE_TEST(T, ctype, OP) INDEX_OP(GrB_VALUE##OP##_##T, SIGNATURE(OP, BOOL, T))
GN_INDEX_TYPES(INDEX, GrB_ROWINDEX, PLUS, 1, 0)
GN_INDEX_TYPES(INDEX, GrB_COLINDEX, PLUS, 0, 1)
GN_INDEX_TYPES(INDEX, GrB_DIAGINDEX, MINUS, -1, 1) // j - (i + s), as in SuiteSparse
INDEX_TEST(GrB_TRIL, LE, -1, 1)
INDEX_TEST(GrB_TRIU, GE, -1, 1)
INDEX_TEST(GrB_DIAG, EQ, -1, 1)
INDEX_TEST(GrB_OFFDIAG, NE, -1, 1)
INDEX_TEST(GrB_COLLE, LE, 0, 1)
INDEX_TEST(GrB_COLGT, GT, 0, 1)
INDEX_TEST(GrB_ROWLE, LE, 1, 0)
INDEX_TEST(GrB_ROWGT, GT, 1, 0)
GN_TYPES(VALUE_TEST, EQ)
GN_TYPES(VALUE_TEST, NE)
GN_TYPES(VALUE_TEST, GT)
GN_TYPES(VALUE_TEST, LT)
GN_TYPES(VALUE_TEST, GE)
GN_TYPES(VALUE_TEST, LE)

// ---- Monoids: monoid_OP_T is the object

#define MONOID(NAME, key, OP) \
    static struct gn_monoid monoid_##key = {{.kind = KIND_MONOID}, &object_##OP, NULL}; \
    GrB_Monoid NAME = &monoid_##key;
#define NUMERIC_MONOID(T, ctype, OP) MONOID(GrB_##OP##_MONOID_##T, OP##_##T, GrB_##OP##_##T)
#define LOGICAL_MONOID(OP) MONOID(GrB_##OP##_MONOID_BOOL, OP##_BOOL, GrB_##OP)
#define ANY_MONOID(T, ctype, unused) MONOID(GxB_ANY_##T##_MONOID, ANY_##T, GxB_ANY_##T)
GN_NUMERIC_TYPES(NUMERIC_MONOID, PLUS)
GN_NUMERIC_TYPES(NUMERIC_MONOID, TIMES)
GN_NUMERIC_TYPES(NUMERIC_MONOID, MIN)
GN_NUMERIC_TYPES(NUMERIC_MONOID, MAX)
LOGICAL_MONOID(LOR)
LOGICAL_MONOID(LAND)
LOGICAL_MONOID(LXOR)
LOGICAL_MONOID(LXNOR)
GN_TYPES(ANY_MONOID, ~)

// ---- Semirings

#define SEMIRING(NAME, key, OP) GrB_Semiring NAME = &(struct gn_semiring){{.kind = KIND_SEMIRING}, &monoid_##key, &object_##OP};
#define STANDARD(T, ctype, ADD, OP) SEMIRING(GrB_##ADD##_##OP##_SEMIRING_##T, ADD##_##T, GrB_##OP##_##T)
#define LOGICAL(ADD, OP) SEMIRING(GrB_##ADD##_##OP##_SEMIRING_BOOL, ADD##_BOOL, GrB_##OP)
#define EXTENSION(T, ctype, ADD, prefix, OP) SEMIRING(GxB_##ADD##_##OP##_##T, ADD##_##T, prefix##_##OP##_##T)
GN_NUMERIC_TYPES(STANDARD, PLUS, TIMES)
GN_NUMERIC_TYPES(STANDARD, PLUS, MIN)
GN_NUMERIC_TYPES(STANDARD, MIN, PLUS)
GN_NUMERIC_TYPES(STANDARD, MIN, TIMES)
GN_NUMERIC_TYPES(STANDARD, MIN, MAX)
GN_NUMERIC_TYPES(STANDARD, MIN, FIRST)
GN_NUMERIC_TYPES(STANDARD, MIN, SECOND)
GN_NUMERIC_TYPES(STANDARD, MAX, PLUS)
GN_NUMERIC_TYPES(STANDARD, MAX, TIMES)
GN_NUMERIC_TYPES(STANDARD, MAX, MIN)
GN_NUMERIC_TYPES(STANDARD, MAX, FIRST)
GN_NUMERIC_TYPES(STANDARD, MAX, SECOND)
LOGICAL(LOR, LAND)
LOGICAL(LAND, LOR)
LOGICAL(LXOR, LAND)
LOGICAL(LXNOR, LOR)
GN_TYPES(EXTENSION, ANY, GxB, PAIR)
GN_TYPES(EXTENSION, ANY, GrB, FIRST)
GN_TYPES(EXTENSION, ANY, GrB, SECOND)
GN_NUMERIC_TYPES(EXTENSION, PLUS, GxB, PAIR)
GN_NUMERIC_TYPES(EXTENSION, PLUS, GrB, FIRST)
GN_NUMERIC_TYPES(EXTENSION, PLUS, GrB, SECOND)
GN_INDEX_TYPES(EXTENSION, ANY, GxB, SECONDI)
GN_INDEX_TYPES(EXTENSION, MIN, GxB, SECONDI)

// ---- Descriptors

#define DESCRIPTOR(NAME, ...) GrB_Descriptor NAME = &(struct gn_descriptor){{.kind = KIND_DESCRIPTOR}, __VA_ARGS__};
#define TRANSPOSING(stem, ...) \
    DESCRIPTOR(stem##T0, __VA_ARGS__, true, false) \
    DESCRIPTOR(stem##T1, __VA_ARGS__, false, true) \
    DESCRIPTOR(stem##T0T1, __VA_ARGS__, true, true)
#define DESCRIPTORS(stem, replace, structural, complement) \
    DESCRIPTOR(stem, replace, structural, complement, false, false) TRANSPOSING(stem, replace, structural, complement)
TRANSPOSING(GrB_DESC_, false, false, false)
DESCRIPTORS(GrB_DESC_C, false, false, true)
DESCRIPTORS(GrB_DESC_S, false, true, false)
DESCRIPTORS(GrB_DESC_SC, false, true, true)
DESCRIPTORS(GrB_DESC_R, true, false, false)
DESCRIPTORS(GrB_DESC_RC, true, false, true)
DESCRIPTORS(GrB_DESC_RS, true, true, false)
DESCRIPTORS(GrB_DESC_RSC, true, true, true)

// Only its address matters.
const GrB_Index *GrB_ALL = &(const GrB_Index){0};

// clang-format on
