// Every operation and every implementation. Adding an implementation is one file and one name here.
#include "algo/catalog.h"

#include "algo/operations.h"

// clang-format off
#define IMPLEMENTATIONS(X) \
    X(apply_cpu)            X(apply_opencl) \
    X(assign_cpu)           X(assign_opencl) \
    X(build_cpu)            X(build_opencl) \
    X(copy_to_csr_cpu)      X(copy_to_csr_opencl) \
    X(copy_to_dense_cpu)    X(copy_to_dense_opencl) \
    X(copy_sort_rows_cpu)   X(copy_sort_rows_opencl) \
    X(ewise_dense_cpu)      X(ewise_dense_opencl) \
    X(ewise_sparse_cpu)     X(ewise_sparse_opencl) \
    X(mask_cpu)             X(mask_opencl) \
    X(m_reduce_cpu)         X(m_reduce_opencl) \
                            X(mxv_tiles_opencl) \
    X(mxv_pull_cpu)         X(mxv_pull_opencl) \
    X(mxv_push_cpu)         X(mxv_push_opencl) \
    X(mxv_expand_cpu)       X(mxv_expand_opencl) \
    X(transpose_cpu)        X(transpose_opencl) \
    X(write_back_cpu)       X(write_back_opencl)

#define DECLARE(name) extern const Implementation name;
#define LIST(name) &(name),
IMPLEMENTATIONS(DECLARE)
static const Implementation *const implementations[] = {IMPLEMENTATIONS(LIST)};
// clang-format on

enum { IMPLEMENTATION_COUNT = sizeof implementations / sizeof(const Implementation *) };
_Static_assert((int)IMPLEMENTATION_COUNT <= (int)IMPLEMENTATION_LIMIT, "the registry has no room");

const Catalog catalog = {
    .operations =
        {
            [OPERATION_APPLY] = {"apply", plan_apply},
            [OPERATION_ASSIGN] = {"assign", plan_assign},
            [OPERATION_BUILD] = {"build", plan_build},
            [OPERATION_COPY] = {"copy", plan_copy},
            [OPERATION_EWISE] = {"ewise", plan_ewise},
            [OPERATION_MASK] = {"mask", plan_mask},
            [OPERATION_M_REDUCE] = {"m_reduce", plan_m_reduce},
            [OPERATION_MXV] = {"mxv", plan_mxv},
            [OPERATION_TRANSPOSE] = {"transpose", plan_transpose},
            [OPERATION_WRITE_BACK] = {"write_back", plan_write_back},
        },
    .implementations = implementations,
    .count = IMPLEMENTATION_COUNT,
};
