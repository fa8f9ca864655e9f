// The swept layout that a much used matrix keeps for mxv.
#include "formats/matrix.h"
#include "opencl/device.h"
#include "support/dice.h"
#include "support/library.h"
#include "support/settings.h"

enum { ROWS = 400, COLUMNS = 300, FULL_ROW = 7, EMPTY_ROW = 9 };

static const char sweep[] = "mxv_sweep_opencl", tiles[] = "mxv_tiles_opencl";

static double cells[ROWS][COLUMNS]; // 0 is no entry

static void start(void) {
    library_start("opencl");
}

TestSuite(sweep, .init = start, .fini = library_stop);

// A shape gives the chance, in percent, that a cell has an entry.
typedef unsigned Shape(GrB_Index i, GrB_Index j);

// The full row has slots in more than one block. Some windows of columns are empty.
static unsigned skewed(GrB_Index i, GrB_Index j) {
    return i == FULL_ROW ? 100 : i == EMPTY_ROW || j / 40 == 3 ? 0 : j % 50 == 5 ? 60 : 1;
}

static unsigned banded(GrB_Index i, GrB_Index j) {
    return i % COLUMNS >= j && i % COLUMNS < j + 3 ? 100 : 0;
}

static GrB_Matrix random_matrix(GrB_Type type, Shape *shape) {
    Dice dice = {1};
    GrB_Matrix A = NULL;
    OK(GrB_Matrix_new(&A, type, ROWS, COLUMNS));
    for (GrB_Index i = 0; i < ROWS; i++)
        for (GrB_Index j = 0; j < COLUMNS; j++) {
            cells[i][j] = dice_percent(&dice, shape(i, j)) ? 1 + (double)dice_below(&dice, 9) : 0;
            if (cells[i][j] != 0)
                OK(GrB_Matrix_setElement(A, cells[i][j], i, j));
        }
    OK(GrB_wait(A, GrB_MATERIALIZE));
    return A;
}

typedef struct {
    bool is_min_plus; // in fp64, and otherwise it is plus-times in fp32
    bool transposes;
    GrB_Index gap; // u(j) is j + 1, where j is not a multiple of this
} Product;

static bool has_entry(Product product, GrB_Index j) {
    return !product.gap || j % product.gap != 0;
}

// Returns 0 for a row without terms.
static double expected_sum(Product product, GrB_Index i) {
    double sum = 0;
    for (GrB_Index j = 0; j < (product.transposes ? ROWS : COLUMNS); j++) {
        double a = product.transposes ? cells[j][i] : cells[i][j], u = (double)j + 1;
        if (a != 0 && has_entry(product, j))
            sum = !product.is_min_plus ? sum + a * u : sum == 0 ? a + u : fmin(sum, a + u);
    }
    return sum;
}

static void expect_product(GrB_Matrix A, Product product) {
    GrB_Type type = product.is_min_plus ? GrB_FP64 : GrB_FP32;
    GrB_Index inner = product.transposes ? ROWS : COLUMNS, outer = ROWS + COLUMNS - inner;
    GrB_Vector u = NULL, w = NULL;
    OK(GrB_Vector_new(&u, type, inner));
    OK(GrB_Vector_new(&w, type, outer));
    if (!product.gap) // A dense vector is pulled.
        OK(GrB_assign(u, NULL, NULL, 0, GrB_ALL, inner, NULL));
    for (GrB_Index j = 0; j < inner; j++)
        if (has_entry(product, j))
            OK(GrB_Vector_setElement(u, (double)j + 1, j));
    OK(GrB_mxv(w, NULL, NULL, product.is_min_plus ? GrB_MIN_PLUS_SEMIRING_FP64 : GrB_PLUS_TIMES_SEMIRING_FP32,
               A, u, product.transposes ? GrB_DESC_T0 : NULL));
    for (GrB_Index i = 0; i < outer; i++) {
        double expected = expected_sum(product, i), sum = 0;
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

Test(sweep, both_directions_follow_a_change) {
    GrB_Matrix A = random_matrix(GrB_FP32, skewed);
    OK(gn_implementation_pin(sweep));
    expect_product(A, (Product){0});
    expect_product(A, (Product){.transposes = true});
    OK(GrB_Matrix_setElement(A, cells[FULL_ROW][0] = 77, FULL_ROW, 0));
    expect_product(A, (Product){0});
    OK(GrB_Matrix_removeElement(A, FULL_ROW, 5));
    cells[FULL_ROW][5] = 0;
    expect_product(A, (Product){.transposes = true});
    cr_expect_eq(tasks_of(sweep), 4);
    OK(GrB_free(&A));
}

// The band then has more merges in a round than a group has items, and the full row has only spills.
Test(sweep, a_row_may_meet_one_round_many_times) {
    set_tuning("slot_entries", COLUMNS);
    OK(gn_implementation_pin(sweep));
    for (unsigned k = 0; k < 2; k++) {
        GrB_Matrix A = random_matrix(GrB_FP32, k ? skewed : banded);
        expect_product(A, (Product){0});
        OK(GrB_free(&A));
    }
    cr_expect_eq(tasks_of(sweep), 2);
}

// Returns the sum of a long row of fractions, which another order of its terms would round differently.
static float inexact_sum(void) {
    GrB_Matrix A = random_matrix(GrB_FP32, skewed);
    GrB_Vector u = NULL, w = NULL;
    OK(GrB_Vector_new(&u, GrB_FP32, COLUMNS));
    OK(GrB_Vector_new(&w, GrB_FP32, ROWS));
    for (GrB_Index j = 0; j < COLUMNS; j++)
        OK(GrB_Vector_setElement(u, (j % 2 ? 1e4 : -1e4) / ((double)j + 0.3), j));
    OK(GrB_mxv(w, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, A, u, NULL));
    float sum = 0;
    OK(GrB_Vector_extractElement(&sum, w, FULL_ROW));
    OK(GrB_free(&A));
    OK(GrB_free(&u));
    OK(GrB_free(&w));
    return sum;
}

Test(sweep, each_preparation_gives_the_same_digits) {
    set_tuning("slot_entries", 50);
    OK(gn_implementation_pin(sweep));
    float first = inexact_sum();
    for (unsigned k = 0; k < 3; k++)
        cr_expect_eq(inexact_sum(), first);
    cr_expect_eq(tasks_of(sweep), 4);
}

// A matrix this small would need thousands of products to lose as much time as a layout costs. Nor could it
// fill a block for each unit of a large device.
static void multiply_as_if_often(GrB_Matrix A) {
    ((DeviceDescription *)opencl_device())->info.compute_units = 2;
    ((Matrix *)A)->regret = 1;
    expect_product(A, (Product){0});
}

Test(sweep, a_matrix_is_swept_once_that_will_pay) {
    set_tuning("sweep_entries", 1);
    set_tuning("window_bits", 16);
    set_tuning("sweep_gain", 5);
    GrB_Matrix A = random_matrix(GrB_FP32, banded);
    OK(gn_implementation_pin(tiles));
    expect_product(A, (Product){0});
    OK(gn_implementation_pin(NULL));
    expect_product(A, (Product){0});
    cr_expect_eq(tasks_of(sweep), 0);
    size_t bytes = bytes_of(A);
    multiply_as_if_often(A); // The survey finds that a band's gathers are cheap.
    cr_expect_lt(bytes_of(A), bytes + bytes / 4);
    multiply_as_if_often(A);
    expect_product(A, (Product){0});
    cr_expect_eq(tasks_of(sweep), 3);
    cr_expect_gt(bytes_of(A), bytes + bytes / 2);
    OK(GrB_free(&A));
}

Test(sweep, a_band_keeps_its_tiles_where_a_sweep_gains_nothing) {
    set_tuning("sweep_entries", 1);
    set_tuning("window_bits", 16);
    GrB_Matrix A = random_matrix(GrB_FP32, banded);
    OK(gn_implementation_pin(tiles));
    expect_product(A, (Product){0});
    OK(gn_implementation_pin(NULL));
    size_t bytes = bytes_of(A);
    multiply_as_if_often(A);
    multiply_as_if_often(A);
    cr_expect_eq(tasks_of(sweep), 1);
    cr_expect_lt(bytes_of(A), bytes + bytes / 4);
    OK(GrB_free(&A));
}

Test(sweep, a_layout_that_a_full_device_drops_is_not_made_again) {
    GrB_Matrix A = random_matrix(GrB_FP32, skewed);
    OK(gn_implementation_pin(sweep));
    expect_product(A, (Product){0});
    set_device_budget(45000);
    GrB_Matrix B = random_matrix(GrB_FP32, skewed);
    expect_product(B, (Product){0});
    cr_expect_eq(tasks_of(sweep), 1, "the second matrix had no room for a layout");
    set_device_budget(1 << 24);
    for (unsigned k = 0; k < 2; k++)
        expect_product(A, (Product){0});
    cr_expect_eq(tasks_of(sweep), 2);
    OK(GrB_free(&A));
    OK(GrB_free(&B));
}

Test(small, a_sweep_with_wide_sums_and_gaps) {
    library_suit_oclgrind();
    start();
    set_tuning("slot_entries", 5);
    GrB_Matrix A = random_matrix(GrB_FP32, skewed);
    OK(gn_implementation_pin(sweep));
    expect_product(A, (Product){.is_min_plus = true, .gap = 3});
    cr_expect_eq(tasks_of(sweep), 1);
    OK(GrB_free(&A));
    library_stop();
}
