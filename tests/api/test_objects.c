// Building and reading objects, and their smallest and largest sizes.
#include "api/both_devices.h"

static const GrB_Index largest_size = GrB_INDEX_MAX + 1;

static GrB_Vector built_with(GrB_BinaryOp dup) {
    GrB_Vector v = literal_vector(GrB_INT32, "_ _ _");
    const GrB_Index indices[] = {2, 0, 2, 2};
    const int32_t values[] = {10, 5, 3, 1};
    OK(GrB_Vector_build(v, indices, values, 4, dup));
    return v;
}

WORKS_ON_BOTH(objects, build_folds_repeats_in_the_order_given) {
    HOLDS(built_with(GrB_SECOND_INT32), "5 _ 1");
    HOLDS(built_with(GrB_MINUS_INT32), "5 _ 6");
    if (rig_is_on_opencl())
        return;
    HOLDS(built_with(GrB_FIRST_INT32), "5 _ 10");
}

WORKS_ON_BOTH(objects, a_failed_build_leaves_the_object_valid_and_empty) {
    GrB_Vector v = literal_vector(GrB_INT32, "_ _ _");
    GrB_Matrix A = literal_matrix(GrB_INT32, "_ _; _ _");
    const GrB_Index repeated[] = {1, 1}, outside[] = {1, 3}, fine[] = {0, 1},
                    wrapping[] = {0, (1ULL << 32) + 1};
    const int32_t values[] = {4, 5};
    GIVES(GrB_INVALID_VALUE, GrB_Vector_build(v, repeated, values, 2, NULL));
    GIVES(GrB_INDEX_OUT_OF_BOUNDS, GrB_Vector_build(v, outside, values, 2, GrB_PLUS_INT32));
    GIVES(GrB_INVALID_VALUE, GrB_Matrix_build(A, repeated, repeated, values, 2, NULL));
    GIVES(GrB_INDEX_OUT_OF_BOUNDS, GrB_Matrix_build(A, outside, fine, values, 2, NULL));
    GIVES(GrB_INDEX_OUT_OF_BOUNDS, GrB_Matrix_build(A, fine, outside, values, 2, NULL));
    GIVES(GrB_INDEX_OUT_OF_BOUNDS, GrB_Matrix_build(A, fine, wrapping, values, 2, NULL));
    GIVES(GrB_INDEX_OUT_OF_BOUNDS, GrB_Matrix_build(A, wrapping, fine, values, 2, NULL));
    GIVES(GrB_NULL_POINTER, GrB_Vector_build(v, NULL, values, 0, NULL));
    HOLDS(v, "_ _ _");
    HOLDS(A, "_ _; _ _");
    OK(GrB_Vector_build(v, fine, values, 2, NULL));
    OK(GrB_Matrix_build(A, repeated, fine, values, 2, NULL));
    GIVES(GrB_OUTPUT_NOT_EMPTY, GrB_Vector_build(v, fine, values, 2, NULL));
    HOLDS(v, "4 5 _");
    HOLDS(A, "_ _; 4 5");
}

WORKS_ON_BOTH(objects, extract_tuples_skips_null_arrays) {
    GrB_Matrix A = literal_matrix(GrB_INT32, "_ 7; 8 _");
    GrB_Index rows[3] = {9, 9, 9}, columns[3] = {9, 9, 9}, count = 3;
    int32_t values[3] = {9, 9, 9};
    GIVES(GrB_INSUFFICIENT_SPACE, GrB_Matrix_extractTuples_INT32(rows, NULL, NULL, &(GrB_Index){1}, A));
    OK(GrB_Matrix_extractTuples_INT32(rows, NULL, NULL, &count, A));
    cr_expect_eq(count, 2);
    OK(GrB_Matrix_extractTuples_INT32(NULL, columns, NULL, &count, A));
    OK(GrB_Matrix_extractTuples_INT32(NULL, NULL, values, &count, A));
    cr_expect_arr_eq(rows, ((GrB_Index[]){0, 1, 9}), sizeof rows);
    cr_expect_arr_eq(columns, ((GrB_Index[]){1, 0, 9}), sizeof columns);
    cr_expect_arr_eq(values, ((int32_t[]){7, 8, 9}), sizeof values);
}

WORKS_ON_BOTH(objects, tuples_are_imported_and_exported_rows_first_and_never_cast) {
    GrB_Matrix A = NULL;
    GrB_Index rows[2] = {1, 0}, columns[2] = {0, 2}, lengths[] = {2, 2, 2};
    int32_t values[2] = {7, 8};
    GIVES(GrB_DOMAIN_MISMATCH,
          GrB_Matrix_import(&A, GrB_FP64, 2, 3, rows, columns, values, 2, 2, 2, GrB_COO_FORMAT));
    OK(GrB_Matrix_import(&A, GrB_INT32, 2, 3, rows, columns, values, 2, 2, 2, GrB_COO_FORMAT));
    HOLDS(A, "_ _ 8; 7 _ _");
    GIVES(GrB_DOMAIN_MISMATCH, GrB_Matrix_export_FP64(rows, columns, (double[2]){0}, &lengths[0], &lengths[1],
                                                      &lengths[2], GrB_COO_FORMAT, A));
    OK(GrB_Matrix_export(rows, columns, values, &lengths[0], &lengths[1], &lengths[2], GrB_COO_FORMAT, A));
    cr_expect(rows[0] == 0 && columns[0] == 2 && rows[1] == 1 && columns[1] == 0);
    ARRAY_HOLDS(values, 8, 7);
    OK(GrB_free(&A));
    OK(GrB_Matrix_import(&A, GrB_INT32, 1, 3, LIST(0, 2), LIST(2, 0), values, 2, 2, 2, GrB_CSR_FORMAT));
    HOLDS(A, "7 _ 8");
    OK(GrB_free(&A));
}

WORKS_ON_BOTH(objects, one_bad_index_and_a_bad_list_have_different_codes) {
    GrB_Vector w = integers("1 _ 3");
    OK(GrB_wait(w, GrB_MATERIALIZE));
    GIVES(GrB_INVALID_INDEX, GrB_Vector_setElement(w, 9, 3));
    GIVES(GrB_INVALID_INDEX, GrB_assign(w, NULL, NULL, 9, LIST(3), 1, NULL));
    GIVES(GrB_INDEX_OUT_OF_BOUNDS, GrB_assign(w, NULL, NULL, 9, LIST(0, 3), 2, NULL));
    GIVES(GrB_INDEX_OUT_OF_BOUNDS, GrB_extract(w, NULL, NULL, w, LIST(0, 1ULL << 32, 1), 3, NULL));
    HOLDS(w, "1 _ 3");
}

TEST_ON_BOTH(objects, a_gap_leaves_a_c_variable_alone_and_empties_a_scalar) {
    GrB_Vector v = literal_vector(GrB_INT32, "_ 7");
    GrB_Scalar s = literal_scalar(GrB_INT32, "5");
    int32_t x = 5;
    GIVES(GrB_NO_VALUE, GrB_Vector_extractElement(&x, v, 0));
    GIVES(GrB_SUCCESS, GrB_Vector_extractElement(s, v, 0));
    GIVES(GrB_NO_VALUE, GrB_Scalar_extractElement(&x, s));
    cr_expect_eq(x, 5);
}

TEST_ON(cpu, objects, sizes_and_types_are_reported) {
    GrB_Matrix A = literal_matrix(GrB_UINT16, "_ 1 _; 2 _ _");
    GrB_Index rows = 0, columns = 0, count = 0;
    GrB_Type types[3] = {0};
    OK(GrB_Matrix_nrows(&rows, A));
    OK(GrB_Matrix_ncols(&columns, A));
    OK(GrB_Matrix_nvals(&count, A));
    OK(GxB_Matrix_type(&types[0], A));
    OK(GxB_Vector_type(&types[1], literal_vector(GrB_FP32, "1")));
    OK(GxB_Scalar_type(&types[2], literal_scalar(GrB_BOOL, "1")));
    cr_expect(rows == 2 && columns == 3 && count == 2);
    cr_expect(types[0] == GrB_UINT16 && types[1] == GrB_FP32 && types[2] == GrB_BOOL);
}

WORKS_ON_BOTH(objects, a_dimension_may_be_zero) {
    GrB_Matrix A = NULL;
    OK(GrB_Matrix_new(&A, GrB_INT32, 2, 0));
    GrB_Vector w = literal_vector(GrB_INT32, "1 2"), none = literal_vector(GrB_INT32, "");
    OK(GrB_vxm(none, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, w, A, NULL));
    OK(GrB_mxv(w, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, A, none, NULL));
    HOLDS(none, "");
    HOLDS(w, "_ _");
    GrB_Matrix C = sparse("1 2; 3 4");
    OK(GrB_mxm(C, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, A, A, GrB_DESC_T1));
    HOLDS(C, "_ _; _ _");
    OK(GrB_Matrix_setElement(C, 5, 0, 0));
    OK(GrB_Matrix_resize(C, 0, 2));
    OK(GrB_Matrix_resize(C, 1, 2));
    HOLDS(C, "_ _");
    OK(GrB_Vector_resize(w, 0));
    HOLDS(w, "");
    OK(GrB_free(&A));
}

WORKS_ON_BOTH(objects, the_largest_index_is_usable) {
    GrB_Vector v = NULL;
    GIVES(GrB_INVALID_VALUE, GrB_Vector_new(&v, GrB_INT32, largest_size + 1));
    OK(GrB_Vector_new(&v, GrB_INT32, largest_size));
    OK(GrB_Vector_setElement(v, 7, GrB_INDEX_MAX));
    OK(GrB_eWiseAdd(v, NULL, NULL, GrB_PLUS_INT32, v, v, NULL));
    GrB_Index index = 0, count = 1;
    int32_t value = 0;
    OK(GrB_Vector_extractTuples(&index, &value, &count, v));
    cr_expect(count == 1 && index == GrB_INDEX_MAX && value == 14);
    OK(GrB_free(&v));
}

TEST_ON_BOTH(objects, a_constant_vector_of_the_largest_size_can_be_full) {
    GrB_Vector v = NULL;
    OK(GrB_Vector_new(&v, GrB_INT64, largest_size));
    OK(GrB_assign(v, NULL, NULL, 3, GrB_ALL, largest_size, NULL));
    OK(GrB_apply(v, NULL, NULL, GrB_AINV_INT64, v, NULL));
    GrB_Index count = 0;
    int64_t last = 0, sum = 0;
    OK(GrB_Vector_nvals(&count, v));
    OK(GrB_Vector_extractElement(&last, v, GrB_INDEX_MAX));
    OK(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_INT64, v, NULL));
    cr_expect_eq(count, largest_size);
    cr_expect_eq(last, -3);
    cr_expect_eq(sum, -3 * (int64_t)largest_size);
    OK(GrB_free(&v));
}

TEST_ON(cpu, objects, values_of_a_user_type_may_be_ignored) {
    GrB_Type text_type = NULL;
    GrB_Matrix A = NULL;
    GrB_Vector mask = NULL, w = literal_vector(GrB_INT32, "_ _");
    OK(GrB_Type_new(&text_type, 5));
    OK(GrB_Matrix_new(&A, text_type, 2, 2));
    OK(GrB_Vector_new(&mask, text_type, 2));
    OK(GrB_Matrix_setElement_UDT(A, "edge", 0, 1));
    OK(GrB_Matrix_setElement_UDT(A, "edge", 1, 1));
    OK(GrB_Vector_setElement_UDT(mask, "\0\0\0\0", 1));
    OK(GrB_mxv(w, mask, NULL, GxB_PLUS_SECOND_INT32, A, literal_vector(GrB_INT32, "3 4"), GrB_DESC_S));
    HOLDS(w, "_ 4");
    OK(GrB_apply(w, NULL, NULL, GrB_ROWINDEX_INT32, mask, 10, NULL));
    HOLDS(w, "_ 11");
    OK(GrB_free(&A));
    OK(GrB_free(&mask));
    OK(GrB_free(&text_type));
}
