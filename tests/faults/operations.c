// The operations, with the setting's mask, accumulator and descriptor.
#include "scenario.h"

static const GrB_Index picks[PICKS] = {17, 3, 30, 0, 8};
static const GrB_Index shuffled[N] = {3,  10, 17, 24, 31, 6,  13, 20, 27, 2,  9,  16, 23, 30, 5,  12,
                                      19, 26, 1,  8,  15, 22, 29, 4,  11, 18, 25, 0,  7,  14, 21, 28};
static const GrB_Index range[] = {2, 20}, halves[] = {N / 2, N / 2};

#define INTO_C(call, ...) call(w->C, w->mask, w->accum, __VA_ARGS__)
#define INTO_W(call, ...) call(w->w, w->vector_mask, w->accum, __VA_ARGS__)

// clang-format off
#define CALLS(X) \
    X(mxm, INTO_C(GrB_mxm, w->semiring, w->A, w->B, w->desc)) \
    X(mxm_transposed, INTO_C(GrB_mxm, w->semiring, w->A, w->B, w->transposing)) \
    X(mxm_onto_itself, INTO_C(GrB_mxm, w->semiring, w->C, w->C, w->desc)) \
    X(mxv, INTO_W(GrB_mxv, w->semiring, w->A, w->u, w->desc)) \
    X(vxm, INTO_W(GrB_vxm, w->semiring, w->u, w->A, w->desc)) \
    X(transpose, INTO_C(GrB_transpose, w->A, w->desc)) \
    X(conjugate_transpose, INTO_C(gn_conjugate_transpose, w->A, w->desc)) \
    X(kronecker, GrB_kronecker(w->D, NULL, w->accum, w->plus, w->A, w->K, NULL)) \
    X(matrix_add, INTO_C(GrB_eWiseAdd, w->plus, w->A, w->B, w->desc)) \
    X(matrix_add_transposed, INTO_C(GrB_eWiseAdd, w->sum, w->A, w->B, w->transposing)) \
    X(matrix_multiply, INTO_C(GrB_eWiseMult, w->plus, w->A, w->B, w->desc)) \
    X(matrix_union, INTO_C(GxB_Matrix_eWiseUnion, w->plus, w->A, w->s, w->B, w->t, w->desc)) \
    X(vector_add, INTO_W(GrB_eWiseAdd, w->plus, w->u, w->v, w->desc)) \
    X(vector_multiply, INTO_W(GrB_eWiseMult, w->semiring, w->u, w->v, w->desc)) \
    X(vector_union, INTO_W(GxB_Vector_eWiseUnion, w->plus, w->u, w->s, w->v, w->t, w->desc)) \
    X(matrix_apply, INTO_C(GrB_apply, GrB_AINV_INT32, w->A, w->desc)) \
    X(matrix_apply_first, INTO_C(GrB_apply, w->plus, w->s, w->A, w->desc)) \
    X(matrix_apply_second, INTO_C(GrB_apply, w->plus, w->C, 5, w->desc)) \
    X(matrix_apply_index, INTO_C(GrB_apply, GrB_DIAGINDEX_INT32, w->A, 1, w->desc)) \
    X(vector_apply, INTO_W(GrB_apply, GrB_AINV_INT32, w->u, w->desc)) \
    X(vector_apply_first, INTO_W(GrB_apply, w->plus, 5, w->w, w->desc)) \
    X(vector_apply_second, INTO_W(GrB_apply, w->plus, w->u, w->s, w->desc)) \
    X(vector_apply_index, INTO_W(GrB_apply, GrB_ROWINDEX_INT32, w->u, 1, w->desc)) \
    X(matrix_select, INTO_C(GrB_select, GrB_VALUEGT_INT32, w->A, w->s, w->desc)) \
    X(matrix_select_band, INTO_C(GrB_select, GrB_TRIU, w->A, -3, w->desc)) \
    X(vector_select, INTO_W(GrB_select, GrB_VALUEGT_INT32, w->u, 1, w->desc)) \
    X(reduce_rows, INTO_W(GrB_reduce, w->sum, w->A, w->desc)) \
    X(reduce_columns, INTO_W(GrB_reduce, w->plus, w->A, w->transposing)) \
    X(matrix_reduce, GrB_reduce(&w->answer, NULL, w->sum, w->A, NULL)) \
    X(matrix_reduce_to_scalar, GrB_reduce(w->t, w->accum, w->sum, w->A, NULL)) \
    X(matrix_reduce_onto_value, gn_matrix_fold(&w->count, GrB_PLUS_UINT64, w->A)) \
    X(vector_reduce, GrB_reduce(&w->answer, NULL, w->sum, w->u, NULL)) \
    X(vector_reduce_to_scalar, GrB_reduce(w->t, w->accum, w->plus, w->u, NULL)) \
    X(vector_reduce_onto_value, gn_vector_fold(&w->count, GrB_PLUS_UINT64, w->u)) \
    X(matrix_extract, INTO_C(GrB_extract, w->A, shuffled, N, shuffled, N, w->desc)) \
    X(matrix_extract_rows, INTO_C(GrB_extract, w->A, shuffled, N, GrB_ALL, N, w->transposing)) \
    X(column_extract, INTO_W(GrB_extract, w->A, shuffled, N, 3, w->desc)) \
    X(vector_extract, INTO_W(GrB_extract, w->u, shuffled, N, w->desc)) \
    X(matrix_assign, INTO_C(GrB_assign, w->A, shuffled, N, GrB_ALL, N, w->desc)) \
    X(matrix_assign_small, INTO_C(GrB_assign, w->K, picks, 2, picks, 2, w->desc)) \
    X(matrix_assign_value, INTO_C(GrB_assign, 7, picks, PICKS, range, GxB_RANGE, w->desc)) \
    X(matrix_assign_scalar, INTO_C(GrB_assign, w->s, GrB_ALL, N, GrB_ALL, N, w->desc)) \
    X(row_assign, GrB_Row_assign(w->C, w->vector_mask, w->accum, w->u, 3, shuffled, N, w->desc)) \
    X(column_assign, GrB_Col_assign(w->C, w->vector_mask, w->accum, w->u, GrB_ALL, N, 3, w->desc)) \
    X(vector_assign, INTO_W(GrB_assign, w->u, shuffled, N, w->desc)) \
    X(vector_assign_value, INTO_W(GrB_assign, 7, picks, PICKS, w->desc)) \
    X(matrix_subassign, GxB_Matrix_subassign(w->D, w->mask, w->accum, w->A, shuffled, N, shuffled, N, w->desc)) \
    X(matrix_subassign_value, INTO_C(GxB_Matrix_subassign_INT32, 7, shuffled, N, GrB_ALL, N, w->desc)) \
    X(row_subassign, GxB_Row_subassign(w->C, w->vector_mask, w->accum, w->u, 3, shuffled, N, w->desc)) \
    X(column_subassign, GxB_Col_subassign(w->C, w->vector_mask, w->accum, w->u, shuffled, N, 3, w->desc)) \
    X(vector_subassign, INTO_W(GxB_Vector_subassign, w->u, shuffled, N, w->desc)) \
    X(diag, GrB_Matrix_diag(&w->made, w->u, -2)) \
    X(diag_in_place, GxB_Matrix_diag(w->C, w->u, 0, NULL)) \
    X(take_diagonal, GxB_Vector_diag(w->w, w->A, 0, NULL)) \
    X(reshape, GxB_Matrix_reshape(w->C, true, N / 2, 2 * (GrB_Index)N, NULL)) \
    X(reshape_copy, GxB_Matrix_reshapeDup(&w->made, w->A, false, 2 * (GrB_Index)N, N / 2, NULL)) \
    X(sort_rows, GxB_sort(w->C, NULL, GrB_LT_INT32, w->A, NULL)) \
    X(sort_columns, GxB_sort(w->C, NULL, GrB_GT_FP64, w->C, GrB_DESC_T0)) \
    X(sort_vector, GxB_sort(w->w, NULL, GrB_LT_INT32, w->u, NULL)) \
    X(tuples_into_vectors, GrB_Matrix_extractTuples(w->m, w->w, w->twice, w->A, NULL)) \
    X(matrix_concat, GxB_Matrix_concat(w->D, w->matrices, 2, 2, NULL)) \
    X(matrix_split, GxB_Matrix_split(w->tiles, 2, 2, halves, halves, w->A, NULL)) \
    X(vector_concat, gn_vector_concat(w->twice, w->vectors, 2))
// clang-format on

CALLS(STEP)

// ---- Steps that follow others

STEP(new_list, GrB_Vector_new(&w->made_vector, GrB_INT64, N))
STEP(fill_list, GrB_assign(w->made_vector, NULL, NULL, 3, GrB_ALL, N, NULL))
STEP(order_list, GxB_sort(NULL, w->made_vector, GrB_LT_INT64, w->made_vector, NULL))
STEP(extract_by_list, INTO_C(GrB_extract, w->A, w->made_vector, w->made_vector, w->desc))
STEP(assign_by_list, INTO_W(GrB_assign, w->u, w->made_vector, w->desc))
STEP(clear_c, GrB_Matrix_clear(w->C))
STEP(build_by_list, GrB_Matrix_build(w->C, w->made_vector, w->made_vector, w->made_vector, w->plus, NULL))
STEP(join_tiles, GxB_Matrix_concat(w->C, w->tiles, 2, 2, NULL))
STEP(make_b_dense, gn_matrix_convert(w->B, GN_FORMAT_DENSE_BY_ROW, w->s))
STEP(make_a_dense, gn_matrix_convert(w->A, GN_FORMAT_DENSE_BY_COLUMN, w->s))
STEP(multiply_floats, INTO_C(GrB_mxm, GrB_PLUS_TIMES_SEMIRING_FP32, w->A, w->B, w->desc))
STEP(multiply_halves, INTO_C(GrB_mxm, gn_PLUS_TIMES_SEMIRING_FP16, w->A, w->B, w->desc))
STEP(scale_rows, INTO_C(GrB_mxm, w->semiring, w->made, w->A, w->desc))
STEP(make_diagonal, GrB_Matrix_diag(&w->made, w->u, 0))
STEP(fill_v, GrB_assign(w->v, NULL, NULL, 3, GrB_ALL, N, NULL))
STEP(double_w, GrB_eWiseAdd(w->w, NULL, NULL, w->plus, w->w, w->w, NULL))
STEP(sum_w, GrB_reduce(w->t, NULL, w->sum, w->w, NULL))
STEP(shift_v, GrB_apply(w->v, NULL, w->accum, w->plus, w->w, w->t, NULL))
STEP(double_c, GrB_eWiseMult(w->C, NULL, NULL, w->plus, w->C, w->C, NULL))
STEP(sum_c, GrB_reduce(&w->answer, NULL, w->sum, w->C, NULL))
STEP(symmetrise, GrB_eWiseAdd(w->C, NULL, NULL, w->plus, w->A, w->A, GrB_DESC_T1))
STEP(transpose_c, GrB_transpose(w->B, NULL, NULL, w->C, NULL))
STEP(unite_c_with_itself, GxB_Matrix_eWiseUnion(w->B, NULL, NULL, w->plus, w->C, w->s, w->C, w->t, NULL))
STEP(extract_from_c, GrB_Matrix_extractElement(w->t, w->C, 3, 0))

// A full matrix takes 4 KiB.
static const Setting crowded = {
    .name = "crowded", .shape = FULL, .is_resident = true, .device_budget = 14 << 10};
static const Setting tight = {.name = "tight", .shape = SPARSE, .device_budget = 6 << 10};
static const Setting too_small = {.name = "too small", .shape = FULL, .device_budget = 5 << 10};

const Scenario operation_scenarios[] = {
    CALLS(ALONE) //
    {.name = "vectors_as_lists",
     .steps = {new_list, fill_list, order_list, extract_by_list, assign_by_list, clear_c, build_by_list}},
    {.name = "split_and_join", .steps = {matrix_split, join_tiles}},
    {.name = "sparse_times_dense", .steps = {make_b_dense, mxm}},
    {.name = "real_products", .steps = {multiply_floats, multiply_halves}},
    {.name = "dense_times_sparse", .steps = {make_a_dense, mxm}},
    {.name = "dense_times_dense", .steps = {make_a_dense, make_b_dense, mxm}},
    {.name = "diagonal_times_any", .steps = {make_diagonal, scale_rows}},
    {.name = "unsorted_product", .steps = {mxm, extract_from_c}},
    {.name = "symmetric_pattern", .steps = {symmetrise, transpose_c, unite_c_with_itself}},
    {.name = "sparse_plus_full", .steps = {fill_v, vector_add}},
    {.name = "cached_transpose", .steps = {vxm, mxv, reduce_columns}},
    {.name = "fused_vectors", .steps = {vector_add, double_w, sum_w, shift_v}},
    {.name = "fused_matrices", .steps = {matrix_apply, double_c, matrix_apply_second, sum_c}},
    {.name = "eviction", .steps = {mxm, transpose, matrix_reduce}, .setting = &crowded},
    {.name = "dropped_caches", .steps = {vxm, matrix_add, vxm}, .setting = &tight},
    {.name = "too_small_a_device", .steps = {mxm, matrix_reduce}, .setting = &too_small},
    {.name = "mirrored",
     .steps = {matrix_reduce, matrix_reduce, matrix_reduce, matrix_reduce, matrix_reduce},
     .setting = &too_small},
    {0}};
