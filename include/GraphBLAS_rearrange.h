// Part of GraphBLAS.h: SuiteSparse's calls that sort, reshape and take diagonals, those whose lists are
// vectors, and its older names for standard calls.
#ifndef GRAPHBLAS_REARRANGE_H
#define GRAPHBLAS_REARRANGE_H

#include "GraphBLAS.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- Sorting

// These sort each row, or each column if the descriptor transposes the first input. op(x, y) says that x
// comes before y, and ties keep the order of their indices. The entries move to the start of their row. C
// gets their values and P their former indices. Either output may be NULL, and C may be A.
GN_API GrB_Info GxB_Matrix_sort(GrB_Matrix C, GrB_Matrix P, GrB_BinaryOp op, GrB_Matrix A,
                                GrB_Descriptor desc);
GN_API GrB_Info GxB_Vector_sort(GrB_Vector w, GrB_Vector p, GrB_BinaryOp op, GrB_Vector u,
                                GrB_Descriptor desc);

// ---- Shapes, diagonals and patterns

// These number the cells by row or by column, and lay them out in the same way in a shape of as many cells.
// The first changes C, and the second makes a new matrix.
GN_API GrB_Info GxB_Matrix_reshape(GrB_Matrix C, bool by_column, GrB_Index rows, GrB_Index columns,
                                   GrB_Descriptor desc);
GN_API GrB_Info GxB_Matrix_reshapeDup(GrB_Matrix *C, GrB_Matrix A, bool by_column, GrB_Index rows,
                                      GrB_Index columns, GrB_Descriptor desc);

// The first is GrB_Matrix_diag into an existing matrix. The second gives v the k-th diagonal of A.
GN_API GrB_Info GxB_Matrix_diag(GrB_Matrix C, GrB_Vector v, int64_t k, GrB_Descriptor desc);
GN_API GrB_Info GxB_Vector_diag(GrB_Vector v, GrB_Matrix A, int64_t k, GrB_Descriptor desc);

// These give GrB_SUCCESS if there is an entry, and GrB_NO_VALUE if there is none.
GN_API GrB_Info GxB_Matrix_isStoredElement(GrB_Matrix A, GrB_Index i, GrB_Index j);
GN_API GrB_Info GxB_Vector_isStoredElement(GrB_Vector v, GrB_Index i);

// ---- Lists given as vectors

// A list is the values of a vector's entries, or what the descriptor's GxB_ROWINDEX_LIST, GxB_COLINDEX_LIST
// or GxB_VALUE_LIST says. In extract and assign, NULL stands for every index.
GN_API GrB_Info GxB_Vector_extract_Vector(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u,
                                          GrB_Vector indices, GrB_Descriptor desc);
GN_API GrB_Info GxB_Matrix_extract_Vector(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_Matrix A,
                                          GrB_Vector rows, GrB_Vector columns, GrB_Descriptor desc);
GN_API GrB_Info GxB_Col_extract_Vector(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Matrix A,
                                       GrB_Vector rows, GrB_Index column, GrB_Descriptor desc);

// clang-format off
#define GNI_DECLARE_LISTED_BLOCK_ASSIGN(verb, VectorInput, MatrixInput) \
    GN_API GrB_Info GxB_Vector_##verb##_Vector(GrB_Vector C, GrB_Vector mask, GrB_BinaryOp accum, VectorInput x, \
                                               GrB_Vector rows, GrB_Descriptor desc); \
    GN_API GrB_Info GxB_Matrix_##verb##_Vector(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, MatrixInput x, \
                                               GrB_Vector rows, GrB_Vector columns, GrB_Descriptor desc);
#define GNI_DECLARE_LISTED_ASSIGN(verb) \
    GNI_DECLARE_LISTED_BLOCK_ASSIGN(verb, GrB_Vector, GrB_Matrix) \
    GNI_DECLARE_LISTED_BLOCK_ASSIGN(verb##_Scalar, GrB_Scalar, GrB_Scalar) \
    GN_API GrB_Info GxB_Row_##verb##_Vector(GrB_Matrix C, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector x, \
                                            GrB_Index row, GrB_Vector columns, GrB_Descriptor desc); \
    GN_API GrB_Info GxB_Col_##verb##_Vector(GrB_Matrix C, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector x, \
                                            GrB_Vector rows, GrB_Index column, GrB_Descriptor desc);
GNI_DECLARE_LISTED_ASSIGN(assign)
GNI_DECLARE_LISTED_ASSIGN(subassign)
// clang-format on

GN_API GrB_Info GxB_Vector_build_Vector(GrB_Vector w, GrB_Vector indices, GrB_Vector values, GrB_BinaryOp dup,
                                        GrB_Descriptor desc);
GN_API GrB_Info GxB_Matrix_build_Vector(GrB_Matrix C, GrB_Vector rows, GrB_Vector columns, GrB_Vector values,
                                        GrB_BinaryOp dup, GrB_Descriptor desc);
GN_API GrB_Info GxB_Vector_build_Scalar_Vector(GrB_Vector w, GrB_Vector indices, GrB_Scalar x,
                                               GrB_Descriptor desc);
GN_API GrB_Info GxB_Matrix_build_Scalar_Vector(GrB_Matrix C, GrB_Vector rows, GrB_Vector columns,
                                               GrB_Scalar x, GrB_Descriptor desc);

// Each list that is not NULL becomes a full vector, and changes its size and its type to suit. Indices are of
// GrB_UINT32 if their dimension is below 2^31, and else of GrB_UINT64.
GN_API GrB_Info GxB_Vector_extractTuples_Vector(GrB_Vector indices, GrB_Vector values, GrB_Vector v,
                                                GrB_Descriptor desc);
GN_API GrB_Info GxB_Matrix_extractTuples_Vector(GrB_Vector rows, GrB_Vector columns, GrB_Vector values,
                                                GrB_Matrix A, GrB_Descriptor desc);

// ---- Older names of standard calls

GN_API GrB_Info GxB_kron(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_BinaryOp op, GrB_Matrix A,
                         GrB_Matrix B, GrB_Descriptor desc);
GN_API GrB_Info GxB_Matrix_resize(GrB_Matrix A, GrB_Index rows, GrB_Index columns);
GN_API GrB_Info GxB_Vector_resize(GrB_Vector v, GrB_Index size);

GN_API GrB_Info GxB_Scalar_new(GrB_Scalar *s, GrB_Type type);
GN_API GrB_Info GxB_Scalar_dup(GrB_Scalar *copy, GrB_Scalar s);
GN_API GrB_Info GxB_Scalar_clear(GrB_Scalar s);
GN_API GrB_Info GxB_Scalar_nvals(GrB_Index *count, GrB_Scalar s);
GN_API GrB_Info GxB_Scalar_free(GrB_Scalar *s);
GN_API GrB_Info GxB_Scalar_wait(GrB_Scalar *s);
GN_API GrB_Info GxB_Scalar_error(const char **message, GrB_Scalar s);

// clang-format off
#define GNI_DECLARE_OLD_BOUND_APPLY(Kind) \
    GN_API GrB_Info GxB_##Kind##_apply_BinaryOp1st(GrB_##Kind C, GrB_##Kind mask, GrB_BinaryOp accum, \
        GrB_BinaryOp op, GrB_Scalar x, GrB_##Kind A, GrB_Descriptor desc); \
    GN_API GrB_Info GxB_##Kind##_apply_BinaryOp2nd(GrB_##Kind C, GrB_##Kind mask, GrB_BinaryOp accum, \
        GrB_BinaryOp op, GrB_##Kind A, GrB_Scalar y, GrB_Descriptor desc);
GNI_DECLARE_OLD_BOUND_APPLY(Vector)
GNI_DECLARE_OLD_BOUND_APPLY(Matrix)

#define GNI_DECLARE_OLD_SCALAR_ACCESS(T, Value, Element) \
    GN_API GrB_Info GxB_Scalar_setElement_##T(GrB_Scalar s, Value x); \
    GN_API GrB_Info GxB_Scalar_extractElement_##T(Element *x, GrB_Scalar s);
#define GNI_DECLARE_OLD_BUILTIN_ACCESS(T, ctype, unused) GNI_DECLARE_OLD_SCALAR_ACCESS(T, ctype, ctype)
GNI_TYPES(GNI_DECLARE_OLD_BUILTIN_ACCESS, ~)
GNI_DECLARE_OLD_SCALAR_ACCESS(UDT, const void *, void)
// clang-format on

#ifdef __cplusplus
}
#endif

#endif
