// A GraphBLAS library as a table, so that one source times both Grapnel and SuiteSparse.
#ifndef BENCH_LIBRARY_H
#define BENCH_LIBRARY_H

#include "GraphBLAS.h"

// clang-format off
#define LIBRARY_FUNCTIONS(X) \
    X(Vector_new) X(Vector_free) X(Vector_wait) X(Vector_build_FP32) X(Vector_extractTuples_FP64) \
    X(Matrix_new) X(Matrix_free) X(Matrix_wait) X(Matrix_dup) X(Matrix_nrows) X(Matrix_ncols) X(Matrix_nvals) \
    X(Matrix_build_FP32) X(Matrix_import_FP32) X(Matrix_extractTuples_FP32) \
    X(Matrix_apply) X(Matrix_eWiseAdd_BinaryOp) X(Matrix_eWiseMult_BinaryOp) X(Matrix_reduce_FP32) \
    X(Scalar_new) X(Scalar_free) X(Scalar_setElement_FP32) \
    X(Vector_extract) X(Vector_build_UINT64) X(Matrix_extract) X(Matrix_assign) X(Matrix_assign_FP32) X(Matrix_select_FP32) \
    X(Matrix_kronecker_BinaryOp) X(Matrix_diag) X(Matrix_resize) \
    X(Vector_nvals) X(Vector_setElement_BOOL) X(Vector_setElement_INT32) \
    X(Vector_assign) X(Vector_assign_INT32) X(Vector_assign_FP32) X(Vector_reduce_INT64) X(Vector_reduce_FP32) \
    X(Vector_apply) X(Vector_apply_BinaryOp2nd_FP32) X(Vector_eWiseAdd_BinaryOp) X(Vector_eWiseMult_BinaryOp) \
    X(Matrix_apply_BinaryOp2nd_FP32) X(Semiring_new) X(Semiring_free) \
    X(BinaryOp_free) X(Monoid_free) \
    X(mxm) X(mxv) X(vxm) X(transpose) X(finalize)
#define LIBRARY_OBJECTS(X) \
    X(ALL) X(DESC_S) X(DESC_ST1) X(DESC_RS) X(DESC_RSC) X(TRIL) X(VALUEGE_FP32) \
    X(BOOL) X(INT32) X(INT64) X(FP32) X(FP64) X(ABS_FP32) X(LT_FP32) X(IDENTITY_FP64) \
    X(ONEB_BOOL) X(ONEB_INT64) X(SECOND_FP32) X(DIV_FP32) X(MAX_FP32) X(LOR_MONOID_BOOL) X(PLUS_MONOID_INT64) \
    X(AINV_FP32) X(PLUS_FP32) X(MINUS_FP32) X(TIMES_FP32) X(PLUS_MONOID_FP32) \
    X(PLUS_TIMES_SEMIRING_FP32) X(PLUS_TIMES_SEMIRING_FP64) X(MIN_PLUS_SEMIRING_FP32)
#define EXTENSION_FUNCTIONS(X) \
    X(Iterator_new) X(Iterator_free) X(Iterator_get_FP32) X(rowIterator_attach) X(rowIterator_seekRow) \
    X(rowIterator_nextRow) X(rowIterator_nextCol) X(rowIterator_getRowIndex) X(rowIterator_getColIndex) X(Matrix_pack_CSR) X(Matrix_unpack_CSR) \
    X(Matrix_eWiseUnion) X(Matrix_select) X(Matrix_serialize) X(Matrix_deserialize) \
    X(Matrix_sort) X(Vector_sort) X(Matrix_reshapeDup) X(Vector_diag) X(BinaryOp_new) X(Monoid_terminal_new_FP32)
// These are NULL in a version of SuiteSparse that lacks them.
#define RECENT_FUNCTIONS(X) \
    X(IndexBinaryOp_new) X(IndexBinaryOp_free) X(BinaryOp_new_IndexOp) X(Vector_extract_Vector) \
    X(Container_new) X(Container_free) X(unload_Matrix_into_Container) X(load_Matrix_from_Container)
#define EXTENSION_OBJECTS(X) X(PLUS_PAIR_INT64) X(ATAN_FP32) X(GE_THUNK) X(PLUS_FIRST_FP32)

typedef enum { HINT_SPARSE, HINT_BITMAP, HINT_BITMAP_OR_FULL } StorageHint;

// Each member is a name without its GrB_ or GxB_.
typedef struct {
#define FUNCTION_MEMBER(name) __typeof__(GrB_##name) *name;
#define OBJECT_MEMBER(name) __typeof__(GrB_##name) name;
#define EXTENSION_FUNCTION_MEMBER(name) __typeof__(GxB_##name) *name;
#define EXTENSION_OBJECT_MEMBER(name) __typeof__(GxB_##name) name;
    LIBRARY_FUNCTIONS(FUNCTION_MEMBER) LIBRARY_OBJECTS(OBJECT_MEMBER)
    EXTENSION_FUNCTIONS(EXTENSION_FUNCTION_MEMBER) EXTENSION_OBJECTS(EXTENSION_OBJECT_MEMBER)
    RECENT_FUNCTIONS(EXTENSION_FUNCTION_MEMBER)
    // NULL unless the library wants to be told how to store a vector.
    void (*hint_storage)(GrB_Vector v, StorageHint hint);
} Library;
// clang-format on

static inline bool library_is_grapnel(const Library *grb) {
    return grb->mxm == GrB_mxm;
}

// Both initialise the library, in non-blocking mode, or end the program.
const Library *library_open_grapnel(void);
const Library *library_open_suitesparse(const char *path);

#endif
