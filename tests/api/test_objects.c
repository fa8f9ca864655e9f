// Building and reading objects, and their smallest and largest sizes.
#include "support/literals.h"

TestSuite(objects, .init = literals_start_on_cpu, .fini = literals_stop);

static const GrB_Index largest_size = GrB_INDEX_MAX + 1;

static GrB_Vector built_with(GrB_BinaryOp dup) {
    GrB_Vector v = literal_vector(GrB_INT32, "_ _ _");
    const GrB_Index indices[] = {2, 0, 2, 2};
    const int32_t values[] = {10, 5, 3, 1};
    OK(GrB_Vector_build(v, indices, values, 4, dup));
    return v;
}

Test(objects, build_folds_repeats_in_the_order_given) {
    HOLDS(built_with(GrB_FIRST_INT32), "5 _ 10");
    HOLDS(built_with(GrB_SECOND_INT32), "5 _ 1");
    HOLDS(built_with(GrB_MINUS_INT32), "5 _ 6");
}

Test(objects, a_failed_build_leaves_the_object_valid_and_empty) {
    GrB_Vector v = literal_vector(GrB_INT32, "_ _ _");
    GrB_Matrix A = literal_matrix(GrB_INT32, "_ _; _ _");
    const GrB_Index repeated[] = {1, 1}, outside[] = {1, 3}, fine[] = {0, 1};
    const int32_t values[] = {4, 5};
    GIVES(GrB_INVALID_VALUE, GrB_Vector_build(v, repeated, values, 2, NULL));
    GIVES(GrB_INDEX_OUT_OF_BOUNDS, GrB_Vector_build(v, outside, values, 2, GrB_PLUS_INT32));
    GIVES(GrB_INVALID_VALUE, GrB_Matrix_build(A, repeated, repeated, values, 2, NULL));
    GIVES(GrB_INDEX_OUT_OF_BOUNDS, GrB_Matrix_build(A, outside, fine, values, 2, NULL));
    GIVES(GrB_INDEX_OUT_OF_BOUNDS, GrB_Matrix_build(A, fine, outside, values, 2, NULL));
    HOLDS(v, "_ _ _");
    HOLDS(A, "_ _; _ _");
    OK(GrB_Vector_build(v, fine, values, 2, NULL));
    OK(GrB_Matrix_build(A, repeated, fine, values, 2, NULL));
    HOLDS(v, "4 5 _");
    HOLDS(A, "_ _; 4 5");
}

Test(objects, a_failed_build_on_opencl_is_reported_too) {
    OK(gn_device_select("opencl"));
    GrB_Matrix A = literal_matrix(GrB_INT32, "_ _; _ _");
    const GrB_Index repeated[] = {1, 1}, fine[] = {0, 1}, wrapping[] = {0, (1ULL << 32) + 1};
    const int32_t values[] = {4, 5};
    GIVES(GrB_INVALID_VALUE, GrB_Matrix_build(A, repeated, repeated, values, 2, NULL));
    GIVES(GrB_INDEX_OUT_OF_BOUNDS, GrB_Matrix_build(A, fine, wrapping, values, 2, NULL));
    GIVES(GrB_INDEX_OUT_OF_BOUNDS, GrB_Matrix_build(A, wrapping, fine, values, 2, NULL));
    HOLDS(A, "_ _; _ _");
}

Test(objects, extract_tuples_skips_null_arrays) {
    GrB_Matrix A = literal_matrix(GrB_INT32, "_ 7; 8 _");
    GrB_Index rows[3] = {9, 9, 9}, columns[3] = {9, 9, 9}, count = 3;
    int32_t values[3] = {9, 9, 9};
    OK(GrB_Matrix_extractTuples_INT32(rows, NULL, NULL, &count, A));
    cr_expect_eq(count, 2);
    OK(GrB_Matrix_extractTuples_INT32(NULL, columns, NULL, &count, A));
    OK(GrB_Matrix_extractTuples_INT32(NULL, NULL, values, &count, A));
    cr_expect_arr_eq(rows, ((GrB_Index[]){0, 1, 9}), sizeof rows);
    cr_expect_arr_eq(columns, ((GrB_Index[]){1, 0, 9}), sizeof columns);
    cr_expect_arr_eq(values, ((int32_t[]){7, 8, 9}), sizeof values);
}

Test(objects, a_gap_leaves_a_c_variable_alone_and_empties_a_scalar) {
    GrB_Vector v = literal_vector(GrB_INT32, "_ 7");
    GrB_Scalar s = literal_scalar(GrB_INT32, "5");
    int32_t x = 5;
    GIVES(GrB_NO_VALUE, GrB_Vector_extractElement(&x, v, 0));
    GIVES(GrB_SUCCESS, GrB_Vector_extractElement(s, v, 0));
    GIVES(GrB_NO_VALUE, GrB_Scalar_extractElement(&x, s));
    cr_expect_eq(x, 5);
}

Test(objects, sizes_and_types_are_reported) {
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

Test(objects, a_dimension_may_be_zero) {
    GrB_Matrix A = NULL;
    OK(GrB_Matrix_new(&A, GrB_INT32, 2, 0));
    GrB_Vector w = literal_vector(GrB_INT32, "1 2"), none = literal_vector(GrB_INT32, "");
    OK(GrB_vxm(none, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, w, A, NULL));
    OK(GrB_mxv(w, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, A, none, NULL));
    HOLDS(none, "");
    HOLDS(w, "_ _");
    OK(GrB_free(&A));
}

Test(objects, the_largest_index_is_usable) {
    GrB_Vector v = NULL;
    OK(GrB_Vector_new(&v, GrB_INT32, largest_size));
    OK(GrB_Vector_setElement(v, 7, GrB_INDEX_MAX));
    OK(GrB_eWiseAdd(v, NULL, NULL, GrB_PLUS_INT32, v, v, NULL));
    GrB_Index index = 0, count = 1;
    int32_t value = 0;
    OK(GrB_Vector_extractTuples(&index, &value, &count, v));
    cr_expect(count == 1 && index == GrB_INDEX_MAX && value == 14);
    OK(GrB_free(&v));
}

Test(objects, a_constant_vector_of_the_largest_size_can_be_full) {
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

Test(objects, values_of_a_user_type_may_be_ignored) {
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
