// What operators and casts do where C leaves it undefined, or where implementations differ.
// Each type and operator is a kernel to compile, so further cases of a rule run only on the CPU.
#include "api/both_devices.h"

static GrB_Vector blank_like(GrB_Type type, GrB_Vector u) {
    static const char gaps[] = "_ _ _ _ _ _ _ _ _ _ _ _";
    GrB_Index size = 0;
    OK(GrB_Vector_size(&size, u));
    return literal_vector(type, gaps + sizeof gaps - 2 * size);
}

static GrB_Vector cast(GrB_Type to, GrB_Type from, const char *text) {
    GrB_Vector u = literal_vector(from, text), w = blank_like(to, u);
    GrB_Index size = 0;
    OK(GrB_Vector_size(&size, u));
    OK(GrB_Vector_assign(w, NULL, NULL, u, GrB_ALL, size, NULL));
    return w;
}

static GrB_Vector applied(GrB_UnaryOp op, GrB_Type type, const char *text) {
    GrB_Vector u = literal_vector(type, text);
    OK(GrB_Vector_apply(u, NULL, NULL, op, u, NULL));
    return u;
}

static GrB_Vector combined(GrB_BinaryOp op, GrB_Type type, const char *left, const char *right) {
    GrB_Vector u = literal_vector(type, left), v = literal_vector(type, right);
    OK(GrB_Vector_eWiseAdd_BinaryOp(u, NULL, NULL, op, u, v, NULL));
    return u;
}

WORKS_ON_BOTH(values, float_to_integer_truncates_and_saturates) {
    HOLDS(cast(GrB_INT8, GrB_FP64, "2.7 -2.7 300 -300 inf -inf nan"), "2 -2 127 -128 127 -128 0");
    if (rig_is_on_opencl())
        return;
    HOLDS(cast(GrB_UINT8, GrB_FP32, "2.7 -2.7 300 nan"), "2 0 255 0");
    HOLDS(cast(GrB_INT32, GrB_FP32, "3e9 -3e9 nan"), "2147483647 -2147483648 0");
}

WORKS_ON_BOTH(values, narrowing_wraps) {
    HOLDS(cast(GrB_INT8, GrB_INT32, "300 -129 128"), "44 127 -128");
    if (rig_is_on_opencl())
        return;
    HOLDS(cast(GrB_UINT16, GrB_INT8, "-1"), "65535");
}

WORKS_ON_BOTH(values, only_zero_casts_to_false) {
    HOLDS(cast(GrB_BOOL, GrB_FP64, "0.5 nan -0.0 0"), "1 1 0 0");
    if (rig_is_on_opencl())
        return;
    HOLDS(cast(GrB_BOOL, GrB_INT32, "256 0 -1"), "1 0 1");
}

WORKS_ON_BOTH(values, integer_division_never_traps) {
    HOLDS(combined(GrB_DIV_INT32, GrB_INT32, "7 -7 0 -2147483648 -7", "0 0 0 -1 2"),
          "2147483647 -2147483648 0 -2147483648 -3");
    if (rig_is_on_opencl())
        return;
    HOLDS(combined(GrB_DIV_UINT8, GrB_UINT8, "7 0", "0 0"), "255 0");
    HOLDS(applied(GrB_MINV_INT8, GrB_INT8, "0 1 -1 2"), "127 1 -1 0");
}

WORKS_ON_BOTH(values, overflow_wraps) {
    HOLDS(combined(GrB_PLUS_INT32, GrB_INT32, "2147483647 1", "1 2"), "-2147483648 3");
    HOLDS(applied(GrB_ABS_INT8, GrB_INT8, "-128 -5"), "-128 5");
    if (rig_is_on_opencl())
        return;
    HOLDS(applied(GrB_AINV_UINT8, GrB_UINT8, "1 0"), "255 0");
}

WORKS_ON_BOTH(values, min_and_max_ignore_nan) {
    HOLDS(combined(GrB_MIN_FP64, GrB_FP64, "nan 1 nan", "2 nan nan"), "2 1 nan");
    double least = 0;
    OK(GrB_reduce(&least, NULL, GrB_MIN_MONOID_FP64, literal_vector(GrB_FP64, "nan 3 nan 2"), NULL));
    cr_expect_eq(least, 2);
    OK(GrB_reduce(&least, NULL, GrB_MIN_MONOID_FP64, literal_vector(GrB_FP64, "nan _ nan"), NULL));
    cr_expect(isnan(least));
    if (rig_is_on_opencl())
        return;
    HOLDS(combined(GrB_MAX_FP32, GrB_FP32, "nan 1 nan", "2 nan nan"), "2 1 nan");
}

WORKS_ON_BOTH(values, boolean_arithmetic_is_logic) {
    HOLDS(combined(GrB_MINUS_BOOL, GrB_BOOL, "0 0 1 1", "0 1 0 1"), "0 1 1 0");
    if (rig_is_on_opencl())
        return;
    HOLDS(combined(GrB_PLUS_BOOL, GrB_BOOL, "0 0 1 1", "0 1 0 1"), "0 1 1 1");
    HOLDS(combined(GrB_DIV_BOOL, GrB_BOOL, "0 0 1 1", "0 1 0 1"), "0 0 1 1");
    HOLDS(applied(GrB_AINV_BOOL, GrB_BOOL, "0 1"), "0 1");
}

WORKS_ON_BOTH(values, zeros_stay_stored) {
    HOLDS(combined(GrB_PLUS_INT32, GrB_INT32, "1 0 _", "-1 _ _"), "0 0 _");
}

WORKS_ON_BOTH(values, one_sided_entries_of_an_addition_are_cast_but_not_combined) {
    HOLDS(combined(GrB_MINUS_FP64, GrB_FP64, "5 _ 5", "_ 3 3"), "5 3 2");
    HOLDS(combined(GrB_LT_FP64, GrB_FP64, "5 _ 5", "_ 3 3"), "1 1 0");
    if (rig_is_on_opencl())
        return;
    HOLDS(combined(GrB_PLUS_INT32, GrB_FP64, "1.5 _ 1.5", "_ 2.5 2.5"), "1 2 3");
}

WORKS_ON_BOTH(values, one_sided_entries_skip_the_accumulator_and_its_cast) {
    GrB_Vector w = literal_vector(GrB_FP64, "1.5 _ 1.5"), u = literal_vector(GrB_FP64, "_ 2.5 2.5");
    OK(GrB_apply(w, NULL, GrB_PLUS_INT32, GrB_IDENTITY_FP64, u, NULL));
    HOLDS(w, "1.5 2.5 3");
}

WORKS_ON_BOTH(values, diagindex_subtracts_its_offset) {
    GrB_Matrix A = literal_matrix(GrB_INT32, "_ _ 7; 7 _ _");
    OK(GrB_apply(A, NULL, NULL, GrB_DIAGINDEX_INT32, A, 10, NULL));
    HOLDS(A, "_ _ -8; -11 _ _");
}

WORKS_ON_BOTH(values, a_vector_is_a_column_to_index_operators) {
    GrB_Vector u = literal_vector(GrB_INT32, "7 _ 7"), w = literal_vector(GrB_INT32, "_ _ _");
    OK(GrB_apply(w, NULL, NULL, GrB_DIAGINDEX_INT32, u, 1, NULL));
    HOLDS(w, "-1 _ -3");
    if (rig_is_on_opencl())
        return;
    OK(GrB_apply(w, NULL, NULL, GrB_ROWINDEX_INT32, u, 1, NULL));
    HOLDS(w, "1 _ 3");
    OK(GrB_apply(w, NULL, NULL, GrB_COLINDEX_INT32, u, 1, NULL));
    HOLDS(w, "1 _ 1");
}

TEST_ON(cpu, values, index_operators_compare_in_their_own_type) {
    GrB_Vector u = literal_vector(GrB_INT32, "1 2 3");
    OK(GrB_apply(u, NULL, NULL, GrB_VALUEGT_FP64, u, 1.5, NULL));
    HOLDS(u, "0 1 1");
    GrB_Vector v = literal_vector(GrB_FP64, "1.5 2.5");
    OK(GrB_apply(v, NULL, NULL, GrB_VALUEEQ_INT32, v, 1, NULL));
    HOLDS(v, "1 0");
}

WORKS_ON_BOTH(values, select_compares_in_the_operators_type_and_keeps_the_original) {
    GrB_Vector u = integers("1 2 3");
    OK(GrB_select(u, NULL, NULL, GrB_VALUEGT_FP64, u, 1.5, NULL));
    HOLDS(u, "_ 2 3");
    GrB_Vector v = literal_vector(GrB_FP64, "1.5 2.5 1");
    OK(GrB_select(v, NULL, NULL, GrB_VALUEEQ_INT32, v, 1, NULL));
    HOLDS(v, "1.5 _ 1");
}

WORKS_ON_BOTH(values, products_keep_the_order_of_their_operands) {
    GrB_Matrix A = literal_matrix(GrB_INT32, "_ 5; _ _");
    GrB_Vector u = literal_vector(GrB_INT32, "7 9"), w = literal_vector(GrB_INT32, "_ _");
    OK(GrB_mxv(w, NULL, NULL, GrB_MIN_FIRST_SEMIRING_INT32, A, u, NULL));
    HOLDS(w, "5 _");
    OK(GrB_vxm(w, NULL, NULL, GrB_MIN_FIRST_SEMIRING_INT32, u, A, GrB_DESC_T1));
    HOLDS(w, "9 _");
    OK(GrB_vxm(w, NULL, NULL, GrB_MIN_FIRST_SEMIRING_INT32, u, A, NULL));
    HOLDS(w, "_ 7");
    OK(GrB_mxv(w, NULL, NULL, GrB_MIN_FIRST_SEMIRING_INT32, A, u, GrB_DESC_T0));
    HOLDS(w, "_ 5");
}

TEST_ON(cpu, values, secondi_names_the_vertex_that_an_edge_came_from) {
    GrB_Matrix A = literal_matrix(GrB_BOOL, "_ _ _; 1 _ _; 1 1 _");
    GrB_Vector q = literal_vector(GrB_INT64, "_ 7 7");
    OK(GrB_vxm(q, NULL, NULL, GxB_MIN_SECONDI_INT64, q, A, NULL));
    HOLDS(q, "1 2 _");
}
