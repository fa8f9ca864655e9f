// The errors of the operations that multiply matrices, take or set parts, and change shapes.
#include "api/list.h"
#include "api/wrong_calls.h"

TestSuite(operation_errors, .init = set_up, .fini = tear_down);

#define SEMIRING GrB_PLUS_TIMES_SEMIRING_UINT16

Test(operation_errors, of_mxm) {
    REFUSED(GrB_NULL_POINTER, GrB_mxm(NULL, NULL, NULL, SEMIRING, C, square, NULL), "output");
    REFUSED(GrB_NULL_POINTER, GrB_mxm(C, NULL, NULL, NULL, C, square, NULL), "semiring");
    REFUSED(GrB_NULL_POINTER, GrB_mxm(C, NULL, NULL, SEMIRING, C, NULL, NULL), "second");
    REFUSED(GrB_UNINITIALIZED_OBJECT, GrB_mxm(C, NULL, NULL, SEMIRING, (void *)GrB_LOR, square, NULL),
            "first");
    REFUSED(GrB_DIMENSION_MISMATCH, GrB_mxm(C, NULL, NULL, SEMIRING, C, wide, NULL), "3 x 555", "2 x 3");
    REFUSED(GrB_DIMENSION_MISMATCH, GrB_mxm(C, NULL, NULL, SEMIRING, C, wide, GrB_DESC_T1), "555 x 3");
    REFUSED(GrB_DIMENSION_MISMATCH, GrB_mxm(C, wide, NULL, SEMIRING, C, square, GrB_DESC_R), "mask", "555");
    REFUSED(GrB_DOMAIN_MISMATCH, GrB_mxm(C, NULL, NULL, SEMIRING, C, user_matrix, NULL), "user", "UINT16");
    REFUSED(GrB_DOMAIN_MISMATCH, GrB_mxm(C, NULL, user_op, SEMIRING, C, square, NULL), "user", "INT32");
    REFUSED(GrB_DOMAIN_MISMATCH, GrB_mxm(square, user_matrix, NULL, SEMIRING, square, square, NULL), "mask");
}

Test(operation_errors, of_select) {
    GrB_IndexUnaryOp op = GrB_VALUEGT_INT8;
    REFUSED(GrB_NULL_POINTER, GrB_Vector_select_INT32(w, NULL, NULL, NULL, u, 0, NULL), "operator");
    REFUSED(GrB_NULL_POINTER, GrB_Matrix_select_INT32(C, NULL, NULL, op, NULL, 0, NULL), "input");
    REFUSED(GrB_NULL_POINTER, GrB_Matrix_select_Scalar(C, NULL, NULL, op, C, NULL, NULL), "scalar");
    REFUSED(GrB_UNINITIALIZED_OBJECT, GrB_Vector_select_INT32(w, NULL, NULL, (void *)GrB_LOR, u, 0, NULL),
            "");
    REFUSED(GrB_DIMENSION_MISMATCH, GrB_Vector_select_INT32(w, NULL, NULL, op, long_vector, 0, NULL), "777");
    REFUSED(GrB_DIMENSION_MISMATCH, GrB_Matrix_select_INT32(C, NULL, NULL, op, C, 0, GrB_DESC_T0), "3 x 2");
    REFUSED(GrB_DOMAIN_MISMATCH, GrB_Vector_select_INT32(user_vector, NULL, NULL, op, user_vector, 0, NULL),
            "user", "INT8");
    REFUSED(GrB_DOMAIN_MISMATCH, GrB_Vector_select_INT32(w, NULL, NULL, GrB_TRIL, user_vector, 0, NULL),
            "user", "INT32");
    REFUSED(GrB_DOMAIN_MISMATCH, GrB_Vector_select_UDT(w, NULL, NULL, op, u, values, NULL), "user", "INT8");
    REFUSED(GrB_EMPTY_OBJECT, GrB_Matrix_select_Scalar(C, NULL, NULL, op, C, nothing, GrB_DESC_RC), "empty");
}

Test(operation_errors, of_extract) {
    const GrB_Index *all = GrB_ALL, outside[] = {0, 888, 1};
    REFUSED(GrB_NULL_POINTER, GrB_Vector_extract(w, NULL, NULL, u, NULL, 3, NULL), "indices");
    REFUSED(GrB_NULL_POINTER, GrB_Matrix_extract(C, NULL, NULL, C, all, 2, NULL, 3, NULL), "indices");
    REFUSED(GrB_NULL_POINTER, GrB_Col_extract(w, NULL, NULL, NULL, all, 3, 0, NULL), "input");
    REFUSED(GrB_UNINITIALIZED_OBJECT, GrB_Vector_extract(w, NULL, NULL, (void *)C, all, 3, NULL), "input");
    GrB_Info code = GrB_DIMENSION_MISMATCH;
    REFUSED(code, GrB_Vector_extract(w, NULL, NULL, long_vector, all, 3, NULL), "pick 777", "size 3");
    REFUSED(code, GrB_Vector_extract(w, long_vector, NULL, u, all, 3, NULL), "mask", "777");
    REFUSED(code, GrB_Matrix_extract(C, NULL, NULL, wide, indices, 2, all, 3, NULL), "2 x 555", "2 x 3");
    REFUSED(code, GrB_Matrix_extract(C, NULL, NULL, wide, all, 2, all, 3, GrB_DESC_T0), "555 x 3", "2 x 3");
    REFUSED(code, GrB_Col_extract(w, NULL, NULL, wide, all, 3, 0, GrB_DESC_T0), "pick 555", "size 3");
    REFUSED(code, GrB_Col_extract(w, NULL, NULL, wide, indices, 2, 0, NULL), "pick 2", "size 3");
    REFUSED(GrB_INVALID_INDEX, GrB_Col_extract(w, NULL, NULL, wide, all, 3, 888, NULL), "888", "555");
    REFUSED(GrB_INVALID_INDEX, GrB_Col_extract(w, NULL, NULL, wide, LIST(0, 1, 2), 3, 44, GrB_DESC_T0), "44");
    code = GrB_INDEX_OUT_OF_BOUNDS;
    REFUSED(code, GrB_Vector_extract(w, NULL, NULL, long_vector, outside, 3, NULL), "888", "777");
    REFUSED(code, GrB_Matrix_extract(C, NULL, NULL, wide, indices, 2, outside, 3, NULL), "888", "555");
    REFUSED(code, GrB_Matrix_extract(C, NULL, NULL, wide, outside, 2, all, 3, GrB_DESC_RCT0), "888", "555");
    REFUSED(code, GrB_Col_extract(w, NULL, NULL, wide, outside, 3, 0, NULL), "888");
    REFUSED(GrB_DOMAIN_MISMATCH, GrB_Vector_extract(w, NULL, NULL, user_vector, all, 3, NULL), "user",
            "INT32");
    REFUSED(GrB_DOMAIN_MISMATCH, GrB_Col_extract(w, NULL, NULL, user_matrix, all, 3, 0, NULL), "user",
            "INT32");
}

// What is wrong in assign is wrong in subassign too, except for the shape of the mask.
// clang-format off
#define ERRORS_OF_ASSIGNING(P, verb) \
    const GrB_Index *all = GrB_ALL, outside[] = {0, 888, 1}; \
    GrB_Info code = GrB_NULL_POINTER; \
    REFUSED(code, P##_Matrix_##verb(C, NULL, NULL, NULL, all, 2, all, 3, NULL), "input"); \
    REFUSED(code, P##_Matrix_##verb##_INT32(C, NULL, NULL, 1, NULL, 2, all, 3, NULL), "indices"); \
    REFUSED(code, P##_Matrix_##verb##_Scalar(C, NULL, NULL, NULL, all, 2, all, 3, NULL), "scalar"); \
    REFUSED(code, P##_Row_##verb(C, NULL, NULL, u, 0, NULL, 3, NULL), "indices"); \
    REFUSED(code, P##_Col_##verb(NULL, NULL, NULL, u, all, 2, 0, NULL), "output"); \
    REFUSED(GrB_UNINITIALIZED_OBJECT, P##_Row_##verb(C, (void *)C, NULL, u, 0, all, 3, NULL), "mask"); \
    code = GrB_DIMENSION_MISMATCH; \
    REFUSED(code, P##_Vector_##verb(w, NULL, NULL, long_vector, indices, 2, NULL), "777", "2"); \
    REFUSED(code, P##_Matrix_##verb(C, NULL, NULL, wide, all, 2, indices, 2, NULL), "3 x 555", "2 x 2"); \
    REFUSED(code, P##_Matrix_##verb(C, NULL, NULL, C, all, 2, all, 3, GrB_DESC_T0), "3 x 2", "2 x 3"); \
    REFUSED(code, P##_Matrix_##verb##_INT32(C, wide, NULL, 1, all, 2, all, 3, NULL), "mask", "3 x 555"); \
    REFUSED(code, P##_Row_##verb(C, NULL, NULL, long_vector, 0, all, 3, NULL), "777", "3"); \
    REFUSED(code, P##_Row_##verb(C, long_vector, NULL, u, 0, all, 3, NULL), "mask", "777", "3"); \
    REFUSED(code, P##_Col_##verb(C, NULL, NULL, long_vector, all, 2, 0, NULL), "777", "2"); \
    REFUSED(code, P##_Col_##verb(wide, long_vector, NULL, u, all, 3, 0, NULL), "mask", "777", "3"); \
    code = GrB_INVALID_INDEX; \
    REFUSED(code, P##_Row_##verb(C, NULL, NULL, u, 888, all, 3, NULL), "888", "2"); \
    REFUSED(code, P##_Col_##verb(wide, NULL, NULL, u, all, 3, 888, NULL), "888", "555"); \
    REFUSED(code, P##_Matrix_##verb##_INT32(C, NULL, NULL, 1, indices, 1, outside + 1, 1, NULL), "888"); \
    code = GrB_INDEX_OUT_OF_BOUNDS; \
    REFUSED(code, P##_Vector_##verb(w, u, NULL, u, outside, 3, GrB_DESC_R), "888", "3"); \
    REFUSED(code, P##_Matrix_##verb(C, NULL, NULL, C, outside, 2, all, 3, NULL), "888", "2"); \
    REFUSED(code, P##_Matrix_##verb##_Scalar(C, NULL, NULL, nothing, all, 2, outside, 3, NULL), "888", "3"); \
    REFUSED(code, P##_Row_##verb(C, u, NULL, u, 0, outside, 3, GrB_DESC_R), "888", "3"); \
    REFUSED(code, P##_Col_##verb(C, NULL, NULL, u, outside, 3, 0, NULL), "888", "2"); \
    code = GrB_DOMAIN_MISMATCH; \
    REFUSED(code, P##_Matrix_##verb(square, NULL, NULL, user_matrix, all, 3, all, 3, NULL), "user", "FP32"); \
    REFUSED(code, P##_Matrix_##verb##_UDT(C, NULL, NULL, values, all, 2, all, 3, NULL), "user", "INT32"); \
    REFUSED(code, P##_Row_##verb(C, NULL, NULL, user_vector, 0, all, 3, NULL), "user", "INT32"); \
    REFUSED(code, P##_Row_##verb(C, user_vector, NULL, u, 0, all, 3, NULL), "user", "mask"); \
    REFUSED(code, P##_Row_##verb(C, NULL, user_op, u, 0, all, 3, NULL), "user", "accumulator")
// clang-format on

Test(operation_errors, of_assign) {
    ERRORS_OF_ASSIGNING(GrB, assign);
    REFUSED(GrB_DIMENSION_MISMATCH, GrB_Vector_assign_INT32(long_vector, u, NULL, 1, LIST(0, 1, 2), 3, NULL),
            "mask", "777");
}

Test(operation_errors, of_subassign) {
    ERRORS_OF_ASSIGNING(GxB, subassign);
    code = GrB_DIMENSION_MISMATCH;
    REFUSED(code, GxB_Vector_subassign_INT32(w, w, NULL, 1, indices, 2, NULL), "mask", "3", "2");
    REFUSED(code, GxB_Matrix_subassign_INT32(C, C, NULL, 1, all, 2, indices, 2, NULL), "2 x 3", "2 x 2");
}

Test(operation_errors, of_ranges) {
    GrB_Info code = GrB_INDEX_OUT_OF_BOUNDS;
    REFUSED(code, GrB_Vector_extract(w, NULL, NULL, long_vector, LIST(776, 778), GxB_RANGE, NULL), "778",
            "777");
    REFUSED(code, GrB_Vector_extract(w, NULL, NULL, long_vector, LIST(0, 900, 444), GxB_STRIDE, NULL), "888",
            "777");
    REFUSED(code, GrB_Vector_assign_INT32(w, NULL, NULL, 1, LIST(888, 0, 1), GxB_BACKWARDS, NULL), "888");
    REFUSED(code,
            GrB_Vector_assign_INT32(w, NULL, NULL, 1, LIST(1, UINT64_MAX, UINT64_MAX - 1), GxB_STRIDE, NULL),
            "18446744073709551615");
    REFUSED(GrB_DIMENSION_MISMATCH,
            GrB_Vector_extract(w, NULL, NULL, long_vector, LIST(1, 444), GxB_RANGE, NULL), "444", "3");
    REFUSED(GrB_DIMENSION_MISMATCH, GrB_Vector_assign(w, NULL, NULL, u, LIST(2, 0), GxB_RANGE, NULL), "0",
            "3");
    REFUSED(GrB_INVALID_VALUE,
            GrB_Vector_assign_INT32(w, NULL, NULL, 1, LIST(0, UINT64_MAX), GxB_RANGE, NULL), "2^60");
    REFUSED(GrB_NULL_POINTER, GrB_Vector_extract(w, NULL, NULL, u, NULL, GxB_RANGE, NULL), "indices");
}

Test(operation_errors, of_kronecker) {
    REFUSED(GrB_NULL_POINTER, GrB_Matrix_kronecker_Monoid(C, NULL, NULL, NULL, C, C, NULL), "operator");
    REFUSED(GrB_NULL_POINTER, GrB_Matrix_kronecker_Semiring(C, NULL, NULL, SEMIRING, NULL, C, NULL), "first");
    REFUSED(GrB_DOMAIN_MISMATCH, GrB_Matrix_kronecker_Semiring(C, NULL, NULL, SEMIRING, C, user_matrix, NULL),
            "user", "UINT16");
    const GrB_Info code = GrB_DIMENSION_MISMATCH;
    REFUSED(code, GrB_Matrix_kronecker_BinaryOp(C, NULL, NULL, GrB_LOR, C, wide, NULL), "6 x 1665", "2 x 3");
    REFUSED(code, GrB_Matrix_kronecker_BinaryOp(C, NULL, NULL, GrB_LOR, C, wide, GrB_DESC_T1), "1110 x 9");
    OK(GrB_Matrix_resize(wide, 1ULL << 32, 1));
    REFUSED(code, GrB_Matrix_kronecker_BinaryOp(C, NULL, NULL, GrB_LOR, wide, wide, NULL), "4294967296");
}

Test(operation_errors, of_diag_and_resize) {
    GrB_Matrix made = NULL;
    REFUSED(GrB_NULL_POINTER, GrB_Matrix_diag(NULL, u, 0), "");
    REFUSED(GrB_NULL_POINTER, GrB_Matrix_diag(&made, NULL, 0), "vector");
    REFUSED(GrB_UNINITIALIZED_OBJECT, GrB_Matrix_diag(&made, (void *)C, 0), "vector");
    REFUSED(GrB_INVALID_VALUE, GrB_Matrix_diag(&made, u, 1LL << 60), "1152921504606846979");
    REFUSED(GrB_INVALID_VALUE, GrB_Matrix_diag(&made, u, INT64_MIN), "9223372036854775811");
    cr_expect_null(made);
    REFUSED(GrB_NULL_POINTER, GrB_Matrix_resize(NULL, 1, 1), "");
    REFUSED(GrB_UNINITIALIZED_OBJECT, GrB_Vector_resize((void *)C, 1), "");
    REFUSED(GrB_INVALID_VALUE, GrB_Vector_resize(w, GrB_INDEX_MAX + 2), "1152921504606846977");
    REFUSED(GrB_INVALID_VALUE, GrB_Matrix_resize(C, GrB_INDEX_MAX + 2, 1), "1152921504606846977");
    OK(gn_matrix_view_part(&made, C, GN_PART_LOWER));
    REFUSED(GrB_INVALID_VALUE, GrB_Matrix_resize(made, 1, 1), "");
    OK(GrB_free(&made));
}

Test(operation_errors, of_union) {
    GrB_BinaryOp op = GrB_PLUS_INT8;
    GrB_Scalar user_scalar = NULL;
    OK(GrB_Scalar_new(&user_scalar, user_type));
    OK(GrB_Scalar_setElement_UDT(user_scalar, (char[16]){0}));
    REFUSED(GrB_NULL_POINTER, GxB_Vector_eWiseUnion(w, NULL, NULL, NULL, u, s, u, s, NULL), "operator");
    REFUSED(GrB_NULL_POINTER, GxB_Vector_eWiseUnion(w, NULL, NULL, op, u, NULL, u, s, NULL), "");
    REFUSED(GrB_UNINITIALIZED_OBJECT, GxB_Matrix_eWiseUnion(C, NULL, NULL, op, C, s, C, (void *)u, NULL), "");
    REFUSED(GrB_EMPTY_OBJECT, GxB_Vector_eWiseUnion(w, NULL, NULL, op, u, nothing, u, s, NULL), "empty");
    REFUSED(GrB_EMPTY_OBJECT, GxB_Matrix_eWiseUnion(C, NULL, NULL, op, C, s, C, nothing, NULL), "empty");
    REFUSED(GrB_DIMENSION_MISMATCH, GxB_Vector_eWiseUnion(w, NULL, NULL, op, u, s, long_vector, s, NULL),
            "777");
    REFUSED(GrB_DIMENSION_MISMATCH, GxB_Matrix_eWiseUnion(C, NULL, NULL, op, wide, s, C, s, NULL), "3 x 555");
    REFUSED(GrB_DOMAIN_MISMATCH, GxB_Vector_eWiseUnion(w, NULL, NULL, op, user_vector, s, u, s, NULL), "user",
            "INT8");
    REFUSED(GrB_DOMAIN_MISMATCH, GxB_Vector_eWiseUnion(w, NULL, NULL, op, u, s, u, user_scalar, NULL), "beta",
            "INT8");
    OK(GrB_free(&user_scalar));
}
