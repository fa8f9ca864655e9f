// Each error has its code, has a message that names the function and the culprit, and changes nothing.
#include "api/wrong_calls.h"

TestSuite(errors, .init = set_up, .fini = tear_down);

Test(errors, the_output_keeps_the_message) {
    const char *message = NULL;
    GIVES(GrB_DIMENSION_MISMATCH, GrB_eWiseAdd(w, NULL, NULL, GrB_PLUS_INT32, u, long_vector, NULL));
    GIVES(GrB_DIMENSION_MISMATCH, GrB_transpose(C, NULL, NULL, wide, NULL));
    GIVES(GrB_DOMAIN_MISMATCH, GrB_reduce(s, NULL, GrB_PLUS_MONOID_INT32, user_vector, NULL));
    OK(GrB_error(&message, w));
    cr_expect(strstr(message, "GrB_Vector_eWiseAdd") && strstr(message, "777"), "%s", message);
    OK(GrB_error(&message, C));
    cr_expect(strstr(message, "GrB_transpose") && strstr(message, "555"), "%s", message);
    OK(GrB_error(&message, s));
    cr_expect(strstr(message, "GrB_Vector_reduce") && strstr(message, "INT32"), "%s", message);
    OK(GrB_error(&message, u));
    cr_expect_str_empty(message);
}

Test(errors, null_operands) {
    GrB_Semiring semiring = GrB_PLUS_TIMES_SEMIRING_INT32;
    REFUSED(GrB_NULL_POINTER, GrB_mxv(NULL, NULL, NULL, semiring, square, u, NULL), "");
    REFUSED(GrB_NULL_POINTER, GrB_mxv(w, NULL, NULL, NULL, square, u, NULL), "");
    REFUSED(GrB_NULL_POINTER, GrB_mxv(w, NULL, NULL, semiring, NULL, u, NULL), "");
    REFUSED(GrB_NULL_POINTER, GrB_vxm(w, NULL, NULL, semiring, NULL, square, NULL), "");
    REFUSED(GrB_NULL_POINTER, GrB_transpose(C, NULL, NULL, NULL, NULL), "");
    REFUSED(GrB_NULL_POINTER, GrB_Vector_eWiseAdd_Monoid(w, NULL, NULL, NULL, u, u, NULL), "");
    REFUSED(GrB_NULL_POINTER, GrB_Vector_eWiseMult_Semiring(w, NULL, NULL, NULL, u, u, NULL), "");
    REFUSED(GrB_NULL_POINTER, GrB_Matrix_eWiseMult_BinaryOp(C, NULL, NULL, GrB_LOR, C, NULL, NULL), "");
    REFUSED(GrB_NULL_POINTER, GrB_Vector_apply(w, NULL, NULL, NULL, u, NULL), "");
    REFUSED(GrB_NULL_POINTER, GrB_Vector_apply_BinaryOp1st_Scalar(w, NULL, NULL, GrB_LOR, NULL, u, NULL), "");
    REFUSED(GrB_NULL_POINTER, GrB_Matrix_reduce_Monoid(w, NULL, NULL, NULL, square, NULL), "");
    REFUSED(GrB_NULL_POINTER, GrB_Vector_reduce_INT32(NULL, NULL, GrB_PLUS_MONOID_INT32, u, NULL), "");
    REFUSED(GrB_NULL_POINTER, GrB_Vector_reduce_BinaryOp_Scalar(s, NULL, NULL, u, NULL), "");
    REFUSED(GrB_NULL_POINTER, GrB_Vector_assign(w, NULL, NULL, NULL, GrB_ALL, 3, NULL), "");
    REFUSED(GrB_NULL_POINTER, GrB_Vector_assign_INT32(w, NULL, NULL, 1, NULL, 2, NULL), "");
    REFUSED(GrB_NULL_POINTER, GrB_Vector_assign_UDT(user_vector, NULL, NULL, NULL, GrB_ALL, 3, NULL), "");
}

Test(errors, null_arguments_of_methods) {
    GrB_Vector made = NULL;
    GrB_Index count = 0;
    REFUSED(GrB_NULL_POINTER, GrB_Vector_new(NULL, GrB_INT32, 3), "");
    REFUSED(GrB_NULL_POINTER, GrB_Vector_new(&made, NULL, 3), "");
    REFUSED(GrB_NULL_POINTER, GrB_Vector_dup(&made, NULL), "");
    REFUSED(GrB_NULL_POINTER, GrB_Matrix_dup(NULL, C), "");
    REFUSED(GrB_NULL_POINTER, GrB_Matrix_clear(NULL), "");
    REFUSED(GrB_NULL_POINTER, GrB_Matrix_nrows(NULL, C), "");
    REFUSED(GrB_NULL_POINTER, GrB_Vector_size(&count, NULL), "");
    REFUSED(GrB_NULL_POINTER, GrB_Scalar_nvals(NULL, s), "");
    REFUSED(GrB_NULL_POINTER, GxB_Matrix_type(NULL, C), "");
    REFUSED(GrB_NULL_POINTER, GrB_Vector_wait(NULL, GrB_COMPLETE), "");
    REFUSED(GrB_NULL_POINTER, GrB_Vector_error(NULL, w), "");
    REFUSED(GrB_NULL_POINTER, GrB_Vector_setElement_INT32(NULL, 1, 0), "");
    REFUSED(GrB_NULL_POINTER, GrB_Vector_setElement_UDT(user_vector, NULL, 0), "");
    REFUSED(GrB_NULL_POINTER, GrB_Vector_setElement_Scalar(w, NULL, 0), "");
    REFUSED(GrB_NULL_POINTER, GrB_Vector_extractElement_INT32(NULL, w, 0), "");
    REFUSED(GrB_NULL_POINTER, GrB_Vector_extractTuples_INT32(NULL, NULL, NULL, w), "");
    REFUSED(GrB_NULL_POINTER, GrB_Vector_build_INT32(long_vector, NULL, values, 0, NULL), "");
    REFUSED(GrB_NULL_POINTER, GrB_Vector_build_INT32(long_vector, indices, NULL, 0, NULL), "");
    REFUSED(GrB_NULL_POINTER, GrB_Matrix_build_INT32(wide, indices, NULL, values, 2, NULL), "");
    REFUSED(GrB_NULL_POINTER, GxB_Vector_build_Scalar(long_vector, indices, NULL, 2), "");
    cr_expect_null(made);
}

Test(errors, null_parts_of_the_algebra) {
    GrB_UnaryOp unary = NULL;
    GrB_BinaryOp binary = NULL;
    GrB_IndexUnaryOp by_index = NULL;
    GrB_Monoid monoid = NULL;
    GrB_Semiring semiring = NULL;
    REFUSED(GrB_NULL_POINTER, GrB_Type_new(NULL, 4), "");
    REFUSED(GrB_NULL_POINTER, GrB_Descriptor_new(NULL), "");
    REFUSED(GrB_NULL_POINTER, GrB_UnaryOp_new(&unary, NULL, GrB_INT32, GrB_INT32), "");
    REFUSED(GrB_NULL_POINTER, GrB_BinaryOp_new(&binary, keep_first, user_type, user_type, NULL), "");
    REFUSED(GrB_NULL_POINTER, GrB_IndexUnaryOp_new(&by_index, NULL, GrB_BOOL, GrB_BOOL, GrB_BOOL), "");
    REFUSED(GrB_NULL_POINTER, GrB_Monoid_new_INT32(&monoid, NULL, 0), "");
    REFUSED(GrB_NULL_POINTER, GrB_Monoid_new_UDT(&monoid, user_op, NULL), "");
    REFUSED(GrB_NULL_POINTER, GrB_Semiring_new(&semiring, NULL, GrB_LOR), "");
    cr_expect(!unary && !binary && !by_index && !monoid && !semiring);
}

Test(errors, uninitialized_objects) {
    static max_align_t zeros[64];
    void *garbage = zeros;
    GrB_Index count = 0;
    REFUSED(GrB_UNINITIALIZED_OBJECT, GrB_Vector_nvals(&count, garbage), "");
    REFUSED(GrB_UNINITIALIZED_OBJECT, GrB_Vector_apply(w, garbage, NULL, GrB_LNOT, u, NULL), "");
    REFUSED(GrB_UNINITIALIZED_OBJECT, GrB_Vector_apply(w, NULL, garbage, GrB_LNOT, u, NULL), "");
    REFUSED(GrB_UNINITIALIZED_OBJECT, GrB_Vector_apply(w, NULL, NULL, garbage, u, NULL), "");
    REFUSED(GrB_UNINITIALIZED_OBJECT, GrB_Vector_apply(w, NULL, NULL, GrB_LNOT, garbage, NULL), "");
    REFUSED(GrB_UNINITIALIZED_OBJECT, GrB_Vector_apply(w, NULL, NULL, GrB_LNOT, u, garbage), "");
}

Test(errors, invalid_values) {
    GrB_Vector vector = NULL;
    GrB_Matrix matrix = NULL;
    GrB_Type type = NULL;
    GrB_Descriptor desc = NULL;
    const GrB_Index too_large = GrB_INDEX_MAX + 2, repeated[] = {444, 444};
    REFUSED(GrB_INVALID_VALUE, GrB_Vector_new(&vector, GrB_INT32, too_large), "1152921504606846977");
    REFUSED(GrB_INVALID_VALUE, GrB_Matrix_new(&matrix, GrB_INT32, 1, too_large), "1152921504606846977");
    REFUSED(GrB_INVALID_VALUE, GrB_Matrix_new(&matrix, GrB_INT32, too_large, 1), "1152921504606846977");
    REFUSED(GrB_INVALID_VALUE, GrB_Type_new(&type, 0), "");
    REFUSED(GrB_INVALID_VALUE, GrB_Vector_wait(w, (GrB_WaitMode)44), "44");
    REFUSED(GrB_INVALID_VALUE, GrB_Vector_build_INT32(long_vector, repeated, values, 2, NULL), "");
    cr_expect(!vector && !matrix && !type);
    OK(GrB_Descriptor_new(&desc));
    REFUSED(GrB_INVALID_VALUE, GrB_Descriptor_set(desc, GrB_OUTP, GrB_TRAN), "");
    REFUSED(GrB_INVALID_VALUE, GrB_Descriptor_set(desc, GrB_MASK, GrB_REPLACE), "");
    REFUSED(GrB_INVALID_VALUE, GrB_Descriptor_set(desc, GrB_INP1, GrB_COMP), "");
    REFUSED(GrB_INVALID_VALUE, GrB_Descriptor_set(desc, 44, GrB_DEFAULT), "44");
    OK(GrB_free(&desc));
}

Test(errors, single_indices_out_of_range) {
    int32_t x = 0;
    REFUSED(GrB_INVALID_INDEX, GrB_Vector_setElement_INT32(long_vector, 1, 888), "888", "777");
    REFUSED(GrB_INVALID_INDEX, GrB_Vector_setElement_INT32(w, 1, 3), "3");
    REFUSED(GrB_INVALID_INDEX, GrB_Vector_setElement_Scalar(w, nothing, 888), "888");
    REFUSED(GrB_INVALID_INDEX, GrB_Vector_removeElement(w, 888), "888");
    REFUSED(GrB_INVALID_INDEX, GrB_Vector_extractElement_INT32(&x, w, 888), "888");
    REFUSED(GrB_INVALID_INDEX, GrB_Matrix_setElement_INT32(C, 1, 2, 0), "2");
    REFUSED(GrB_INVALID_INDEX, GrB_Matrix_removeElement(C, 0, 888), "888");
    REFUSED(GrB_INVALID_INDEX, GrB_Matrix_extractElement_Scalar(s, wide, 0, 888), "888", "555");
    REFUSED(GrB_INVALID_INDEX, GrB_Vector_assign_INT32(w, NULL, NULL, 1, (GrB_Index[]){888}, 1, NULL), "888");
}

Test(errors, listed_indices_out_of_range) {
    const GrB_Index outside[] = {0, 888, 1};
    REFUSED(GrB_INDEX_OUT_OF_BOUNDS, GrB_Vector_assign(w, NULL, NULL, u, outside, 3, NULL), "888");
    REFUSED(GrB_INDEX_OUT_OF_BOUNDS, GrB_Vector_assign_INT32(w, NULL, NULL, 1, outside, 3, NULL), "888");
    REFUSED(GrB_INDEX_OUT_OF_BOUNDS, GrB_Vector_build_INT32(long_vector, outside, values, 2, NULL), "888",
            "777");
    REFUSED(GrB_INDEX_OUT_OF_BOUNDS, GxB_Matrix_build_Scalar(wide, indices, outside, s, 2), "888", "555");
}

Test(errors, dimensions_that_do_not_match) {
    GrB_Semiring semiring = GrB_PLUS_TIMES_SEMIRING_INT32;
    const GrB_Info code = GrB_DIMENSION_MISMATCH;
    REFUSED(code, GrB_mxv(w, NULL, NULL, semiring, wide, long_vector, NULL), "555", "777");
    REFUSED(code, GrB_mxv(w, NULL, NULL, semiring, wide, u, GrB_DESC_T0), "555");
    REFUSED(code, GrB_mxv(w, long_vector, NULL, semiring, square, u, NULL), "777");
    REFUSED(code, GrB_vxm(w, NULL, NULL, semiring, u, wide, NULL), "555");
    REFUSED(code, GrB_vxm(w, NULL, NULL, semiring, long_vector, wide, GrB_DESC_T1), "555", "777");
    REFUSED(code, GrB_transpose(C, NULL, NULL, wide, NULL), "555");
    REFUSED(code, GrB_transpose(C, NULL, NULL, C, NULL), "2", "3");
    REFUSED(code, GrB_Vector_eWiseAdd_BinaryOp(w, NULL, NULL, GrB_LOR, u, long_vector, NULL), "777");
    REFUSED(code, GrB_Vector_eWiseMult_BinaryOp(w, NULL, NULL, GrB_LOR, long_vector, u, NULL), "777");
    REFUSED(code, GrB_Matrix_eWiseMult_BinaryOp(C, NULL, NULL, GrB_LOR, C, C, GrB_DESC_T1), "2", "3");
    REFUSED(code, GrB_Vector_apply(w, NULL, NULL, GrB_LNOT, long_vector, NULL), "777");
    REFUSED(code, GrB_Matrix_apply(C, wide, NULL, GrB_LNOT, C, GrB_DESC_RC), "555");
    REFUSED(code, GrB_Matrix_apply_BinaryOp1st_INT32(C, NULL, NULL, GrB_LOR, 1, C, GrB_DESC_T1), "2", "3");
    REFUSED(code, GrB_Matrix_reduce_Monoid(w, NULL, NULL, GrB_LOR_MONOID_BOOL, wide, GrB_DESC_T0), "555");
    REFUSED(code, GrB_Vector_assign(w, NULL, NULL, long_vector, GrB_ALL, 777, NULL), "777");
    REFUSED(code, GrB_Vector_assign(w, NULL, NULL, long_vector, indices, 2, NULL), "777", "2");
    REFUSED(code, GrB_Vector_assign_INT32(w, long_vector, NULL, 1, GrB_ALL, 3, NULL), "777");
}

Test(errors, operands_that_cannot_be_cast) {
    GrB_Semiring semiring = GrB_PLUS_TIMES_SEMIRING_UINT16;
    const GrB_Info code = GrB_DOMAIN_MISMATCH;
    int32_t x = 0;
    REFUSED(code, GrB_mxv(w, NULL, NULL, semiring, user_matrix, u, NULL), "user", "UINT16");
    REFUSED(code, GrB_vxm(w, NULL, NULL, semiring, user_vector, square, NULL), "user", "UINT16");
    REFUSED(code, GrB_mxv(user_vector, NULL, NULL, semiring, square, u, NULL), "user", "UINT16");
    REFUSED(code, GrB_mxv(w, NULL, user_op, semiring, square, u, NULL), "user");
    REFUSED(code, GrB_mxv(w, user_vector, NULL, semiring, square, u, NULL), "user", "mask");
    REFUSED(code, GrB_transpose(user_matrix, NULL, NULL, square, NULL), "user", "FP32");
    REFUSED(code, GrB_Vector_eWiseAdd_BinaryOp(w, NULL, NULL, GrB_FIRST_INT8, u, user_vector, NULL), "user",
            "INT8");
    REFUSED(code, GrB_Vector_eWiseMult_BinaryOp(user_vector, NULL, NULL, user_op, u, u, NULL), "user",
            "FP32");
    REFUSED(code, GrB_Vector_apply(w, NULL, NULL, GrB_ABS_INT8, user_vector, NULL), "user", "INT8");
    REFUSED(code, GrB_Vector_apply(w, NULL, GxB_FIRSTI_INT32, GrB_ABS_INT8, u, NULL), "");
    REFUSED(code, GrB_Vector_reduce_INT32(&x, NULL, GrB_MIN_MONOID_INT8, user_vector, NULL), "user", "INT8");
    REFUSED(code, GrB_Matrix_reduce_BinaryOp(w, NULL, NULL, GrB_LT_FP32, square, NULL), "FP32");
    REFUSED(code, GrB_Vector_assign(w, NULL, NULL, user_vector, GrB_ALL, 3, NULL), "user", "INT32");
    REFUSED(code, GrB_Vector_assign_FP32(user_vector, NULL, NULL, 1, GrB_ALL, 3, NULL), "user", "FP32");
}

Test(errors, values_that_cannot_be_cast) {
    const GrB_Info code = GrB_DOMAIN_MISMATCH;
    char blob[16] = {0};
    GrB_Index count = 3;
    float reals[3] = {0};
    GrB_Monoid monoid = NULL;
    GrB_Semiring semiring = NULL;
    REFUSED(code, GrB_Vector_setElement_UDT(w, blob, 0), "INT32");
    REFUSED(code, GrB_Vector_setElement_FP32(user_vector, 1, 0), "user", "FP32");
    REFUSED(code, GrB_Vector_extractElement_UDT(blob, w, 0), "INT32");
    OK(GrB_Matrix_setElement_UDT(user_matrix, blob, 0, 0));
    REFUSED(code, GrB_Matrix_extractTuples_FP32(NULL, NULL, reals, &count, user_matrix), "user", "FP32");
    REFUSED(code, GrB_Vector_build_FP32(user_vector, indices, reals, 2, NULL), "user", "FP32");
    REFUSED(code, GrB_Vector_build_FP32(long_vector, indices, reals, 2, user_op), "user");
    REFUSED(code, GrB_Monoid_new_INT8(&monoid, GrB_PLUS_FP32, 0), "INT8", "FP32");
    REFUSED(code, GrB_Monoid_new_FP32(&monoid, GrB_LT_FP32, 0), "FP32");
    REFUSED(code, GrB_Monoid_new_INT32(&monoid, GxB_FIRSTI_INT32, 0), "");
    REFUSED(code, GrB_Semiring_new(&semiring, GrB_PLUS_MONOID_INT8, GrB_TIMES_FP32), "INT8", "FP32");
    cr_expect(!monoid && !semiring);
}

Test(errors, two_user_types_of_one_size_differ) {
    GrB_Type twin_type = NULL;
    GrB_Vector twin = NULL;
    OK(GrB_Type_new(&twin_type, 16));
    OK(GrB_Vector_new(&twin, twin_type, 3));
    REFUSED(GrB_DOMAIN_MISMATCH, GrB_Vector_assign(twin, NULL, NULL, user_vector, GrB_ALL, 3, NULL), "user");
    OK(GrB_free(&twin));
    OK(GrB_free(&twin_type));
}

Test(errors, user_types_go_by_their_names) {
    GrB_Type edge = NULL;
    GrB_Vector edges = NULL;
    GrB_Monoid monoid = NULL;
    GrB_Matrix imported = NULL;
    OK(GrB_set(user_type, "Point", GrB_NAME));
    OK(GxB_Type_new(&edge, 16, "Edge", "typedef struct { double ends[2]; } Edge;"));
    OK(GrB_Vector_new(&edges, edge, 3));
    GrB_Info code = GrB_DOMAIN_MISMATCH;
    REFUSED(code, GrB_Vector_assign(edges, NULL, NULL, user_vector, GrB_ALL, 3, NULL), "of Point", "to Edge");
    REFUSED(code, GrB_Vector_apply(w, NULL, NULL, GrB_AINV_INT32, edges, NULL), "Edge", "GrB_INT32");
    REFUSED(code, GrB_Monoid_new_INT32(&monoid, user_op, 0), "Point", "GrB_INT32");
    REFUSED(code,
            GrB_Matrix_import_INT32(&imported, edge, 2, 2, indices, indices, values, 2, 2, 2, GrB_COO_FORMAT),
            "Edge", "GrB_INT32");
    OK(GrB_free(&edges));
    OK(GrB_free(&edge));
}

Test(errors, build_needs_an_empty_output) {
    REFUSED(GrB_OUTPUT_NOT_EMPTY, GrB_Vector_build_INT32(w, indices, values, 2, NULL), "");
    REFUSED(GrB_OUTPUT_NOT_EMPTY, GrB_Matrix_build_INT32(C, indices, indices, values, 2, NULL), "");
    REFUSED(GrB_OUTPUT_NOT_EMPTY, GxB_Vector_build_Scalar(w, indices, s, 2), "");
}

Test(errors, arrays_too_short_for_the_tuples) {
    GrB_Index rows[8] = {0}, count = 8;
    REFUSED(GrB_INSUFFICIENT_SPACE, GrB_Matrix_extractTuples_FP64(rows, NULL, NULL, &count, square), "8",
            "9");
    cr_expect_arr_eq(rows, ((GrB_Index[8]){0}), sizeof rows);
}

Test(errors, empty_scalars_where_a_value_is_needed) {
    const GrB_Info code = GrB_EMPTY_OBJECT;
    REFUSED(code, GrB_Vector_apply_BinaryOp1st_Scalar(w, NULL, NULL, GrB_LOR, nothing, u, NULL), "");
    REFUSED(code, GrB_Matrix_apply_BinaryOp2nd_Scalar(C, NULL, NULL, GrB_LOR, C, nothing, NULL), "");
    REFUSED(code, GrB_Vector_apply_IndexOp_Scalar(w, NULL, NULL, GrB_TRIL, u, nothing, NULL), "");
    REFUSED(code, GxB_Vector_build_Scalar(long_vector, indices, nothing, 2), "");
}
