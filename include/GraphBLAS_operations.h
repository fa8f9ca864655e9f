// Part of GraphBLAS.h: the operations, which all compute output<mask> = accum(output, result).
#ifndef GRAPHBLAS_OPERATIONS_H
#define GRAPHBLAS_OPERATIONS_H

#include "GraphBLAS.h"

#ifdef __cplusplus
extern "C" {
#endif

GN_API GrB_Info GrB_mxm(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_Semiring semiring,
                        GrB_Matrix A, GrB_Matrix B, GrB_Descriptor desc);
GN_API GrB_Info GrB_mxv(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Semiring semiring,
                        GrB_Matrix A, GrB_Vector u, GrB_Descriptor desc);
GN_API GrB_Info GrB_vxm(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Semiring semiring,
                        GrB_Vector u, GrB_Matrix A, GrB_Descriptor desc);
GN_API GrB_Info GrB_transpose(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_Matrix A,
                              GrB_Descriptor desc);
GN_API GrB_Info GrB_Matrix_reduce_Monoid(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Monoid monoid,
                                         GrB_Matrix A, GrB_Descriptor desc);
GN_API GrB_Info GrB_Matrix_reduce_BinaryOp(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                           GrB_Matrix A, GrB_Descriptor desc);

// A list of indices may be GrB_ALL. With one of these as its count, it is a range whose ends are both
// included: list[GxB_BEGIN] to list[GxB_END], by steps of 1, of list[GxB_INC], or of that many downwards.
#define GxB_RANGE (INT64_MAX)
#define GxB_STRIDE (INT64_MAX - 1)
#define GxB_BACKWARDS (INT64_MAX - 2)
enum { GxB_BEGIN = 0, GxB_END = 1, GxB_INC = 2 };

GN_API GrB_Info GrB_Vector_extract(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u,
                                   const GrB_Index *indices, GrB_Index count, GrB_Descriptor desc);
GN_API GrB_Info GrB_Matrix_extract(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_Matrix A,
                                   const GrB_Index *rows, GrB_Index row_count, const GrB_Index *columns,
                                   GrB_Index column_count, GrB_Descriptor desc);
GN_API GrB_Info GrB_Col_extract(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Matrix A,
                                const GrB_Index *rows, GrB_Index row_count, GrB_Index column,
                                GrB_Descriptor desc);

// A new square matrix with v on its k-th diagonal, which is above the main one if k is positive.
GN_API GrB_Info GrB_Matrix_diag(GrB_Matrix *C, GrB_Vector v, int64_t k);
GN_API GrB_Info GrB_Matrix_resize(GrB_Matrix A, GrB_Index rows, GrB_Index columns);
GN_API GrB_Info GrB_Vector_resize(GrB_Vector v, GrB_Index size);

// C becomes an m x n grid of tiles, which are listed by rows and cast to its type.
GN_API GrB_Info GxB_Matrix_concat(GrB_Matrix C, const GrB_Matrix *tiles, GrB_Index m, GrB_Index n,
                                  GrB_Descriptor desc);
// The inverse: m x n new matrices with those heights and widths, which the caller frees. All NULL after a
// failure.
GN_API GrB_Info GxB_Matrix_split(GrB_Matrix *tiles, GrB_Index m, GrB_Index n, const GrB_Index *heights,
                                 const GrB_Index *widths, GrB_Matrix A, GrB_Descriptor desc);

// `Kind` is Vector or Matrix, and `Op` is BinaryOp, Monoid or Semiring.
// clang-format off
#define GNI_DECLARE_EWISE(Kind, Op) \
    GN_API GrB_Info GrB_##Kind##_eWiseAdd_##Op(GrB_##Kind C, GrB_##Kind mask, GrB_BinaryOp accum, GrB_##Op op, \
                                               GrB_##Kind A, GrB_##Kind B, GrB_Descriptor desc); \
    GN_API GrB_Info GrB_##Kind##_eWiseMult_##Op(GrB_##Kind C, GrB_##Kind mask, GrB_BinaryOp accum, GrB_##Op op, \
                                                GrB_##Kind A, GrB_##Kind B, GrB_Descriptor desc);
#define GNI_DECLARE_BOUND_APPLY(T, Value, Kind, P) \
    GN_API GrB_Info P##_##Kind##_apply_BinaryOp1st_##T(GrB_##Kind C, GrB_##Kind mask, GrB_BinaryOp accum, \
        GrB_BinaryOp op, Value x, GrB_##Kind A, GrB_Descriptor desc); \
    GN_API GrB_Info P##_##Kind##_apply_BinaryOp2nd_##T(GrB_##Kind C, GrB_##Kind mask, GrB_BinaryOp accum, \
        GrB_BinaryOp op, GrB_##Kind A, Value y, GrB_Descriptor desc); \
    GN_API GrB_Info P##_##Kind##_apply_IndexOp_##T(GrB_##Kind C, GrB_##Kind mask, GrB_BinaryOp accum, \
        GrB_IndexUnaryOp op, GrB_##Kind A, Value y, GrB_Descriptor desc); \
    GN_API GrB_Info P##_##Kind##_select_##T(GrB_##Kind C, GrB_##Kind mask, GrB_BinaryOp accum, \
        GrB_IndexUnaryOp op, GrB_##Kind A, Value y, GrB_Descriptor desc);
#define GNI_DECLARE_REDUCE(T, Element, Kind, P) \
    GN_API GrB_Info P##_##Kind##_reduce_##T(Element *x, GrB_BinaryOp accum, GrB_Monoid monoid, GrB_##Kind A, \
                                            GrB_Descriptor desc);
#define GNI_DECLARE_OPERATIONS(Kind) \
    GNI_DECLARE_EWISE(Kind, BinaryOp) GNI_DECLARE_EWISE(Kind, Monoid) GNI_DECLARE_EWISE(Kind, Semiring) \
    GN_API GrB_Info GxB_##Kind##_eWiseUnion(GrB_##Kind C, GrB_##Kind mask, GrB_BinaryOp accum, GrB_BinaryOp op, \
        GrB_##Kind A, GrB_Scalar alpha, GrB_##Kind B, GrB_Scalar beta, GrB_Descriptor desc); \
    GN_API GrB_Info GrB_##Kind##_apply(GrB_##Kind C, GrB_##Kind mask, GrB_BinaryOp accum, GrB_UnaryOp op, \
                                       GrB_##Kind A, GrB_Descriptor desc); \
    GNI_TYPES(GNI_DECLARE_BOUND_APPLY, Kind, GrB) GNI_COMPLEX_TYPES(GNI_DECLARE_BOUND_APPLY, Kind, GxB) \
    GNI_DECLARE_BOUND_APPLY(UDT, const void *, Kind, GrB) \
    GNI_DECLARE_BOUND_APPLY(Scalar, GrB_Scalar, Kind, GrB) \
    GNI_TYPES(GNI_DECLARE_REDUCE, Kind, GrB) GNI_COMPLEX_TYPES(GNI_DECLARE_REDUCE, Kind, GxB) \
    GNI_DECLARE_REDUCE(UDT, void, Kind, GrB) \
    GN_API GrB_Info GrB_##Kind##_reduce_Monoid_Scalar(GrB_Scalar s, GrB_BinaryOp accum, GrB_Monoid monoid, \
                                                      GrB_##Kind A, GrB_Descriptor desc); \
    GN_API GrB_Info GrB_##Kind##_reduce_BinaryOp_Scalar(GrB_Scalar s, GrB_BinaryOp accum, GrB_BinaryOp op, \
                                                        GrB_##Kind A, GrB_Descriptor desc);
GNI_DECLARE_OPERATIONS(Vector)
GNI_DECLARE_OPERATIONS(Matrix)

#define GNI_DECLARE_KRONECKER(Op) \
    GN_API GrB_Info GrB_Matrix_kronecker_##Op(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_##Op op, \
                                              GrB_Matrix A, GrB_Matrix B, GrB_Descriptor desc);
GNI_DECLARE_KRONECKER(BinaryOp) GNI_DECLARE_KRONECKER(Monoid) GNI_DECLARE_KRONECKER(Semiring)

// assign's mask has the shape of the output, or of its row or column. subassign's has that of what the indices pick.
#define GNI_DECLARE_BLOCK_ASSIGN(to_vector, VectorInput, to_matrix, MatrixInput) \
    GN_API GrB_Info to_vector(GrB_Vector C, GrB_Vector mask, GrB_BinaryOp accum, VectorInput x, \
                              const GrB_Index *columns, GrB_Index column_count, GrB_Descriptor desc); \
    GN_API GrB_Info to_matrix(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, MatrixInput x, const GrB_Index *rows, \
        GrB_Index row_count, const GrB_Index *columns, GrB_Index column_count, GrB_Descriptor desc);
#define GNI_DECLARE_LINE_ASSIGN(to_row, to_column) \
    GN_API GrB_Info to_row(GrB_Matrix C, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector x, GrB_Index row, \
                           const GrB_Index *columns, GrB_Index column_count, GrB_Descriptor desc); \
    GN_API GrB_Info to_column(GrB_Matrix C, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector x, const GrB_Index *rows, \
                              GrB_Index row_count, GrB_Index column, GrB_Descriptor desc);
#define GNI_DECLARE_SCALAR_ASSIGN(T, Value, P) \
    GNI_DECLARE_BLOCK_ASSIGN(P##_Vector_assign_##T, Value, P##_Matrix_assign_##T, Value) \
    GNI_DECLARE_BLOCK_ASSIGN(GxB_Vector_subassign_##T, Value, GxB_Matrix_subassign_##T, Value)
GNI_DECLARE_BLOCK_ASSIGN(GrB_Vector_assign, GrB_Vector, GrB_Matrix_assign, GrB_Matrix)
GNI_DECLARE_BLOCK_ASSIGN(GxB_Vector_subassign, GrB_Vector, GxB_Matrix_subassign, GrB_Matrix)
GNI_DECLARE_LINE_ASSIGN(GrB_Row_assign, GrB_Col_assign)
GNI_DECLARE_LINE_ASSIGN(GxB_Row_subassign, GxB_Col_subassign)
GNI_TYPES(GNI_DECLARE_SCALAR_ASSIGN, GrB)
GNI_COMPLEX_TYPES(GNI_DECLARE_SCALAR_ASSIGN, GxB)
GNI_DECLARE_SCALAR_ASSIGN(UDT, const void *, GrB)
GNI_DECLARE_SCALAR_ASSIGN(Scalar, GrB_Scalar, GrB)
// clang-format on

#ifdef __cplusplus
}
#endif

#endif
