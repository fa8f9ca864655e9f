// How masks, accumulators, replace and index lists decide what is written.
#include "api/both_devices.h"
#include "formats/user_types.h"

static GrB_Vector copied(const char *into, GrB_Vector mask, GrB_BinaryOp accum, const char *from,
                         GrB_Descriptor desc) {
    GrB_Vector w = integers(into);
    OK(GrB_apply(w, mask, accum, GrB_IDENTITY_INT32, integers(from), desc));
    return w;
}

// The oracle takes -0.0 for true, so no comparison with it covers this.
WORKS_ON_BOTH(writing, mask_values_are_cast_to_bool) {
    GrB_Vector mask = literal_vector(GrB_FP64, "0 nan -0.0 0.25 _");
    HOLDS(copied("1 1 1 1 1", mask, NULL, "9 9 9 9 9", NULL), "1 9 1 9 1");
    HOLDS(copied("1 1 1 1 1", mask, NULL, "9 9 9 9 9", GrB_DESC_C), "9 1 9 1 9");
    HOLDS(copied("1 1 1 1 1", mask, NULL, "9 9 9 9 9", GrB_DESC_S), "9 9 9 9 1");
    HOLDS(copied("1 1", literal_vector(GrB_FP32, "-0.0 -1"), NULL, "9 9", NULL), "1 9");
    HOLDS(copied("1 1", literal_vector(GrB_INT64, "4294967296 0"), NULL, "9 9", NULL), "9 1");
}

WORKS_ON_BOTH(writing, a_complemented_missing_mask_permits_nothing) {
    HOLDS(copied("1 _ 3", NULL, NULL, "9 9 9", GrB_DESC_C), "1 _ 3");
    HOLDS(copied("1 _ 3", NULL, NULL, "9 9 9", GrB_DESC_RC), "_ _ _");
}

WORKS_ON_BOTH(writing, permitted_positions_take_the_gaps_of_the_result) {
    HOLDS(copied("1 2 3", integers("1 1 _"), NULL, "9 _ _", NULL), "9 _ 3");
    HOLDS(copied("1 2 3", integers("1 1 _"), GrB_PLUS_INT32, "9 _ _", NULL), "10 2 3");
}

WORKS_ON_BOTH(writing, replace_comes_after_the_accumulator) {
    HOLDS(copied("1 2 _", NULL, GrB_PLUS_INT32, "9 _ 9", GrB_DESC_R), "10 2 9");
    HOLDS(copied("1 2 3", integers("1 1 _"), GrB_PLUS_INT32, "9 _ 9", GrB_DESC_R), "10 2 _");
}

WORKS_ON_BOTH(writing, replace_in_an_assignment_also_deletes_outside_the_indices) {
    GrB_Vector w = integers("1 2 3 4");
    GrB_Index indices[] = {0, 1};
    OK(GrB_assign(w, integers("1 _ 1 _"), NULL, integers("8 9"), indices, 2, GrB_DESC_R));
    HOLDS(w, "8 _ 3 _");
}

WORKS_ON_BOTH(writing, replace_in_a_subassignment_stays_inside_the_indices) {
    GrB_Vector w = integers("1 2 3 4");
    OK(GxB_subassign(w, integers("1 _"), NULL, integers("8 9"), LIST(0, 1), 2, GrB_DESC_R));
    HOLDS(w, "8 _ 3 4");
}

WORKS_ON_BOTH(writing, replace_in_a_row_or_column_stays_inside_it) {
    GrB_Matrix C = sparse("1 2 3; 4 5 6; 7 8 9");
    OK(GrB_assign(C, integers("1 _ _"), NULL, integers("10 20"), 1, LIST(0, 1), 2, GrB_DESC_R));
    HOLDS(C, "1 2 3; 10 _ _; 7 8 9");
    OK(GrB_assign(C, integers("_ 1 _"), NULL, integers("30 40"), LIST(0, 1), 2, 2, GrB_DESC_R));
    HOLDS(C, "1 2 _; 10 _ 40; 7 8 _");
}

WORKS_ON_BOTH(writing, extract_takes_repeated_indices) {
    GrB_Vector w = integers("_ _ _ _");
    OK(GrB_extract(w, NULL, NULL, integers("1 _ 3"), LIST(2, 0, 1, 2), 4, NULL));
    HOLDS(w, "3 1 _ 3");
    GrB_Matrix C = sparse("_ _ _; _ _ _");
    OK(GrB_extract(C, NULL, NULL, sparse("1 2; 3 _"), LIST(1, 1), 2, LIST(0, 1, 0), 3, NULL));
    HOLDS(C, "3 _ 3; 3 _ 3");
}

WORKS_ON_BOTH(writing, the_last_of_repeated_indices_wins) {
    GrB_Index indices[] = {1, 0, 1};
    GrB_Vector w = integers("1 2 3");
    OK(GrB_assign(w, NULL, GrB_PLUS_INT32, integers("10 20 30"), indices, 3, NULL));
    HOLDS(w, "21 32 3");
    OK(GrB_assign(w, NULL, GrB_PLUS_INT32, 100, indices, 3, NULL));
    HOLDS(w, "121 132 3");
    OK(GrB_assign(w, NULL, NULL, integers("10 20 _"), indices, 3, NULL));
    HOLDS(w, "20 _ 3");
}

WORKS_ON_BOTH(writing, inputs_act_as_copies) {
    GrB_Vector w = integers("1 0 _ 4");
    GrB_Index reversed[] = {3, 2, 1, 0};
    OK(GrB_assign(w, NULL, NULL, w, reversed, 4, NULL));
    HOLDS(w, "4 _ 0 1");
    OK(GrB_assign(w, w, NULL, w, reversed, 4, GrB_DESC_R));
    HOLDS(w, "1 _ _ 4");
    OK(GrB_mxv(w, w, GrB_PLUS_INT32, GrB_PLUS_TIMES_SEMIRING_INT32,
               literal_matrix(GrB_INT32, "_ _ _ 1; 1 _ _ _; _ _ _ _; 2 _ _ _"), w, NULL));
    HOLDS(w, "5 _ _ 6");
    OK(GrB_extract(w, w, NULL, w, reversed, 4, GrB_DESC_R));
    HOLDS(w, "6 _ _ 5");
    GrB_Matrix A = literal_matrix(GrB_INT32, "1 2; _ 4");
    OK(GrB_transpose(A, A, GrB_PLUS_INT32, A, NULL));
    HOLDS(A, "2 2; _ 8");
}

WORKS_ON_BOTH(writing, a_copy_does_not_follow_its_original) {
    GrB_Vector w = integers("_ _ _"), copy = NULL;
    OK(GrB_assign(w, NULL, NULL, 1, GrB_ALL, 3, NULL));
    OK(GrB_assign(w, NULL, GrB_PLUS_INT32, integers("1 2 3"), GrB_ALL, 3, NULL));
    OK(GrB_Vector_dup(&copy, w));
    OK(GrB_assign(w, integers("_ 1 _"), NULL, 9, GrB_ALL, 3, NULL));
    OK(GrB_Vector_setElement(copy, 7, 0));
    HOLDS(w, "2 9 4");
    HOLDS(copy, "7 3 4");
    OK(GrB_free(&copy));
}

WORKS_ON_BOTH(writing, all_ignores_its_count) {
    GrB_Vector w = integers("_ _ _");
    OK(GrB_assign(w, NULL, NULL, 5, GrB_ALL, 2, NULL));
    HOLDS(w, "5 5 5");
    OK(GrB_assign(w, NULL, NULL, integers("1 _ 3"), GrB_ALL, 0, NULL));
    HOLDS(w, "1 _ 3");
    GIVES(GrB_DIMENSION_MISMATCH, GrB_extract(integers("_ _"), NULL, NULL, w, GrB_ALL, 2, NULL));
    OK(GrB_extract(w, NULL, NULL, integers("4 5 _"), GrB_ALL, 2, NULL));
    HOLDS(w, "4 5 _");
}

WORKS_ON_BOTH(writing, an_empty_scalar_deletes) {
    GrB_Scalar nothing = literal_scalar(GrB_INT32, "_");
    GrB_Vector w = integers("1 2 3 4");
    OK(GrB_Vector_setElement(w, nothing, 0));
    OK(GrB_assign(w, NULL, NULL, nothing, ((GrB_Index[]){1, 3}), 2, NULL));
    HOLDS(w, "_ _ 3 _");
    OK(GrB_assign(w, NULL, GrB_PLUS_INT32, nothing, GrB_ALL, 4, NULL));
    HOLDS(w, "_ _ 3 _");
    OK(GrB_assign(w, NULL, NULL, nothing, GrB_ALL, 4, NULL));
    HOLDS(w, "_ _ _ _");
}

WORKS_ON_BOTH(writing, an_empty_scalar_is_no_operand) {
    GrB_Scalar nothing = literal_scalar(GrB_INT32, "_");
    GrB_Vector w = integers("1 _ 3");
    GIVES(GrB_EMPTY_OBJECT, GrB_apply(w, NULL, NULL, GrB_PLUS_INT32, w, nothing, NULL));
    GIVES(GrB_EMPTY_OBJECT, GrB_select(w, NULL, NULL, GrB_VALUEGT_INT32, w, nothing, NULL));
    OK(GrB_wait(w, GrB_MATERIALIZE));
    HOLDS(w, "1 _ 3");
}

TEST_ON_BOTH(writing, an_empty_reduction_gives_c_the_identity) {
    GrB_Vector nothing = integers("_ _");
    int32_t result = 5;
    OK(GrB_reduce(&result, GrB_MINUS_INT32, GrB_TIMES_MONOID_INT32, nothing, NULL));
    cr_expect_eq(result, 4);
    OK(GrB_reduce(&result, NULL, GrB_MIN_MONOID_INT32, nothing, NULL));
    cr_expect_eq(result, INT32_MAX);
}

WORKS_ON_BOTH(writing, an_empty_reduction_gives_objects_no_entry) {
    GrB_Scalar s = literal_scalar(GrB_INT32, "5");
    OK(GrB_reduce(s, GrB_MINUS_INT32, GrB_TIMES_MONOID_INT32, integers("_ _"), NULL));
    HOLDS(s, "5");
    OK(GrB_reduce(s, NULL, GrB_TIMES_MONOID_INT32, integers("_ _"), NULL));
    HOLDS(s, "_");
    GrB_Vector w = integers("7 7");
    OK(GrB_reduce(w, NULL, NULL, GrB_PLUS_MONOID_INT32, literal_matrix(GrB_INT32, "1 2; _ _"), NULL));
    HOLDS(w, "3 _");
}

// clang-format off
WITH_SOURCE(common_divisor, void common_divisor(int32_t *z, const int32_t *x, const int32_t *y) {
    int32_t a = *x, b = *y;
    while (b) {
        int32_t rest = a % b;
        a = b;
        b = rest;
    }
    *z = a;
})

// clang-format on

WORKS_ON_BOTH(writing, any_associative_operator_reduces) {
    GrB_BinaryOp gcd = NULL;
    OK(GxB_BinaryOp_new(&gcd, (GxB_binary_function)common_divisor, GrB_INT32, GrB_INT32, GrB_INT32,
                        "common_divisor", rig_is_on_opencl() ? common_divisor_source : NULL));
    GrB_Matrix A = literal_matrix(GrB_INT32, "12 18 30; _ _ _; _ 9 _");
    GrB_Vector w = integers("_ _ _");
    GrB_Scalar s = literal_scalar(GrB_INT32, "_");
    OK(GrB_reduce(w, NULL, NULL, gcd, A, NULL));
    HOLDS(w, "6 _ 9");
    OK(GrB_reduce(w, NULL, NULL, gcd, A, GrB_DESC_T0));
    HOLDS(w, "12 9 30");
    OK(GrB_reduce(s, NULL, gcd, A, NULL));
    HOLDS(s, "3");
    OK(GrB_free(&gcd));
    if (rig_is_on_opencl())
        return;
    OK(GrB_reduce(s, NULL, GrB_BXOR_INT32, w, NULL));
    HOLDS(s, "27");
    OK(GrB_reduce(s, NULL, GrB_FIRST_INT32, w, NULL));
    HOLDS(s, "12");
}
