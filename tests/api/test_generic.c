// The polymorphic names must choose the typed function that their arguments call for.
#include "api/list.h"
#include "support/literals.h"

TestSuite(generic, .init = literals_start_on_cpu, .fini = literals_stop);

Test(generic, values_keep_their_c_type) {
    GrB_Vector v = literal_vector(GrB_FP64, "_ _ _ _ _ _ _ _ _ _ _ _");
    OK(GrB_Vector_setElement(v, (bool)true, 0));
    OK(GrB_Vector_setElement(v, (int8_t)-100, 1));
    OK(GrB_Vector_setElement(v, (uint8_t)200, 2));
    OK(GrB_Vector_setElement(v, (int16_t)-30000, 3));
    OK(GrB_Vector_setElement(v, (uint16_t)60000, 4));
    OK(GrB_Vector_setElement(v, -2000000000, 5));
    OK(GrB_Vector_setElement(v, 4000000000U, 6));
    OK(GrB_Vector_setElement(v, -5000000000LL, 7));
    OK(GrB_Vector_setElement(v, 10000000000000000000ULL, 8));
    OK(GrB_Vector_setElement(v, 0.1F, 9));
    OK(GrB_Vector_setElement(v, 0.1, 10));
    OK(GrB_Vector_setElement(v, (char)65, 11));
    HOLDS(v, "1 -100 200 -30000 60000 -2000000000 4000000000 -5000000000 1e+19 0.1000000015 0.1 65");
}

Test(generic, elements_go_to_variables_and_scalars) {
    GrB_Matrix A = literal_matrix(GrB_FP64, "_ _");
    GrB_Scalar s = literal_scalar(GrB_FP64, "_");
    OK(GrB_Scalar_setElement(s, 300.5));
    OK(GrB_Matrix_setElement(A, s, 0, 0));
    OK(GrB_Matrix_setElement(A, 2, 0, 1));
    uint8_t byte = 0;
    float real = 0;
    OK(GrB_Matrix_extractElement(&byte, A, 0, 0));
    OK(GrB_Scalar_extractElement(&real, s));
    OK(GrB_Matrix_extractElement(s, A, 0, 1));
    cr_expect(byte == 255 && real == 300.5F);
    HOLDS(s, "2");
}

Test(generic, arrays_keep_their_c_type) {
    GrB_Matrix A = literal_matrix(GrB_FP64, "_ _; _ _");
    GrB_Index rows[] = {0, 1}, columns[] = {1, 0}, count = 2;
    float reals[] = {1.5F, -2.5F};
    int16_t integers[2] = {0};
    OK(GrB_Matrix_build(A, rows, columns, reals, 2, NULL));
    OK(GrB_Matrix_extractTuples(rows, columns, integers, &count, A));
    HOLDS(A, "_ 1.5; -2.5 _");
    cr_expect(integers[0] == 1 && integers[1] == -2);
}

typedef struct {
    int first, second;
} Pair;

static void add_pairs(void *z, const void *x, const void *y) {
    const Pair *a = x, *b = y;
    *(Pair *)z = (Pair){a->first + b->first, a->second + b->second};
}

Test(generic, other_pointers_are_user_defined_values) {
    GrB_Type type = NULL;
    GrB_BinaryOp add = NULL;
    GrB_Monoid monoid = NULL;
    GrB_Vector v = NULL;
    Pair zero = {0, 0}, step = {1, 2}, big = {10, 20}, sum = {0}, last = {0};
    OK(GrB_Type_new(&type, sizeof(Pair)));
    OK(GrB_BinaryOp_new(&add, add_pairs, type, type, type));
    OK(GrB_Monoid_new(&monoid, add, &zero));
    OK(GrB_Vector_new(&v, type, 3));
    OK(GrB_assign(v, NULL, NULL, &step, GrB_ALL, 3, NULL));
    OK(GrB_Vector_setElement(v, &big, 2));
    OK(GrB_apply(v, NULL, NULL, add, v, &step, NULL));
    OK(GrB_reduce(&sum, NULL, monoid, v, NULL));
    OK(GrB_Vector_extractElement(&last, v, 2));
    cr_expect(sum.first == 15 && sum.second == 30 && last.first == 11 && last.second == 22);
    OK(GrB_free(&v));
    OK(GrB_free(&monoid));
    OK(GrB_free(&add));
    OK(GrB_free(&type));
}

Test(generic, element_wise_calls_take_a_part_of_a_semiring) {
    GrB_Vector u = literal_vector(GrB_INT32, "2 3 _"), v = literal_vector(GrB_INT32, "5 _ 7");
    GrB_Vector w = literal_vector(GrB_INT32, "_ _ _");
    OK(GrB_eWiseAdd(w, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, u, v, NULL));
    HOLDS(w, "7 3 7");
    OK(GrB_eWiseMult(w, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, u, v, NULL));
    HOLDS(w, "10 _ _");
    GrB_Matrix A = literal_matrix(GrB_INT32, "1 2; 4 _"), C = literal_matrix(GrB_INT32, "_ _; _ _");
    OK(GrB_eWiseAdd(C, NULL, NULL, GrB_MAX_MONOID_INT32, A, A, GrB_DESC_T1));
    HOLDS(C, "1 4; 4 _");
    OK(GrB_eWiseMult(C, NULL, NULL, GrB_MINUS_INT32, A, A, GrB_DESC_T0));
    HOLDS(C, "0 2; -2 _");
}

Test(generic, apply_tells_the_bound_operand_by_its_place) {
    GrB_Vector u = literal_vector(GrB_INT32, "1 _ 3"), w = literal_vector(GrB_INT32, "_ _ _");
    GrB_Scalar ten = literal_scalar(GrB_INT32, "10");
    OK(GrB_apply(w, NULL, NULL, GrB_MINUS_INT32, 10, u, NULL));
    HOLDS(w, "9 _ 7");
    OK(GrB_apply(w, NULL, NULL, GrB_MINUS_INT32, u, ten, NULL));
    HOLDS(w, "-9 _ -7");
    GrB_Matrix A = literal_matrix(GrB_INT32, "1 2; _ _"), C = literal_matrix(GrB_INT32, "_ _; _ _");
    OK(GrB_apply(C, NULL, NULL, GrB_MINUS_INT32, ten, A, GrB_DESC_T1));
    HOLDS(C, "9 _; 8 _");
    OK(GrB_apply(C, NULL, NULL, GrB_MINUS_INT32, A, 10.0, NULL));
    HOLDS(C, "-9 -8; _ _");
    OK(GrB_apply(C, NULL, NULL, GrB_COLINDEX_INT32, A, ten, NULL));
    HOLDS(C, "10 11; _ _");
    OK(GrB_apply(C, NULL, NULL, GrB_AINV_INT32, A, NULL));
    HOLDS(C, "-1 -2; _ _");
}

Test(generic, reduce_tells_its_forms_apart) {
    GrB_Matrix A = literal_matrix(GrB_INT32, "1 2; _ 4");
    GrB_Vector w = literal_vector(GrB_INT32, "_ _");
    GrB_Scalar s = literal_scalar(GrB_INT32, "_");
    GrB_Monoid bits = NULL;
    OK(GrB_Monoid_new(&bits, GrB_BOR_UINT8, (uint8_t)0));
    double sum = 0;
    OK(GrB_reduce(&sum, NULL, bits, A, NULL));
    cr_expect_eq(sum, 7);
    OK(GrB_reduce(w, NULL, NULL, GrB_PLUS_MONOID_INT32, A, NULL));
    HOLDS(w, "3 4");
    OK(GrB_reduce(w, NULL, NULL, GrB_TIMES_INT32, A, GrB_DESC_T0));
    HOLDS(w, "1 8");
    OK(GrB_reduce(s, NULL, GrB_MAX_MONOID_INT32, A, NULL));
    HOLDS(s, "4");
    OK(GrB_reduce(s, NULL, GrB_PLUS_INT32, w, NULL));
    HOLDS(s, "9");
    OK(GrB_free(&bits));
}

Test(generic, select_takes_values_and_scalars) {
    GrB_Vector u = literal_vector(GrB_FP64, "1 1.5 2"), w = literal_vector(GrB_FP64, "_ _ _");
    OK(GrB_select(w, NULL, NULL, GrB_VALUEGT_FP64, u, 1.5, NULL));
    HOLDS(w, "_ _ 2");
    OK(GrB_select(w, NULL, NULL, GrB_ROWLE, u, literal_scalar(GrB_INT64, "1"), NULL));
    HOLDS(w, "1 1.5 _");
    GrB_Matrix A = literal_matrix(GrB_INT32, "1 2; 3 4"), C = literal_matrix(GrB_INT32, "_ _; _ _");
    OK(GrB_select(C, NULL, NULL, GrB_TRIL, A, -1, GrB_DESC_T0));
    HOLDS(C, "_ _; 2 _");
    OK(GrB_select(C, NULL, NULL, GrB_VALUENE_INT32, A, literal_scalar(GrB_INT32, "3"), NULL));
    HOLDS(C, "1 2; _ 4");
}

Test(generic, extract_tells_its_forms_apart) {
    GrB_Matrix A = literal_matrix(GrB_INT32, "1 2 3; 4 _ 6"), C = literal_matrix(GrB_INT32, "_ _");
    GrB_Vector w = literal_vector(GrB_INT32, "_ _");
    OK(GrB_extract(C, NULL, NULL, A, LIST(1), 1, LIST(2, 0), 2, NULL));
    HOLDS(C, "6 4");
    OK(GrB_extract(C, NULL, NULL, A, LIST(2), 1, GrB_ALL, 2, GrB_DESC_T0));
    HOLDS(C, "3 6");
    OK(GrB_extract(w, NULL, NULL, A, GrB_ALL, 2, 1, NULL));
    HOLDS(w, "2 _");
    OK(GrB_extract(w, NULL, NULL, A, LIST(2, 0), 2, 1, GrB_DESC_T0));
    HOLDS(w, "6 4");
    OK(GrB_extract(w, NULL, NULL, w, LIST(1, 0), 2, NULL));
    HOLDS(w, "4 6");
}

// Without a mask, assign and subassign agree.
#define ASSIGNS_IN_EVERY_FORM(assign)                                                            \
    GrB_Matrix C = literal_matrix(GrB_FP64, "_ _; _ _");                                         \
    GrB_Vector w = literal_vector(GrB_FP64, "_ _ _"), u = literal_vector(GrB_INT32, "1 2");      \
    GrB_Scalar nine = literal_scalar(GrB_INT32, "9");                                            \
    GrB_Index backwards[] = {1, 0};                                                              \
    OK(assign(w, NULL, NULL, 0.5, GrB_ALL, 3, NULL));                                            \
    OK(assign(w, NULL, NULL, u, backwards, 2, NULL));                                            \
    OK(assign(w, NULL, NULL, nine, LIST(0), 1, NULL));                                           \
    HOLDS(w, "9 1 0.5");                                                                         \
    OK(assign(C, NULL, NULL, u, 0, backwards, 2, NULL));                                         \
    HOLDS(C, "2 1; _ _");                                                                        \
    OK(assign(C, NULL, NULL, u, backwards, 2, 1, NULL));                                         \
    HOLDS(C, "2 2; _ 1");                                                                        \
    OK(assign(C, NULL, NULL, u, GrB_ALL, 2, 0, NULL));                                           \
    HOLDS(C, "1 2; 2 1");                                                                        \
    OK(assign(C, NULL, NULL, literal_matrix(GrB_INT32, "7 _"), LIST(1), 1, backwards, 2, NULL)); \
    HOLDS(C, "1 2; _ 7");                                                                        \
    OK(assign(C, NULL, NULL, 0.25F, LIST(0), 1, GrB_ALL, 2, NULL));                              \
    OK(assign(C, NULL, NULL, nine, GrB_ALL, 2, LIST(0), 1, NULL));                               \
    HOLDS(C, "9 0.25; 9 7")

Test(generic, assign_tells_its_forms_apart) {
    ASSIGNS_IN_EVERY_FORM(GrB_assign);
}

Test(generic, subassign_tells_its_forms_apart) {
    ASSIGNS_IN_EVERY_FORM(GxB_subassign);
    OK(GxB_subassign(w, literal_vector(GrB_BOOL, "0 1"), NULL, 3, LIST(1, 2), 2, NULL));
    HOLDS(w, "9 1 3");
    OK(GxB_subassign(C, literal_matrix(GrB_BOOL, "0 1"), NULL, 3, LIST(1), 1, backwards, 2, NULL));
    HOLDS(C, "9 0.25; 3 7");
}

Test(generic, ranges_include_both_ends) {
    GrB_Vector u = literal_vector(GrB_INT32, "0 1 2 3 4 5 6"), w = literal_vector(GrB_INT32, "_ _ _");
    OK(GrB_extract(w, NULL, NULL, u, LIST(2, 4), GxB_RANGE, NULL));
    HOLDS(w, "2 3 4");
    OK(GrB_extract(w, NULL, NULL, u, LIST(0, 8, 3), GxB_STRIDE, NULL));
    HOLDS(w, "0 3 6");
    OK(GrB_extract(w, NULL, NULL, u, LIST(5, 0, 2), GxB_BACKWARDS, NULL));
    HOLDS(w, "5 3 1");
    OK(GrB_assign(u, NULL, NULL, w, LIST(2, 0, 1), GxB_BACKWARDS, NULL));
    OK(GrB_assign(u, NULL, NULL, 9, LIST(4, 6, 2), GxB_STRIDE, NULL));
    OK(GrB_assign(u, NULL, NULL, 8, LIST(3, 2), GxB_RANGE, NULL));
    OK(GrB_assign(u, NULL, NULL, 8, LIST(0, 6, 0), GxB_STRIDE, NULL));
    HOLDS(u, "1 3 5 3 9 5 9");
}

Test(generic, kronecker_takes_the_multiplier_of_a_semiring) {
    GrB_Matrix A = literal_matrix(GrB_INT32, "2 3"), B = literal_matrix(GrB_INT32, "10; _");
    GrB_Matrix C = literal_matrix(GrB_INT32, "_ _; _ _");
    OK(GrB_kronecker(C, NULL, NULL, GrB_MINUS_INT32, A, B, NULL));
    HOLDS(C, "-8 -7; _ _");
    OK(GrB_kronecker(C, NULL, NULL, GrB_PLUS_MONOID_INT32, A, B, GrB_DESC_T0T1));
    HOLDS(C, "12 _; 13 _");
    OK(GrB_kronecker(C, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, A, B, NULL));
    HOLDS(C, "20 30; _ _");
}

Test(generic, union_takes_vectors_and_matrices) {
    GrB_Scalar alpha = literal_scalar(GrB_INT32, "100"), beta = literal_scalar(GrB_FP64, "10");
    GrB_Vector w = literal_vector(GrB_INT32, "5 5 _ _");
    OK(GxB_eWiseUnion(w, NULL, NULL, GrB_MINUS_INT32, w, alpha, literal_vector(GrB_INT32, "1 _ 1 _"), beta,
                      NULL));
    HOLDS(w, "4 -5 99 _");
    GrB_Matrix C = literal_matrix(GrB_INT32, "1 2; _ _");
    OK(GxB_eWiseUnion(C, NULL, NULL, GrB_MINUS_INT32, C, alpha, C, beta, GrB_DESC_T1));
    HOLDS(C, "0 -8; 98 _");
}
