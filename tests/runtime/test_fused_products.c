// A product's kernel evaluates the vector steps on both its sides, so those need no task of their own.
#include "grapnel.h"
#include "support/dice.h"
#include "support/library.h"
#include "support/settings.h"

enum { ROWS = 150, COLUMNS = 90, FULL_ROW = 7, EMPTY_ROW = 9 };

static double cells[ROWS][COLUMNS]; // 0 is no entry

static void start(void) {
    library_start("opencl");
    set_tuning("least_fused", 2);
}

TestSuite(fused_products, .init = start, .fini = library_stop);

// The full row spans several of the tests' small tiles.
static GrB_Matrix random_matrix(void) {
    Dice dice = {1};
    GrB_Matrix A = NULL;
    OK(GrB_Matrix_new(&A, GrB_FP32, ROWS, COLUMNS));
    for (GrB_Index i = 0; i < ROWS; i++)
        for (GrB_Index j = 0; j < COLUMNS; j++) {
            unsigned percent = i == FULL_ROW ? 100 : i == EMPTY_ROW ? 0 : j % 11 == 5 ? 80 : 4;
            cells[i][j] = dice_percent(&dice, percent) ? 1 + (double)dice_below(&dice, 9) : 0;
            if (cells[i][j] != 0)
                OK(GrB_Matrix_setElement(A, cells[i][j], i, j));
        }
    return A;
}

// v(k) = k + 1, for k from `first` to `end`.
static GrB_Vector counting_vector(GrB_Index size, GrB_Index first, GrB_Index end) {
    GrB_Vector v = NULL;
    OK(GrB_Vector_new(&v, GrB_FP32, size));
    OK(GrB_assign(v, NULL, NULL, 0, GrB_ALL, size, NULL));
    for (GrB_Index k = 0; k < size; k++)
        OK(k >= first && k < end ? GrB_Vector_setElement(v, (double)k + 1, k)
                                 : GrB_Vector_removeElement(v, k));
    OK(GrB_wait(v, GrB_MATERIALIZE));
    return v;
}

static void multiply(GrB_Vector w, GrB_BinaryOp accum, GrB_Matrix A, GrB_Vector u) {
    OK(GrB_mxv(w, NULL, accum, GrB_PLUS_TIMES_SEMIRING_FP32, A, u, NULL));
    OK(GrB_wait(w, GrB_MATERIALIZE));
}

// Computes w = 3 * w - A * (u + 2), where u has the columns from `first` to `end`. Returns how many
// expressions ran as tasks of their own.
static uint64_t expressions_beside(const char *entry, GrB_Index first, GrB_Index end) {
    GrB_Matrix A = random_matrix();
    GrB_Vector u = counting_vector(COLUMNS, first, end), w = counting_vector(ROWS, 0, ROWS),
               earlier = counting_vector(ROWS, 0, 0);
    OK(gn_implementation_pin(entry));
    multiply(earlier, NULL, A, u);
    uint64_t expressions = tasks_of("expression_opencl"), products = tasks_of(entry);
    OK(GrB_apply(u, NULL, NULL, GrB_PLUS_FP32, u, 2, NULL));
    OK(GrB_apply(w, NULL, NULL, GrB_TIMES_FP32, 3, w, NULL));
    multiply(w, GrB_MINUS_FP32, A, u);
    expressions = tasks_of("expression_opencl") - expressions;
    cr_expect_eq(tasks_of(entry), products + 1);
    for (GrB_Index i = 0; i < ROWS; i++) {
        double expected = 3 * ((double)i + 1), found = 0;
        for (GrB_Index j = first; j < end; j++)
            expected -= cells[i][j] * ((double)j + 3);
        OK(GrB_Vector_extractElement(&found, w, i));
        cr_assert_eq(found, expected, "row %" PRIu64 " has %g, not %g", i, found, expected);
    }
    OK(GrB_free(&A));
    OK(GrB_free(&u));
    OK(GrB_free(&w));
    OK(GrB_free(&earlier));
    return expressions;
}

Test(fused_products, tiles_evaluate_both_sides) {
    cr_expect_eq(expressions_beside("mxv_tiles_opencl", 0, COLUMNS), 0);
}

Test(fused_products, a_large_product_stores_its_vector_first) {
    set_tuning("fused_loads", 100);
    cr_expect_eq(expressions_beside("mxv_tiles_opencl", 0, COLUMNS), 1);
}

// The full row then has products only in its first tile, or only in its last.
Test(fused_products, a_vector_with_gaps_is_stored_first) {
    cr_expect_eq(expressions_beside("mxv_tiles_opencl", 0, 3), 1);
    cr_expect_eq(expressions_beside("mxv_tiles_opencl", COLUMNS - 1, COLUMNS), 1);
}

Test(fused_products, sweeps_and_streamed_tiles_evaluate_the_write_back) {
    cr_expect_eq(expressions_beside("mxv_sweep_opencl", 0, COLUMNS), 1);
    cr_expect_eq(expressions_beside("mxv_streamed_opencl", 0, COLUMNS), 1);
}

Test(fused_products, other_entries_get_stored_operands) {
    cr_expect_geq(expressions_beside("mxv_pull_opencl", 0, COLUMNS), 2);
}

// What is left beside the product is the two sums: of the score that is passed on, and of the change.
Test(fused_products, pagerank_has_no_vector_step_of_its_own) {
    GrB_Matrix A = random_matrix();
    OK(GrB_Matrix_resize(A, ROWS, ROWS));
    OK(gn_implementation_pin("mxv_tiles_opencl"));
    gn_pagerank_options options = GN_PAGERANK_DEFAULTS;
    options.type = GrB_FP32;
    options.tolerance = 0;
    uint64_t expressions[2];
    for (unsigned run = 0; run < 2; run++) {
        GrB_Vector score = NULL;
        options.max_iterations = 3 + run;
        expressions[run] = tasks_of("expression_opencl");
        OK(gn_pagerank(&score, NULL, A, &options));
        expressions[run] = tasks_of("expression_opencl") - expressions[run];
        OK(GrB_free(&score));
    }
    cr_expect_eq(expressions[1] - expressions[0], 2);
    OK(GrB_free(&A));
}

Test(small, a_product_that_evaluates_expressions) {
    start();
    library_suit_oclgrind();
    cr_expect_eq(expressions_beside("mxv_tiles_opencl", 0, COLUMNS), 0);
    cr_expect_eq(expressions_beside("mxv_tiles_opencl", COLUMNS - 1, COLUMNS), 1);
    library_stop();
}
