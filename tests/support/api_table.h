// The GraphBLAS functions of Grapnel and of the oracle, SuiteSparse, behind one table each.
#ifndef GRAPNEL_TESTS_API_TABLE_H
#define GRAPNEL_TESTS_API_TABLE_H

#include "GraphBLAS.h"

typedef enum { SIDE_GRAPNEL, SIDE_ORACLE, SIDE_COUNT } Side;

// clang-format off
#define API_VARIANT(T, ctype, X, stem) X(stem##_##T)
#define API_TYPED(X, stem) GNI_TYPES(API_VARIANT, X, stem) X(stem##_UDT)
#define API_TYPED_AND_SCALAR(X, stem) API_TYPED(X, stem) X(stem##_Scalar)
#define API_FREE(Kind, X) X(GrB_##Kind##_free)
#define API_BY_OPERATOR(X, stem) X(stem##_BinaryOp) X(stem##_Monoid) X(stem##_Semiring)

#define API_OF_CONTAINER(X, stem) X(stem##_new) X(stem##_dup) X(stem##_clear) X(stem##_nvals) X(stem##_wait)
#define API_OF_ARRAY(X, stem) \
    API_OF_CONTAINER(X, stem) X(stem##_removeElement) X(stem##_apply) \
    API_TYPED(X, stem##_build) API_TYPED(X, stem##_extractTuples) \
    API_TYPED_AND_SCALAR(X, stem##_setElement) API_TYPED_AND_SCALAR(X, stem##_extractElement) \
    API_BY_OPERATOR(X, stem##_eWiseAdd) API_BY_OPERATOR(X, stem##_eWiseMult) \
    API_TYPED_AND_SCALAR(X, stem##_apply_BinaryOp1st) API_TYPED_AND_SCALAR(X, stem##_apply_BinaryOp2nd) \
    API_TYPED_AND_SCALAR(X, stem##_apply_IndexOp) API_TYPED_AND_SCALAR(X, stem##_select) \
    X(stem##_extract) X(stem##_resize) X(stem##_assign) API_TYPED_AND_SCALAR(X, stem##_assign) \
    API_TYPED(X, stem##_reduce) X(stem##_reduce_Monoid_Scalar) X(stem##_reduce_BinaryOp_Scalar)

#define API_FUNCTIONS(X) \
    X(GrB_init) X(GrB_finalize) GNI_OBJECT_KINDS(API_FREE, X) \
    X(GrB_Type_new) X(GrB_UnaryOp_new) X(GrB_BinaryOp_new) X(GrB_IndexUnaryOp_new) \
    API_TYPED(X, GrB_Monoid_new) X(GrB_Semiring_new) X(GrB_Descriptor_new) X(GrB_Descriptor_set) \
    API_OF_CONTAINER(X, GrB_Scalar) API_TYPED(X, GrB_Scalar_setElement) API_TYPED(X, GrB_Scalar_extractElement) \
    API_OF_ARRAY(X, GrB_Vector) API_OF_ARRAY(X, GrB_Matrix) \
    X(GxB_Vector_build_Scalar) X(GxB_Matrix_build_Scalar) \
    X(GrB_mxv) X(GrB_vxm) X(GrB_transpose) X(GrB_Matrix_reduce_Monoid) X(GrB_Matrix_reduce_BinaryOp) \
    X(GrB_mxm) X(GxB_Matrix_concat) X(GxB_Matrix_split) \
    X(GxB_Matrix_build_FC64) X(GxB_Matrix_extractTuples_FC64) X(GxB_Matrix_reduce_FC64) \
    X(GxB_Matrix_apply_IndexOp_FC64) \
    X(GrB_Col_extract) X(GrB_Row_assign) X(GrB_Col_assign) X(GxB_Row_subassign) X(GxB_Col_subassign) \
    X(GxB_Vector_subassign) API_TYPED_AND_SCALAR(X, GxB_Vector_subassign) X(GxB_Vector_eWiseUnion) \
    X(GxB_Matrix_subassign) API_TYPED_AND_SCALAR(X, GxB_Matrix_subassign) X(GxB_Matrix_eWiseUnion) \
    API_BY_OPERATOR(X, GrB_Matrix_kronecker) X(GrB_Matrix_diag)

#define API_FIELD(name) __typeof__(name) *(name);
typedef struct {
    Side side;
    const GrB_Index *all;
    API_FUNCTIONS(API_FIELD)
} ApiTable;
// clang-format on

// Loads and starts libgraphblas.so.7, or the file that GRAPNEL_TEST_ORACLE names. The test fails without it.
void api_tables_open(void);
void api_tables_close(void);

const ApiTable *api_table(Side side);

// The oracle's predefined object of that name.
void *oracle_object(const char *name);
// Keeps one of its vectors or matrices out of the dense formats, in which its masked assign can crash. Unless
// it is huge, also out of the hypersparse one, in which its positional products can give a wrong index.
void oracle_hold_sparse(void *vector_or_matrix, bool has_huge_side);

#endif
