// A GraphBLAS library as a table, so that one source times both Grapnel and SuiteSparse.
#ifndef BENCH_LIBRARY_H
#define BENCH_LIBRARY_H

#include "GraphBLAS.h"

// clang-format off
#define LIBRARY_FUNCTIONS(X) \
    X(Vector_new) X(Vector_free) X(Vector_wait) X(Vector_build_FP32) X(Vector_extractTuples_FP64) \
    X(Matrix_new) X(Matrix_free) X(Matrix_wait) X(Matrix_dup) X(Matrix_nrows) X(Matrix_ncols) X(Matrix_nvals) \
    X(Matrix_build_FP32) X(Matrix_extractTuples_FP32) \
    X(Matrix_apply) X(Matrix_eWiseAdd_BinaryOp) X(Matrix_eWiseMult_BinaryOp) X(Matrix_reduce_FP32) \
    X(Scalar_free) X(Matrix_extract) \
    X(mxm) X(mxv) X(transpose) X(finalize)
#define LIBRARY_OBJECTS(X) \
    X(ALL) X(FP32) X(AINV_FP32) X(PLUS_FP32) X(TIMES_FP32) X(PLUS_MONOID_FP32) \
    X(PLUS_TIMES_SEMIRING_FP32) X(MIN_PLUS_SEMIRING_FP32)

// Each member is the standard's name without GrB_.
typedef struct {
#define FUNCTION_MEMBER(name) __typeof__(GrB_##name) *name;
#define OBJECT_MEMBER(name) __typeof__(GrB_##name) name;
    LIBRARY_FUNCTIONS(FUNCTION_MEMBER) LIBRARY_OBJECTS(OBJECT_MEMBER)
} Library;
// clang-format on

// Both initialise the library, in non-blocking mode, or end the program.
const Library *library_open_grapnel(void);
const Library *library_open_suitesparse(const char *path);

#endif
