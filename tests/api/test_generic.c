// The polymorphic names must choose the typed function that their arguments call for.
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
