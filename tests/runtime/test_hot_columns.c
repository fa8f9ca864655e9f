// The renumbered columns that a much used matrix keeps for mxv.
#include "algo/mxv/packed.h"
#include "support/dice.h"
#include "support/library.h"
#include "support/settings.h"

enum { ROWS = 150, COLUMNS = 90 };

static double cells[ROWS][COLUMNS]; // 0 is no entry

static void start(void) {
    library_start("opencl");
    set_tuning("hot_columns", 6);
}

TestSuite(hot_columns, .init = start, .fini = library_stop);

// Row 7 is full. Every eleventh column has `hot_percent` of its cells, and the others a few.
static GrB_Matrix random_matrix(GrB_Type type, unsigned hot_percent, bool is_iso) {
    Dice dice = {1};
    GrB_Matrix A = NULL;
    OK(GrB_Matrix_new(&A, type, ROWS, COLUMNS));
    for (GrB_Index i = 0; i < ROWS; i++)
        for (GrB_Index j = 0; j < COLUMNS; j++) {
            unsigned percent = i == 7 ? 100 : j % 11 == 5 ? hot_percent : 4;
            cells[i][j] = dice_percent(&dice, percent) ? 1 + (double)dice_below(&dice, is_iso ? 1 : 9) : 0;
            if (cells[i][j] != 0)
                OK(GrB_Matrix_setElement(A, cells[i][j], i, j));
        }
    if (is_iso)
        OK(GrB_assign(A, A, NULL, 1, GrB_ALL, ROWS, GrB_ALL, COLUMNS, GrB_DESC_RS));
    return A;
}

// u(j) is j + 1, where j is not a multiple of `gap`.
static void expect_product(GrB_Matrix A, GrB_Type type, GrB_Index gap) {
    GrB_Vector u = NULL, w = NULL;
    OK(GrB_Vector_new(&u, type, COLUMNS));
    OK(GrB_Vector_new(&w, type, ROWS));
    for (GrB_Index j = 0; j < COLUMNS; j++)
        if (!gap || j % gap)
            OK(GrB_Vector_setElement(u, (double)j + 1, j));
    OK(GrB_mxv(w, NULL, NULL, type == GrB_FP32 ? GrB_PLUS_TIMES_SEMIRING_FP32 : GrB_PLUS_TIMES_SEMIRING_FP64,
               A, u, NULL));
    for (GrB_Index i = 0; i < ROWS; i++) {
        double expected = 0, sum = 0;
        for (GrB_Index j = 0; j < COLUMNS; j++)
            expected += !gap || j % gap ? cells[i][j] * ((double)j + 1) : 0;
        GIVES(expected > 0 ? GrB_SUCCESS : GrB_NO_VALUE, GrB_Vector_extractElement(&sum, w, i));
        cr_assert_eq(sum, expected, "row %" PRIu64 " has %g, not %g", i, sum, expected);
    }
    OK(GrB_free(&u));
    OK(GrB_free(&w));
}

static size_t bytes_of(GrB_Matrix A) {
    size_t bytes = 0;
    OK(GxB_Matrix_memoryUsage(&bytes, A));
    return bytes;
}

static void expect_hot_products(GrB_Type type, bool is_iso) {
    GrB_Matrix A = random_matrix(type, 80, is_iso);
    GrB_Index entries = 0;
    OK(GrB_Matrix_nvals(&entries, A));
    OK(gn_implementation_pin("mxv_tiles_opencl"));
    expect_product(A, type, 0);
    size_t unplanned = bytes_of(A);
    OK(gn_implementation_pin("mxv_hot_opencl"));
    expect_product(A, type, 0);
    expect_product(A, type, 4);
    cr_expect_geq(bytes_of(A), unplanned + 3 * entries);

    // The renumbered columns go when the matrix changes.
    OK(GrB_Matrix_setElement(A, cells[0][0] = 3, 0, 0));
    OK(GrB_Matrix_removeElement(A, 7, 5));
    cells[7][5] = 0;
    expect_product(A, type, 0);
    cr_expect_eq(tasks_of("mxv_hot_opencl"), 3);
    OK(GrB_free(&A));
}

Test(hot_columns, single_precision) {
    expect_hot_products(GrB_FP32, false);
}

Test(hot_columns, iso) {
    expect_hot_products(GrB_FP32, true);
}

Test(hot_columns, packing_keeps_all_24_bits) {
    const uint32_t columns[LANE_COLUMNS] = {0xffffff, 0x800001, 0, 0xa1b2c3};
    uint32_t words[LANE_WORDS];
    for (uint32_t k = 0; k < LANE_WORDS; k++)
        words[k] = packed_word(columns, k);
    for (uint32_t k = 0; k < LANE_COLUMNS; k++)
        cr_expect_eq(packed_column(words, k), columns[k]);
}

Test(hot_columns, not_in_double_precision) {
    GrB_Matrix A = random_matrix(GrB_FP64, 80, false);
    OK(gn_implementation_pin("mxv_hot_opencl"));
    expect_product(A, GrB_FP64, 0);
    cr_expect_eq(tasks_of("mxv_hot_opencl"), 0);
    OK(GrB_free(&A));
}

Test(hot_columns, a_matrix_without_any_is_asked_once) {
    GrB_Matrix A = random_matrix(GrB_FP32, 4, false);
    OK(gn_implementation_pin("mxv_hot_opencl"));
    expect_product(A, GrB_FP32, 0);
    expect_product(A, GrB_FP32, 0);
    cr_expect_eq(tasks_of("mxv_hot_opencl"), 1);
    OK(GrB_free(&A));
}
