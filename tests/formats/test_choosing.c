// Whatever an operand's format, a product reaches the kernel that suits its entries, and a small assignment
// copies nothing.
#include <math.h>

#include "api/both_devices.h"
#include "support/settings.h"

enum { MOST_CELLS = 130 * 130 };

// This is the model of a matrix of GrB_FP32.
typedef struct {
    GrB_Index rows, columns;
    float values[MOST_CELLS];
    bool present[MOST_CELLS];
} Cells;

static Cells a, b, c;
static bool uses_integers; // The matrices are of GrB_INT32 instead.

// Every `period`-th cell is a gap, or none if that is 0.
static void cells_fill(Cells *cells, GrB_Index rows, GrB_Index columns, GrB_Index period) {
    cells->rows = rows;
    cells->columns = columns;
    for (GrB_Index k = 0; k < rows * columns; k++) {
        cells->values[k] = (float)((k * 7 + rows) % 11) - 4;
        cells->present[k] = period == 0 || k % period != 0;
    }
}

static void cells_fill_diagonal(Cells *cells, GrB_Index n, GrB_Index period) {
    cells_fill(cells, n, n, 0);
    for (GrB_Index k = 0; k < n * n; k++)
        cells->present[k] = k / n == k % n && (period == 0 || k / n % period != 0);
}

static GrB_Matrix matrix_holding(const Cells *cells, gn_format format) {
    static GrB_Index rows[MOST_CELLS], columns[MOST_CELLS];
    static float values[MOST_CELLS];
    GrB_Index count = 0;
    for (GrB_Index k = 0; k < cells->rows * cells->columns; k++) {
        rows[count] = k / cells->columns;
        columns[count] = k % cells->columns;
        values[count] = cells->values[k];
        count += cells->present[k];
    }
    GrB_Matrix A = NULL;
    OK(gn_matrix_new(&A, uses_integers ? GrB_INT32 : GrB_FP32, cells->rows, cells->columns, format));
    OK(GrB_Matrix_build(A, rows, columns, values, count, NULL));
    return A;
}

static void expect_cells(GrB_Matrix A, const Cells *cells) {
    static GrB_Index rows[MOST_CELLS], columns[MOST_CELLS];
    static float values[MOST_CELLS];
    GrB_Index count = MOST_CELLS, expected = 0;
    OK(GrB_Matrix_extractTuples(rows, columns, values, &count, A));
    for (GrB_Index k = 0; k < cells->rows * cells->columns; k++)
        expected += cells->present[k];
    cr_assert_eq(count, expected);
    for (GrB_Index k = 0; k < count; k++) {
        GrB_Index cell = rows[k] * cells->columns + columns[k];
        float wanted = cells->values[cell];
        if (!cells->present[cell] || (values[k] != wanted && !(isnan(values[k]) && isnan(wanted))))
            cr_assert_fail("(%" PRIu64 ", %" PRIu64 ") is %g and not %g", rows[k], columns[k],
                           (double)values[k], (double)wanted);
    }
}

static void expect_format(GrB_Matrix A, gn_format expected) {
    gn_format format = GN_FORMAT_AUTO;
    OK(gn_matrix_get_format(&format, A));
    cr_expect_eq(format, expected);
}

static uint64_t tasks_here(const char *stem) {
    char name[64];
    (void)snprintf(name, sizeof name, "%s_%s", stem, rig_is_on_opencl() ? "opencl" : "cpu");
    return tasks_of(name);
}

// ---- Products

static void model_product(bool is_min_plus) {
    cells_fill(&c, a.rows, b.columns, 1);
    for (GrB_Index cell = 0; cell < c.rows * c.columns; cell++)
        for (GrB_Index k = 0; k < a.columns; k++) {
            GrB_Index in_a = cell / c.columns * a.columns + k, in_b = k * b.columns + cell % c.columns;
            if (!a.present[in_a] || !b.present[in_b])
                continue;
            float x = a.values[in_a], y = b.values[in_b], sum = c.values[cell];
            float term = is_min_plus ? x + y : x * y;
            c.values[cell] = !c.present[cell] ? term : is_min_plus ? fminf(sum, term) : sum + term;
            c.present[cell] = true;
        }
}

// Multiplies a by b in those formats, and returns how many tasks that implementation ran for it.
static uint64_t multiply(const char *stem, gn_format first, gn_format second, bool is_min_plus) {
    GrB_Matrix A = matrix_holding(&a, first), B = matrix_holding(&b, second), C = NULL;
    OK(GrB_Matrix_new(&C, GrB_FP32, a.rows, b.columns));
    GrB_Semiring min_plus = uses_integers ? GrB_MIN_PLUS_SEMIRING_INT32 : GrB_MIN_PLUS_SEMIRING_FP32;
    GrB_Semiring plus_times = uses_integers ? GrB_PLUS_TIMES_SEMIRING_INT32 : GrB_PLUS_TIMES_SEMIRING_FP32;
    uint64_t before = tasks_here(stem);
    OK(GrB_mxm(C, NULL, NULL, is_min_plus ? min_plus : plus_times, A, B, NULL));
    uint64_t tasks = tasks_here(stem) - before;
    model_product(is_min_plus);
    expect_cells(C, &c);
    expect_format(A, first);
    expect_format(B, second);
    OK(GrB_free(&A));
    OK(GrB_free(&B));
    OK(GrB_free(&C));
    return tasks;
}

static void pin_here(const char *stem) {
    char name[64];
    (void)snprintf(name, sizeof name, "%s_%s", stem, rig_is_on_opencl() ? "opencl" : "cpu");
    OK(gn_implementation_pin(name));
}

// The values are integers, since reals go to another entry on a device with tensor cores.
WORKS_ON_BOTH(choosing, full_csr_multiplies_as_dense) {
    uses_integers = true;
    cells_fill(&a, 41, 30, 0);
    cells_fill(&b, 30, 35, 0);
    cr_expect_eq(multiply("mxm_blocks", GN_FORMAT_CSR, GN_FORMAT_CSR, false), 1);
    cells_fill(&a, 41, 30, 2);
    memset(a.present, 0, a.columns);
    const char *by_full = rig_is_on_opencl() ? "mxm_rows" : "mxm_panels";
    pin_here(by_full);
    cr_expect_eq(multiply(by_full, GN_FORMAT_CSR, GN_FORMAT_CSR, false), 1);
}

TEST_ON(cpu, choosing, products_wider_than_a_panel) {
    cells_fill(&a, 9, 20, 3);
    cells_fill(&b, 20, 601, 0);
    pin_here("mxm_panels");
    cr_expect_eq(multiply("mxm_panels", GN_FORMAT_CSR, GN_FORMAT_DENSE_BY_COLUMN, true), 1);
}

TEST_ON(cpu, choosing, few_gaps_are_filled) {
    cells_fill(&a, 130, 130, 1000);
    cells_fill(&b, 130, 130, 50);
    set_tuning("grain", 1 << 20);
    cr_expect_eq(multiply("mxm_filled", GN_FORMAT_DENSE_BY_ROW, GN_FORMAT_DENSE_BY_ROW, false), 1);
    cr_expect_eq(multiply("mxm_filled", GN_FORMAT_CSR, GN_FORMAT_CSR, false), 1);
}

// Row 1 of A is empty. Row 2 meets column 0 of B only in its last word of bits, and row 3 does not meet it.
static void fill_with_gaps(void) {
    enum { INNER = 70, COLUMNS = 9 };
    cells_fill(&a, 7, INNER, 5);
    cells_fill(&b, INNER, COLUMNS, 4);
    for (GrB_Index k = 0; k < INNER; k++) {
        a.present[INNER + k] = false;
        a.present[2 * (GrB_Index)INNER + k] = k % 2 == 0 || k == INNER - 1;
        a.present[3 * (GrB_Index)INNER + k] = k % 2 == 0;
        b.present[k * COLUMNS] = k % 2 == 1;
    }
}

WORKS_ON_BOTH(choosing, filled_gaps_leave_no_trace) {
    pin_here("mxm_filled");
    fill_with_gaps();
    cr_expect_eq(multiply("mxm_filled", GN_FORMAT_DENSE_BY_COLUMN, GN_FORMAT_CSR, false), 1);
    b.values[1] = -INFINITY;
    b.values[2] = NAN;
    cr_expect_eq(multiply("mxm_filled", GN_FORMAT_DENSE_BY_ROW, GN_FORMAT_DENSE_BY_ROW, true), 1);
    // Zero times these is not zero.
    cr_expect_eq(multiply("mxm_filled", GN_FORMAT_DENSE_BY_ROW, GN_FORMAT_DENSE_BY_ROW, false), 0);
    fill_with_gaps();
    a.values[1] = INFINITY;
    cr_expect_eq(multiply("mxm_filled", GN_FORMAT_DENSE_BY_ROW, GN_FORMAT_DENSE_BY_ROW, false), 0);
}

TEST_ON(cpu, choosing, integers_are_filled_unless_they_are_large) {
    pin_here("mxm_filled");
    uses_integers = true;
    fill_with_gaps();
    cr_expect_eq(multiply("mxm_filled", GN_FORMAT_DENSE_BY_ROW, GN_FORMAT_DENSE_BY_ROW, true), 1);
    // Added to a filler, this would make the least term.
    memset(b.values, 0, sizeof b.values);
    a.values[4 * a.columns + 1] = -0x1p30F;
    cr_expect_eq(multiply("mxm_filled", GN_FORMAT_DENSE_BY_ROW, GN_FORMAT_DENSE_BY_ROW, true), 0);
}

WORKS_ON_BOTH(choosing, a_sparse_matrix_meets_filled_gaps) {
    pin_here("mxm_filled");
    cells_fill(&a, 30, 40, 0);
    for (GrB_Index k = 0; k < a.rows * a.columns; k++)
        a.present[k] = k % 27 == 0 && k / a.columns != 5;
    cells_fill(&b, 40, 13, 2);
    cr_expect_eq(multiply("mxm_filled", GN_FORMAT_CSR, GN_FORMAT_DENSE_BY_ROW, false), 1);
    a.values[27] = INFINITY;
    cr_expect_eq(multiply("mxm_filled", GN_FORMAT_CSR, GN_FORMAT_DENSE_BY_ROW, false), 0);
}

static void scale_both_sides(gn_format format, GrB_Index period_of_x, GrB_Index period_of_d) {
    enum { ROWS = 23, COLUMNS = 19 };
    cells_fill_diagonal(&a, ROWS, period_of_d);
    cells_fill(&b, ROWS, COLUMNS, period_of_x);
    cr_expect_eq(multiply("mxm_scale", GN_FORMAT_CSR, format, false), 1);
    cells_fill(&a, ROWS, COLUMNS, period_of_x);
    cells_fill_diagonal(&b, COLUMNS, period_of_d);
    cr_expect_eq(multiply("mxm_scale", format, GN_FORMAT_CSR, false), 1);
}

WORKS_ON_BOTH(choosing, diagonals_scale) {
    static const gn_format formats[] = {GN_FORMAT_CSR, GN_FORMAT_DENSE_BY_ROW, GN_FORMAT_DENSE_BY_COLUMN};
    pin_here("mxm_scale");
    for (size_t k = 0; k < 4 * sizeof formats / sizeof formats[0]; k++)
        scale_both_sides(formats[k / 4], k & 1 ? 3 : 0, k & 2 ? 4 : 0);
    // This has the count of a diagonal, and one entry beside it.
    b.present[b.columns + 1] = false;
    b.present[b.columns + 2] = true;
    cr_expect_eq(multiply("mxm_scale", GN_FORMAT_DENSE_BY_ROW, GN_FORMAT_CSR, false), 0);
}

TEST_ON(cpu, choosing, scaling_needs_no_pin) {
    cells_fill_diagonal(&a, 130, 0);
    cells_fill(&b, 130, 130, 3);
    cr_expect_eq(multiply("mxm_scale", GN_FORMAT_CSR, GN_FORMAT_CSR, true), 1);
    cells_fill(&a, 130, 130, 0);
    cells_fill_diagonal(&b, 130, 0);
    cr_expect_eq(multiply("mxm_scale", GN_FORMAT_DENSE_BY_ROW, GN_FORMAT_CSR, true), 1);
}

// ---- Assignments

static size_t bytes_of(GrB_Matrix A) {
    size_t bytes = 0;
    OK(GxB_Matrix_memoryUsage(&bytes, A));
    return bytes;
}

static void assign_block(gn_format format) {
    enum { N = 40 };
    static const GrB_Index rows[] = {31, 30}, columns[] = {2, 5};
    cells_fill(&c, N, N, 0);
    for (GrB_Index k = 0; format == GN_FORMAT_PACKED_LOWER && k < c.rows * N; k++)
        c.present[k] = k % N <= k / N;
    GrB_Matrix C = matrix_holding(&c, format);
    uint64_t copies = tasks_here("copy_dense") + tasks_here("copy_packed");
    size_t bytes = bytes_of(C);
    OK(GrB_Matrix_assign_FP32(C, NULL, NULL, 20, rows, 2, columns, 2, NULL));
    OK(GrB_Matrix_assign_FP32(C, NULL, GrB_PLUS_FP32, 3, rows, 2, columns, 2, NULL));
    cr_expect_eq(tasks_here("copy_dense") + tasks_here("copy_packed"), copies);
    // It has not been given a byte for each cell, to mark gaps.
    cr_expect_lt(bytes_of(C), bytes + N * N / 2);
    for (size_t k = 0; k < 4; k++)
        c.values[rows[k / 2] * N + columns[k % 2]] = 23;
    expect_cells(C, &c);
    expect_format(C, format);
    OK(GrB_free(&C));
}

WORKS_ON_BOTH(choosing, small_assignments_copy_nothing) {
    assign_block(GN_FORMAT_DENSE_BY_ROW);
    assign_block(GN_FORMAT_DENSE_BY_COLUMN);
    assign_block(GN_FORMAT_PACKED_LOWER);
}

Test(small, gaps_and_diagonals) {
    library_suit_oclgrind();
    rig_start("opencl");
    pin_here("mxm_filled");
    fill_with_gaps();
    cr_expect_eq(multiply("mxm_filled", GN_FORMAT_DENSE_BY_ROW, GN_FORMAT_DENSE_BY_ROW, false), 1);
    pin_here("mxm_scale");
    scale_both_sides(GN_FORMAT_CSR, 3, 4);
    scale_both_sides(GN_FORMAT_DENSE_BY_ROW, 3, 0);
    rig_stop();
}
