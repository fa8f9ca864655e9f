// These tests check what deferring a task saves, and that nothing else shows it.
#include "core/fusion/fusion.h"
#include "core/task/host.h"
#include "support/dice.h"
#include "support/literals.h"
#include "support/settings.h"

static const char *device;

static void start(const char *choice) {
    library_start(device = choice);
    set_tuning("least_fused", 2);
}

static uint64_t expressions(void) {
    return tasks_of(strcmp(device, "cpu") == 0 ? "expression_cpu" : "expression_opencl");
}

// Edits of a full vector keep its cells. A NaN stands for no entry.
static void make_dense(GrB_Vector v, const double *values, GrB_Index size) {
    OK(GrB_assign(v, NULL, NULL, 0, GrB_ALL, size, NULL));
    for (GrB_Index i = 0; i < size; i++)
        OK(isnan(values[i]) ? GrB_Vector_removeElement(v, i) : GrB_Vector_setElement(v, values[i], i));
    OK(GrB_wait(v, GrB_MATERIALIZE));
}

static GrB_Index read_cells(double *values, GrB_Vector v) {
    GrB_Index size = 0;
    OK(GrB_Vector_size(&size, v));
    for (GrB_Index i = 0; i < size; i++) {
        values[i] = NAN;
        cr_assert_geq(GrB_Vector_extractElement(&values[i], v, i), GrB_SUCCESS);
    }
    return size;
}

static GrB_Vector dense_vector(GrB_Type type, const char *text) {
    GrB_Vector v = literal_vector(type, text);
    double values[8];
    make_dense(v, values, read_cells(values, v));
    return v;
}

static GrB_Matrix dense_matrix(const char *text) {
    GrB_Matrix A = literal_matrix(GrB_INT32, text);
    OK(gn_matrix_convert(A, GN_FORMAT_DENSE_BY_ROW, NULL));
    return A;
}

// Defines a test for each device.
#define ON_EACH_DEVICE(name)         \
    static void name(void);          \
    Test(fusion, name##_on_cpu) {    \
        start("cpu");                \
        name();                      \
        literals_stop();             \
    }                                \
    Test(fusion, name##_on_opencl) { \
        start("opencl");             \
        name();                      \
        literals_stop();             \
    }                                \
    static void name(void)

ON_EACH_DEVICE(an_expression_is_one_task) {
    GrB_Vector u = dense_vector(GrB_INT32, "1 -2 _ 4 _"), v = dense_vector(GrB_FP32, "10 _ 30 40 _"),
               m = dense_vector(GrB_BOOL, "1 1 1 0 1"), w = dense_vector(GrB_INT32, "5 5 5 5 5");
    uint64_t before = tasks_on(device);
    OK(GrB_apply(u, NULL, NULL, GrB_ABS_INT32, u, NULL));
    OK(GrB_eWiseAdd(u, NULL, NULL, GrB_MINUS_FP32, v, u, NULL));
    OK(GrB_apply(u, NULL, NULL, GrB_MINUS_INT32, 100, u, NULL));
    OK(GrB_assign(w, m, GrB_PLUS_INT32, u, GrB_ALL, 5, GrB_DESC_R));
    cr_expect_eq(tasks_on(device), before);
    OK(GrB_wait(w, GrB_MATERIALIZE));
    cr_expect_eq(tasks_on(device), before + 1);
    cr_expect_eq(expressions(), 1);
    HOLDS(w, "96 103 75 _ 5");
    HOLDS(u, "91 98 70 64 _");
}

ON_EACH_DEVICE(a_sum_stores_nothing) {
    GrB_Matrix A = literal_matrix(GrB_INT32, "1 _ -2; _ _ _; 3 -4 _"),
               squares = literal_matrix(GrB_INT32, "_ _ _; _ _ _; _ _ _");
    OK(GrB_wait(A, GrB_MATERIALIZE));
    OK(GrB_eWiseMult(squares, NULL, NULL, GrB_TIMES_INT32, A, A, NULL));
    double sum = 0;
    OK(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_FP64, squares, NULL));
    cr_expect_eq(sum, 30);
    cr_expect_eq(expressions(), 1);
    HOLDS(squares, "1 _ 4; _ _ _; 9 16 _");
    cr_expect_eq(expressions(), 2, "the sum stored its terms");
}

ON_EACH_DEVICE(a_sum_of_no_entries_is_empty) {
    GrB_Vector u = dense_vector(GrB_INT32, "1 _ 3 _"), v = dense_vector(GrB_INT32, "_ 2 _ 4");
    GrB_Scalar sum = literal_scalar(GrB_INT32, "7");
    OK(GrB_eWiseMult(u, NULL, NULL, GrB_TIMES_INT32, u, v, NULL));
    OK(GrB_reduce(sum, NULL, GrB_MIN_MONOID_INT32, u, NULL));
    HOLDS(sum, "_");
    cr_expect_eq(expressions(), 1);
}

ON_EACH_DEVICE(a_result_that_is_overwritten_unread_is_dropped) {
    GrB_Vector u = dense_vector(GrB_INT32, "1 2 3"), w = literal_vector(GrB_INT32, "_ _ _");
    uint64_t before = tasks_on(device);
    OK(GrB_apply(w, NULL, NULL, GrB_AINV_INT32, u, NULL));
    OK(GrB_eWiseMult(w, NULL, NULL, GrB_TIMES_INT32, u, u, NULL));
    OK(GrB_Vector_clear(w));
    HOLDS(w, "_ _ _");
    cr_expect_eq(tasks_on(device), before);
}

ON_EACH_DEVICE(an_input_may_change_or_go) {
    GrB_Vector u = dense_vector(GrB_INT32, "1 2 _ 4"), w = literal_vector(GrB_INT32, "_ _ _ _"), gone = NULL;
    OK(GrB_Vector_dup(&gone, dense_vector(GrB_INT32, "10 20 30 40")));
    OK(GrB_eWiseAdd(w, NULL, NULL, GrB_PLUS_INT32, u, gone, NULL));
    OK(GrB_free(&gone));
    OK(GrB_assign(u, literal_vector(GrB_BOOL, "1 _ 1 _"), NULL, 9, GrB_ALL, 4, GrB_DESC_S));
    OK(GrB_Vector_setElement(w, -1, 3));
    HOLDS(u, "9 2 9 4");
    cr_expect_eq(expressions(), 0);
    HOLDS(w, "11 22 30 -1");
    cr_expect_eq(expressions(), 1);
}

ON_EACH_DEVICE(an_expression_writes_straight_into_a_join) {
    GrB_Matrix tiles[] = {dense_matrix("1 2; 3 4"), dense_matrix("5 6; _ 7"), dense_matrix("6 7; 8 9"),
                          dense_matrix("0 1; 2 3")};
    GrB_Matrix C = literal_matrix(GrB_INT32, "_ _ _ _; _ _ _ _; _ _ _ _; _ _ _ _");
    OK(GrB_apply(tiles[1], NULL, NULL, GrB_AINV_INT32, tiles[1], NULL));
    OK(GrB_apply(tiles[2], NULL, NULL, GrB_TIMES_INT32, tiles[2], 10, NULL));
    OK(GxB_Matrix_concat(C, tiles, 2, 2, NULL));
    cr_expect_eq(expressions(), 2);
    HOLDS(C, "1 2 -5 -6; 3 4 _ -7; 60 70 0 1; 80 90 2 3");
    HOLDS(tiles[2], "60 70; 80 90");
    cr_expect_eq(expressions(), 3, "the join stored its tile");
}

Test(fusion, a_sum_on_the_device_is_not_waited_for) {
    start("opencl");
    GrB_Vector u = dense_vector(GrB_FP32, "1 3 4"), everywhere = NULL;
    GrB_Scalar sum = literal_scalar(GrB_FP32, "_");
    OK(GrB_reduce(sum, NULL, GrB_PLUS_MONOID_FP32, u, NULL));
    uint64_t before = 0, after = 0;
    gn_device_transfers(&before, NULL);
    OK(GrB_apply(u, NULL, NULL, GrB_DIV_FP32, u, sum, NULL));
    OK(GrB_wait(u, GrB_MATERIALIZE));
    OK(GrB_Vector_new(&everywhere, GrB_FP32, GrB_INDEX_MAX));
    OK(GrB_assign(everywhere, NULL, NULL, sum, GrB_ALL, GrB_INDEX_MAX, NULL));
    gn_device_transfers(&after, NULL);
    cr_expect_eq(after, before);
    HOLDS(u, "0.125 0.375 0.5");
    float last = 0;
    OK(GrB_Vector_extractElement(&last, everywhere, GrB_INDEX_MAX - 1));
    cr_expect_eq(last, 8);
    OK(GrB_free(&everywhere));
    literals_stop();
}

Test(fusion, an_expression_runs_on_the_device_that_was_chosen_for_it) {
    start("opencl");
    GrB_Vector u = dense_vector(GrB_INT32, "1 2 3");
    OK(GrB_apply(u, NULL, NULL, GrB_AINV_INT32, u, NULL));
    OK(gn_device_select("cpu"));
    OK(GrB_apply(u, NULL, NULL, GrB_PLUS_INT32, u, 1, NULL));
    HOLDS(u, "0 -1 -2");
    cr_expect_eq(tasks_of("expression_opencl"), 1);
    cr_expect_eq(tasks_of("expression_cpu"), 1);
    literals_stop();
}

Test(fusion, a_result_that_is_used_often_is_stored) {
    start("cpu");
    GrB_Vector u = dense_vector(GrB_INT32, "1 2 3");
    OK(GrB_apply(u, NULL, NULL, GrB_AINV_INT32, u, NULL));
    for (int32_t k = 0, sum = 0; k < 20; k++) {
        OK(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_INT32, u, NULL));
        cr_expect_eq(sum, -6);
    }
    cr_expect_leq(expressions(), 5);
    literals_stop();
}

// The first reader is driven by the test, so that it is sure to be the slower.
Test(fusion, an_input_may_change_while_a_reader_still_computes) {
    start("cpu");
    GrB_Vector x = dense_vector(GrB_INT32, "1 2 3"), w = literal_vector(GrB_INT32, "_ _ _");
    OK(GrB_apply(w, NULL, NULL, GrB_PLUS_INT32, x, 10, NULL));
    Scope reader = {0};
    Storage operand = fusion_operand(&reader, (Matrix *)w);
    cr_assert(operand.expression);
    HOLDS(w, "11 12 13");
    OK(GrB_Vector_setElement(x, 100, 0));
    OK(GrB_wait(x, GrB_MATERIALIZE));
    int32_t first = 0;
    host_peek(&reader, fusion_compute(&reader, &operand, (Request){0}).values, 0, &first);
    OK(scope_close(&reader));
    cr_expect_eq(first, 11);
    literals_stop();
}

Test(fusion, expressions_keep_few_of_the_inputs_that_have_gone) {
    enum { RESULTS = 60, LENGTH = 1 << 17 };
    start("cpu");
    GrB_Vector x = NULL, results[RESULTS];
    OK(GrB_Vector_new(&x, GrB_INT32, LENGTH));
    OK(GrB_assign(x, NULL, NULL, 0, GrB_ALL, LENGTH, NULL));
    set_tuning("grain", UINT32_MAX);
    unsigned deferred = 0;
    for (int k = 0; k < RESULTS; k++) {
        OK(GrB_apply(x, NULL, NULL, GrB_ROWINDEX_INT32, x, k, NULL));
        OK(GrB_Vector_new(&results[k], GrB_BOOL, LENGTH));
        uint64_t before = tasks_on("cpu");
        OK(GrB_apply(results[k], NULL, NULL, GrB_LT_INT32, x, 50, NULL));
        deferred += tasks_on("cpu") == before;
    }
    cr_expect_eq(deferred, 56);
    for (int k = 0, count = 0; k < RESULTS; k++) {
        OK(GrB_reduce(&count, NULL, GrB_PLUS_MONOID_INT32, results[k], NULL));
        cr_expect_eq(count, k < 50 ? 50 - k : 0);
        OK(GrB_free(&results[k]));
    }
    OK(GrB_free(&x));
    library_stop();
}

Test(fusion, stops_once_compiling_has_used_its_allowance) {
    start("opencl");
    set_tuning("fusion_seconds", 0);
    GrB_Vector u = dense_vector(GrB_INT32, "1 2 3");
    for (int k = 0; k < 3; k++) {
        OK(GrB_apply(u, NULL, NULL, GrB_AINV_INT32, u, NULL));
        OK(GrB_wait(u, GrB_MATERIALIZE));
    }
    HOLDS(u, "-1 -2 -3");
    cr_expect(expressions() == 1 && tasks_of("apply_opencl") == 2);
    literals_stop();
}

Test(fusion, blocking_mode_defers_nothing) {
    tuning_shrink();
    OK(GrB_init(GrB_BLOCKING));
    OK(gn_device_select("cpu"));
    GrB_Vector u = dense_vector(GrB_INT32, "1 2 3");
    OK(GrB_apply(u, NULL, NULL, GrB_AINV_INT32, u, NULL));
    cr_expect_eq(tasks_of("apply_cpu"), 1);
    literals_stop();
}

// ---- Random programs, longer than an expression has room for, with and without fusion

enum { VECTORS = 6, SIZE = 300 };

typedef struct {
    double values[SIZE];
    GrB_Index count;
} Contents;

static void take_random_step(Dice *dice, GrB_Vector *v) {
    GrB_BinaryOp ops[] = {GrB_PLUS_FP32, GrB_MINUS_INT32, GrB_MIN_FP64,   GrB_MAX_INT8,
                          GrB_DIV_FP32,  GrB_LT_FP32,     GrB_BXOR_UINT16};
    GrB_Descriptor descriptors[] = {NULL, GrB_DESC_S, GrB_DESC_C, GrB_DESC_SC, GrB_DESC_R, GrB_DESC_RSC};
    GrB_Vector w = v[dice_below(dice, VECTORS)], x = v[dice_below(dice, VECTORS)],
               y = v[dice_below(dice, VECTORS)];
    GrB_Vector mask = dice_percent(dice, 25) ? v[dice_below(dice, VECTORS)] : NULL;
    GrB_BinaryOp op = DICE_PICK(dice, ops), accum = dice_percent(dice, 40) ? DICE_PICK(dice, ops) : NULL;
    GrB_Descriptor desc = mask ? DICE_PICK(dice, descriptors) : NULL;
    switch (dice_below(dice, 6)) {
    case 0: OK(GrB_eWiseMult(w, mask, accum, op, x, y, desc)); break;
    case 1: OK(GrB_apply(w, mask, accum, op, 3, x, desc)); break;
    case 2: OK(GrB_apply(w, mask, accum, GrB_AINV_FP64, x, desc)); break;
    case 3: OK(GrB_assign(w, mask, accum, x, GrB_ALL, SIZE, desc)); break;
    default: OK(GrB_eWiseAdd(w, mask, accum, op, x, y, desc)); break;
    }
}

static void run_program(Contents results[VECTORS], uint64_t seed, unsigned steps) {
    GrB_Type types[VECTORS] = {GrB_FP32, GrB_FP32, GrB_FP64, GrB_INT32, GrB_UINT8, GrB_BOOL};
    GrB_Vector v[VECTORS];
    Dice dice = {seed};
    for (size_t k = 0; k < VECTORS; k++) {
        for (size_t i = 0; i < SIZE; i++)
            results[k].values[i] = k % 3 && dice_percent(&dice, 30) ? NAN : (double)dice_below(&dice, 50);
        OK(GrB_Vector_new(&v[k], types[k], SIZE));
        make_dense(v[k], results[k].values, SIZE);
    }
    for (unsigned step = 0; step < steps; step++)
        take_random_step(&dice, v);
    for (size_t k = 0; k < VECTORS; k++) {
        read_cells(results[k].values, v[k]);
        OK(GrB_Vector_nvals(&results[k].count, v[k]));
        OK(GrB_free(&v[k]));
    }
}

static void expect_same(const Contents *deferred, const Contents *direct, unsigned seed) {
    cr_assert_eq(deferred->count, direct->count, "program %u", seed);
    for (size_t i = 0; i < SIZE; i++) {
        double x = deferred->values[i], y = direct->values[i];
        if (x != y && !(isnan(x) && isnan(y)))
            cr_assert_fail("program %u gives %g at %zu, and %g without fusion", seed, x, i, y);
    }
}

static void compare_programs(unsigned programs, unsigned steps) {
    static Contents deferred[VECTORS], direct[VECTORS];
    for (unsigned seed = 0; seed < programs; seed++) {
        set_tuning("least_fused", 2);
        uint64_t before = expressions();
        run_program(deferred, seed, steps);
        cr_assert_gt(expressions(), before);
        set_tuning("least_fused", UINT32_MAX);
        OK(gn_device_select("cpu"));
        run_program(direct, seed, steps);
        OK(gn_device_select(device));
        for (size_t k = 0; k < VECTORS; k++)
            expect_same(&deferred[k], &direct[k], seed);
    }
    library_stop();
}

Test(fusion, random_programs_on_cpu) {
    start("cpu");
    compare_programs(200, 30);
}

Test(fusion, random_programs_on_opencl) {
    start("opencl");
    compare_programs(3, 10);
}

Test(fusion, random_programs_by_the_interpreter) {
    start("opencl");
    set_tuning("hot_runs", UINT32_MAX);
    compare_programs(3, 10);
}
