// A product of sparse matrices adds each cell's rounded terms in the order of the inner index.
#include "api/both_devices.h"
#include "support/dice.h"

// Under the shrunk tuning, the first TINY_ROWS rows of A are merged. The others grow through tiles and
// windows up to the limit of ordered sums, which only the last row passes.
enum { TINY_ROWS = 32, ROWS = 64, INNER = 128, COLUMNS = 400, MOST_TURNS = 100, SHORT_ROWS_OF_B = 8 };

// A zero stands for no entry.
static double a[ROWS][INNER], b[INNER][COLUMNS], mask[ROWS][COLUMNS];

// The values have every digit and many sizes, so that another order or a fused product gives other bits.
static void scatter(Dice *dice, double *cells, size_t length, size_t count) {
    while (count > 0) {
        double *cell = &cells[dice_below(dice, length)];
        count -= *cell == 0;
        *cell = ldexp((double)(int64_t)(dice_bits(dice) | 1), -(int)dice_below(dice, 4) - 60);
    }
}

static void draw_operands(void) {
    Dice dice = {1};
    for (size_t i = 0; i < TINY_ROWS; i++)
        scatter(&dice, a[i], SHORT_ROWS_OF_B, i % 4);
    for (size_t i = TINY_ROWS, step = 0; i + 1 < ROWS; i++, step++)
        scatter(&dice, a[i], INNER, step % 5 == 0 ? MOST_TURNS - 3 * step : step / 2);
    scatter(&dice, a[ROWS - 1], INNER, MOST_TURNS + 1);
    for (size_t k = 0; k < INNER; k++)
        if (k % 16 == 15)
            scatter(&dice, b[k], COLUMNS, COLUMNS / 2);
        else
            scatter(&dice, b[k], 12, (k + 7) % 10);
    for (size_t i = 0; i < ROWS; i++) {
        scatter(&dice, mask[i], 12, 6);
        scatter(&dice, mask[i], COLUMNS, i);
    }
}

static GrB_Matrix matrix_of(const void *cells, GrB_Index rows, GrB_Index columns) {
    GrB_Matrix A = NULL;
    OK(gn_matrix_new(&A, GrB_FP64, rows, columns, GN_FORMAT_CSR));
    for (GrB_Index k = 0; k < rows * columns; k++) {
        double value = 0;
        memcpy(&value, (const char *)cells + k * sizeof value, sizeof value);
        if (value != 0)
            OK(GrB_Matrix_setElement_FP64(A, value, k / columns, k % columns));
    }
    return A;
}

static double sum_in_order(size_t i, size_t j) {
    double sum = 0;
    for (size_t k = 0; k < INNER; k++) {
        volatile double term = a[i][k] * b[k][j];
        sum += term;
    }
    return sum;
}

static void expect_ordered_sums(GrB_Matrix A, GrB_Matrix B, GrB_Matrix M) {
    GrB_Matrix C = NULL;
    OK(GrB_Matrix_new(&C, GrB_FP64, ROWS, COLUMNS));
    OK(GrB_mxm(C, M, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, A, B, GrB_DESC_S));
    for (size_t i = 0; i < ROWS; i++)
        for (size_t j = 0; j < COLUMNS; j++) {
            double actual = 0, expected = !M || mask[i][j] != 0 ? sum_in_order(i, j) : 0;
            GrB_Info info = GrB_Matrix_extractElement_FP64(&actual, C, i, j);
            if (info != (expected != 0 ? GrB_SUCCESS : GrB_NO_VALUE) ||
                !(fabs(actual - expected) <= (i + 1 < ROWS ? 0 : 1e-10)))
                cr_assert_fail("C(%zu, %zu) is %a, and not %a", i, j, actual, expected);
        }
    OK(GrB_free(&C));
}

static void multiply_in_order(void) {
    const char *implementation = rig_is_on_opencl() ? "mxm_hash_opencl" : "mxm_hash_cpu";
    draw_operands();
    GrB_Matrix A = matrix_of(a, ROWS, INNER), B = matrix_of(b, INNER, COLUMNS),
               M = matrix_of(mask, ROWS, COLUMNS);
    OK(gn_implementation_pin(implementation));
    expect_ordered_sums(A, B, NULL);
    expect_ordered_sums(A, B, M);
    cr_expect_eq(tasks_of(implementation), 2);
    OK(GrB_free(&A));
    OK(GrB_free(&B));
    OK(GrB_free(&M));
}

RIG_TEST(ordered_sums, of_a_sparse_product_on_cpu, multiply_in_order, "cpu")

// PoCL runs a group's items in order anyway. Oclgrind does not, and so notices entries that take no turns.
Test(small, ordered_sums_of_a_sparse_product) {
    library_suit_oclgrind();
    rig_start("opencl");
    multiply_in_order();
    rig_stop();
}
