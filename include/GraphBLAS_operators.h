// Part of GraphBLAS.h: SuiteSparse's other kinds of operator and monoid, and its older questions about them.
#ifndef GRAPHBLAS_OPERATORS_H
#define GRAPHBLAS_OPERATORS_H

#include "GraphBLAS.h"

#ifdef __cplusplus
extern "C" {
#endif

// As the `dup` of a build, this keeps the last of the values given for a cell. It has no other use.
GN_API GrB_BinaryOp GxB_IGNORE_DUP;

// ---- Index-binary operators
// The function computes z from x at (ix, jx), y at (iy, jy), and a scalar theta. The name and the definition
// are its C source, as for GxB_BinaryOp_new, and may be NULL.

GN_API GrB_Info GxB_IndexBinaryOp_new(GxB_IndexBinaryOp *op, GxB_index_binary_function function, GrB_Type z,
                                      GrB_Type x, GrB_Type y, GrB_Type theta, const char *name,
                                      const char *definition);
GN_API GrB_Info GxB_IndexBinaryOp_free(GxB_IndexBinaryOp *op);
GN_API GrB_Info GxB_IndexBinaryOp_wait(GxB_IndexBinaryOp op, GrB_WaitMode mode);
GN_API GrB_Info GxB_IndexBinaryOp_error(const char **message, GxB_IndexBinaryOp op);
// This binds a copy of theta. The result serves in eWise operations, in kronecker, and as a semiring's
// multiplier.
GN_API GrB_Info GxB_BinaryOp_new_IndexOp(GrB_BinaryOp *op, GxB_IndexBinaryOp indexed, GrB_Scalar theta);

// ---- Terminal monoids
// No further term changes a sum that has the terminal value, so the sum may stop there. The operator must
// commute.

// clang-format off
#define GNI_DECLARE_TERMINAL_MONOID(T, Value, unused) \
    GN_API GrB_Info GxB_Monoid_terminal_new_##T(GrB_Monoid *monoid, GrB_BinaryOp op, Value identity, Value terminal);
GNI_EVERY_TYPE(GNI_DECLARE_TERMINAL_MONOID, ~)
GNI_DECLARE_TERMINAL_MONOID(UDT, const void *, ~)
// clang-format on

// ---- The older questions
// A handle that these give is not to be freed. An operand that may have any type has the type NULL, and the
// name
// "". A name is the one in C, and needs GxB_MAX_NAME_LEN bytes.

GN_API GrB_Info GxB_UnaryOp_xtype(GrB_Type *type, GrB_UnaryOp op);
GN_API GrB_Info GxB_UnaryOp_ztype(GrB_Type *type, GrB_UnaryOp op);
GN_API GrB_Info GxB_BinaryOp_xtype(GrB_Type *type, GrB_BinaryOp op);
GN_API GrB_Info GxB_BinaryOp_ytype(GrB_Type *type, GrB_BinaryOp op);
GN_API GrB_Info GxB_BinaryOp_ztype(GrB_Type *type, GrB_BinaryOp op);
GN_API GrB_Info GxB_SelectOp_xtype(GrB_Type *type, GxB_SelectOp op);
GN_API GrB_Info GxB_SelectOp_ttype(GrB_Type *type, GxB_SelectOp op);

GN_API GrB_Info GxB_UnaryOp_xtype_name(char *name, GrB_UnaryOp op);
GN_API GrB_Info GxB_UnaryOp_ztype_name(char *name, GrB_UnaryOp op);
GN_API GrB_Info GxB_BinaryOp_xtype_name(char *name, GrB_BinaryOp op);
GN_API GrB_Info GxB_BinaryOp_ytype_name(char *name, GrB_BinaryOp op);
GN_API GrB_Info GxB_BinaryOp_ztype_name(char *name, GrB_BinaryOp op);
GN_API GrB_Info GxB_IndexUnaryOp_xtype_name(char *name, GrB_IndexUnaryOp op);
GN_API GrB_Info GxB_IndexUnaryOp_ytype_name(char *name, GrB_IndexUnaryOp op);
GN_API GrB_Info GxB_IndexUnaryOp_ztype_name(char *name, GrB_IndexUnaryOp op);

GN_API GrB_Info GxB_Monoid_operator(GrB_BinaryOp *op, GrB_Monoid monoid);
GN_API GrB_Info GxB_Monoid_identity(void *identity, GrB_Monoid monoid);
// This writes the terminal value only if there is one.
GN_API GrB_Info GxB_Monoid_terminal(bool *has_terminal, void *terminal, GrB_Monoid monoid);
GN_API GrB_Info GxB_Semiring_add(GrB_Monoid *add, GrB_Semiring semiring);
GN_API GrB_Info GxB_Semiring_multiply(GrB_BinaryOp *multiply, GrB_Semiring semiring);

// ---- The older select, whose operators take any built-in type
// A row has the name, the comparison, what it reads, and whether it compares that with the THUNK or with
// ZERO. The thunk is a scalar, and counts as zero if it is NULL or empty.

// clang-format off
#define GNI_SELECT_OPS(X) \
    X(GxB_TRIL, LE, DIAGONAL, THUNK) X(GxB_TRIU, GE, DIAGONAL, THUNK) \
    X(GxB_DIAG, EQ, DIAGONAL, THUNK) X(GxB_OFFDIAG, NE, DIAGONAL, THUNK) \
    X(GxB_EQ_ZERO, EQ, VALUES, ZERO) X(GxB_EQ_THUNK, EQ, VALUES, THUNK) \
    X(GxB_NONZERO, NE, VALUES, ZERO) X(GxB_NE_THUNK, NE, VALUES, THUNK) \
    X(GxB_GT_ZERO, GT, VALUES, ZERO) X(GxB_GT_THUNK, GT, VALUES, THUNK) \
    X(GxB_LT_ZERO, LT, VALUES, ZERO) X(GxB_LT_THUNK, LT, VALUES, THUNK) \
    X(GxB_GE_ZERO, GE, VALUES, ZERO) X(GxB_GE_THUNK, GE, VALUES, THUNK) \
    X(GxB_LE_ZERO, LE, VALUES, ZERO) X(GxB_LE_THUNK, LE, VALUES, THUNK)
#define GNI_DECLARE_SELECT_OP(name, ...) GN_API GxB_SelectOp name;
GNI_SELECT_OPS(GNI_DECLARE_SELECT_OP)
// clang-format on

GN_API GrB_Info GxB_Vector_select(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GxB_SelectOp op,
                                  GrB_Vector u, GrB_Scalar thunk, GrB_Descriptor desc);
GN_API GrB_Info GxB_Matrix_select(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GxB_SelectOp op,
                                  GrB_Matrix A, GrB_Scalar thunk, GrB_Descriptor desc);

#ifdef __cplusplus
}
#elif defined(__STDC_VERSION__) && __STDC_VERSION__ >= 201112L

// clang-format off
#define GxB_Monoid_terminal_new(monoid, op, identity, terminal) \
    GNI_BY_VALUE_WITH(GxB, identity, _Monoid_terminal_new, )(monoid, op, identity, terminal)
#define GxB_select(C, ...) _Generic((C), GrB_Vector: GxB_Vector_select, GrB_Matrix: GxB_Matrix_select)(C, __VA_ARGS__)
// clang-format on

#endif

#endif
