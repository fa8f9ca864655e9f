// Lists every operation and every implementation. To add an implementation, write its file and add its name
// here.
#include "algo/catalog.h"

// clang-format off
#define OPERATIONS(X) \
    X(APPLY, apply)              X(ASSIGN, assign)            X(ASYMMETRY, asymmetry) \
    X(BUILD, build)              X(EXPRESSION, expression)    X(COPY, copy) \
    X(DIAG, diag)                X(EWISE, ewise)              X(EXTRACT, extract) \
    X(JOIN, join)                X(KRONECKER, kronecker)      X(MASK, mask) \
    X(M_REDUCE, m_reduce)        X(MXM, mxm)                  X(MXV, mxv) \
    X(SELECT, select)            X(SUBASSIGN, subassign)      X(TRANSPOSE, transpose) \
    X(WRITE_BACK, write_back)    X(CONNECT, connect)          X(RELAX, relax) \
    X(SEARCH, search)            X(SELECT_ENDS, select_ends)  X(WEDGES, wedges) \
    X(DEPENDENCY, dependency)    X(FARNESS, farness) \
    X(CANDIDATES, candidates)    X(SCORE_PAIRS, score_pairs) \
    X(SAMPLE, sample)            X(WALK, walk) \
    X(COMMUNITIES, communities) \
    X(PEEL, peel)                X(SPANNING, spanning)        X(STRONG, strong) \
    X(LIST, list)                X(RESHAPE, reshape)          X(SORT, sort) \
    X(TAKE_DIAGONAL, take_diagonal)

#define IMPLEMENTATIONS(X) \
    X(apply_cpu)            X(apply_opencl) \
    X(assign_cpu)           X(assign_opencl) \
    X(asymmetry_cpu)        X(asymmetry_opencl) \
    X(build_cpu)            X(build_opencl) \
    X(expression_cpu)       X(expression_opencl) \
    X(candidates_cpu)       X(candidates_opencl) \
    X(communities_cpu)      X(communities_opencl) \
    X(connect_cpu)          X(connect_opencl) \
    X(copy_csr_cpu)         X(copy_csr_opencl) \
    X(copy_dense_cpu)       X(copy_dense_opencl) \
    X(copy_packed_cpu)      X(copy_packed_opencl) \
    X(copy_from_csr_cpu)    X(copy_from_csr_opencl) \
    X(copy_to_csr_cpu)      X(copy_to_csr_opencl) \
    X(copy_sort_rows_cpu) \
    X(diag_cpu)             X(diag_opencl) \
    X(ewise_dense_cpu)      X(ewise_dense_opencl) \
    X(ewise_sparse_cpu)     X(ewise_sparse_opencl) \
    X(ewise_merge_cpu)      X(ewise_merge_opencl) \
                            X(ewise_look_up_opencl) \
    X(extract_mapped_cpu)   X(extract_mapped_opencl) \
                            X(ewise_sift_opencl) \
                            X(ewise_overlay_opencl) \
    X(extract_rows_cpu)     X(extract_rows_opencl) \
    X(extract_cells_cpu)    X(extract_cells_opencl) \
    X(join_csr_cpu)         X(join_csr_opencl) \
    X(join_dense_cpu)       X(join_dense_opencl) \
    X(join_packed_cpu)      X(join_packed_opencl) \
    X(kronecker_cpu)        X(kronecker_opencl) \
                            X(kronecker_rows_opencl) \
    X(kronecker_rows_cpu) \
    X(list_cpu)             X(list_opencl) \
    X(mask_cpu)             X(mask_opencl) \
                            X(mask_merge_opencl) \
                            X(mask_look_up_opencl) \
                            X(mask_sift_opencl) \
    X(m_reduce_cpu)         X(m_reduce_opencl) \
                            X(m_reduce_streamed_opencl) \
    X(m_reduce_rows_cpu)    X(m_reduce_rows_opencl) \
    X(mxm_blocks_cpu)       X(mxm_blocks_opencl) \
    X(mxm_rows_cpu)         X(mxm_rows_opencl) \
    X(mxm_panels_cpu) \
    X(mxm_halves_cpu)       X(mxm_halves_opencl) \
                            X(mxm_tensor_opencl) \
    X(mxm_filled_cpu)       X(mxm_filled_opencl) \
    X(mxm_scale_cpu)        X(mxm_scale_opencl) \
    X(mxm_flipped_cpu)      X(mxm_flipped_opencl) \
    X(mxm_hash_cpu)         X(mxm_hash_opencl) \
    X(mxm_narrow_cpu) \
    X(mxm_dot_cpu)          X(mxm_dot_opencl) \
    X(mxm_vectors_cpu)      X(mxm_vectors_opencl) \
                            X(mxm_push_opencl) \
                            X(mxm_tables_opencl) \
                            X(mxm_sampled_opencl) \
    X(mxm_expand_cpu)       X(mxm_expand_opencl) \
    X(mxv_dense_cpu)        X(mxv_dense_opencl) \
                            X(mxv_tiles_opencl) \
                            X(mxv_sweep_opencl) \
                            X(mxv_streamed_opencl) \
    X(mxv_lines_cpu) \
    X(mxv_dot_cpu) \
    X(mxv_pull_cpu)         X(mxv_pull_opencl) \
    X(mxv_push_cpu)         X(mxv_push_opencl) \
    X(mxv_expand_cpu)       X(mxv_expand_opencl) \
    X(dependency_cpu)       X(dependency_opencl) \
    X(farness_cpu)          X(farness_opencl) \
    X(peel_cpu)             X(peel_opencl) \
    X(relax_cpu)            X(relax_opencl) \
    X(reshape_cpu)          X(reshape_opencl) \
    X(sample_cpu)           X(sample_opencl) \
    X(score_pairs_cpu)      X(score_pairs_opencl) \
    X(search_cpu)           X(search_opencl) \
    X(select_cpu)           X(select_opencl) \
                            X(select_sparse_opencl) \
    X(select_band_cpu) \
                            X(select_sift_opencl) \
    X(select_ends_cpu)      X(select_ends_opencl) \
                            X(select_ends_sparse_opencl) \
    X(sort_cpu)             X(sort_radix_opencl) \
                            X(sort_merge_opencl) \
    X(spanning_cpu)         X(spanning_opencl) \
    X(strong_cpu)           X(strong_opencl) \
    X(transpose_csr_cpu)    X(transpose_csr_opencl) \
    X(transpose_count_cpu)  X(transpose_buckets_cpu) \
                            X(transpose_mirror_opencl) \
    X(transpose_dense_cpu)  X(transpose_dense_opencl) \
    X(transpose_packed_cpu) X(transpose_packed_opencl) \
    X(walk_cpu)             X(walk_opencl) \
    X(wedges_cpu)           X(wedges_opencl) \
    X(write_back_cpu)       X(write_back_opencl) \
    X(write_back_sparse_cpu) X(write_back_sparse_opencl) \
                            X(write_back_merge_opencl)

#define DECLARE_OPERATION(CODE, name) extern const OperationEntry operation_##name;
#define LIST_OPERATION(CODE, name) [OPERATION_##CODE] = &operation_##name,
OPERATIONS(DECLARE_OPERATION)

#define DECLARE(name) extern const Implementation name;
#define LIST(name) &(name),
IMPLEMENTATIONS(DECLARE)
static const Implementation *const implementations[] = {IMPLEMENTATIONS(LIST)};
// clang-format on

enum { IMPLEMENTATION_COUNT = sizeof implementations / sizeof(const Implementation *) };
_Static_assert((int)IMPLEMENTATION_COUNT <= (int)IMPLEMENTATION_LIMIT, "IMPLEMENTATION_LIMIT is too small");

const Catalog catalog = {
    .operations = {OPERATIONS(LIST_OPERATION)},
    .implementations = implementations,
    .count = IMPLEMENTATION_COUNT,
};
