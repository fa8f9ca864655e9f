// Part of GraphBLAS.h: SuiteSparse's other kinds of operator and monoid, and its older questions about them.
#ifndef GRAPHBLAS_OPERATORS_H
#define GRAPHBLAS_OPERATORS_H

#include "GraphBLAS.h"

#ifdef __cplusplus
extern "C" {
#endif

// As the `dup` of a build, this keeps the last of the values given for a cell. It has no other use.
GN_API GrB_BinaryOp GxB_IGNORE_DUP;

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
#define GxB_select(C, ...) _Generic((C), GrB_Vector: GxB_Vector_select, GrB_Matrix: GxB_Matrix_select)(C, __VA_ARGS__)
// clang-format on

#endif

#endif
