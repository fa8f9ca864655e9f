// A short line of a small CSR matrix is summed as a plain loop would sum it, whatever the device. So is each
// cell of a sparse product on the CPU.
#include <omp.h>

#include "api/both_devices.h"
#include "support/settings.h"
#include "support/tasks.h"

enum { SIDE = 400, BAND = 120, ENTRIES = SIDE * BAND };

static void expect_sums(GrB_Matrix A, GrB_Descriptor desc, const float *expected) {
    GrB_Vector w = NULL;
    OK(GrB_Vector_new(&w, GrB_FP32, SIDE));
    OK(GrB_reduce(w, NULL, NULL, GrB_PLUS_MONOID_FP32, A, desc));
    for (GrB_Index line = 0; line < SIDE; line++) {
        float sum = 0;
        OK(GrB_Vector_extractElement(&sum, w, line));
        cr_assert_eq(sum, expected[line], "line %d has %a for %a", (int)line, sum, expected[line]);
    }
    OK(GrB_free(&w));
}

WORKS_ON_BOTH(order_of_sums, short_lines_are_added_from_the_left) {
    set_tuning("ordered_row", BAND);
    set_tuning("ordered_entries", ENTRIES);
    static GrB_Index rows[ENTRIES], columns[ENTRIES];
    static float values[ENTRIES], row_sums[SIDE], column_sums[SIDE];
    GrB_Index count = 0;
    for (GrB_Index i = 0; i < SIDE; i++)
        for (GrB_Index j = 0; j < SIDE; j++)
            if ((i + j) % SIDE < BAND) {
                float value = (count % 2 ? -1e6F : 1e6F) / (float)(1 + count % 97);
                rows[count] = i;
                columns[count] = j;
                values[count++] = value;
                row_sums[i] += value;
                column_sums[j] += value;
            }
    GrB_Matrix A = NULL;
    OK(GrB_Matrix_new(&A, GrB_FP32, SIDE, SIDE));
    OK(gn_matrix_convert(A, GN_FORMAT_CSR, NULL));
    OK(GrB_Matrix_build(A, rows, columns, values, count, NULL));
    expect_sums(A, NULL, row_sums);
    expect_sums(A, GrB_DESC_T0, column_sums);
    OK(GrB_free(&A));
}

enum { ROWS = 3, INNER = 200, COLUMNS = 5 };

// Its terms are of very different sizes, so that another order gives other bits.
static float uneven(GrB_Index k) {
    return (k % 2 ? -1e6F : 1e6F) / (float)(1 + k * 7 % 97);
}

// The rows of A are unsorted, as an earlier product leaves them: here one that reverses the columns.
static GrB_Matrix unsorted_rows(void) {
    GrB_Matrix A = NULL, reversal = NULL;
    OK(GrB_Matrix_new(&A, GrB_FP32, ROWS, INNER));
    OK(GrB_Matrix_new(&reversal, GrB_FP32, INNER, INNER));
    for (GrB_Index k = 0; k < INNER; k++) {
        OK(GrB_Matrix_setElement(reversal, 1.0F, INNER - 1 - k, k));
        for (GrB_Index i = 0; i < ROWS && k > 0; i++)
            OK(GrB_Matrix_setElement(A, uneven(i + k), i, INNER - 1 - k));
    }
    OK(gn_implementation_pin(NULL));
    OK(gn_implementation_pin("mxm_hash_cpu"));
    OK(gn_matrix_convert(A, GN_FORMAT_CSR, NULL));
    OK(GrB_mxm(A, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, A, reversal, NULL));
    OK(GrB_free(&reversal));
    return A;
}

static void expect_ordered_product(const char *product, const char *by_vector) {
    GrB_Matrix A = unsorted_rows(), B = NULL, C = NULL;
    OK(GrB_Matrix_new(&B, GrB_FP32, INNER, COLUMNS));
    OK(GrB_Matrix_new(&C, GrB_FP32, ROWS, COLUMNS));
    OK(gn_matrix_convert(B, GN_FORMAT_CSR, NULL));
    for (GrB_Index k = 1; k < INNER; k++)
        for (GrB_Index j = 0; j < COLUMNS; j++)
            OK(GrB_Matrix_setElement(B, (float)(1 << j), k, j));
    OK(gn_implementation_pin(product));
    OK(gn_implementation_pin(by_vector));
    uint64_t before = tasks_of(product);
    OK(GrB_mxm(C, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, A, B, NULL));
    cr_expect_gt(tasks_of(product), before, "%s did not run", product);
    for (GrB_Index i = 0; i < ROWS; i++)
        for (GrB_Index j = 0; j < COLUMNS; j++) {
            float sum = 0, expected = 0;
            for (GrB_Index k = 1; k < INNER; k++)
                expected += uneven(i + k) * (float)(1 << j);
            OK(GrB_Matrix_extractElement(&sum, C, i, j));
            cr_assert_eq(sum, expected, "%s and %s give %a for %a", product, by_vector, sum, expected);
        }
    GrB_free(&A), GrB_free(&B), GrB_free(&C);
}

Test(order_of_sums, the_cpu_adds_a_sparse_product_in_order_on_any_number_of_threads) {
    library_start("cpu");
    set_tuning("grain", 16);
    for (int threads = 1; threads <= 7; threads += 3) {
        omp_set_num_threads(threads);
        expect_ordered_product("mxm_hash_cpu", "mxv_pull_cpu");
        expect_ordered_product("mxm_narrow_cpu", "mxv_pull_cpu");
        expect_ordered_product("mxm_expand_cpu", "mxv_pull_cpu");
        expect_ordered_product("mxm_vectors_cpu", "mxv_pull_cpu");
        expect_ordered_product("mxm_vectors_cpu", "mxv_push_cpu");
        expect_ordered_product("mxm_vectors_cpu", "mxv_expand_cpu");
    }
    library_stop();
}

static double total_of(GrB_Matrix A, const char *pin) {
    double sum = 0;
    OK(gn_implementation_pin(pin));
    OK(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_FP64, A, NULL));
    OK(gn_implementation_pin(NULL));
    return sum;
}

Test(order_of_sums, a_few_entries_are_summed_without_a_task_to_the_same_bits) {
    enum { LENGTH = 60, CHANGED = 7 };
    library_start("cpu");
    set_tuning("ordered_row", LENGTH);
    const gn_format formats[] = {GN_FORMAT_CSR, GN_FORMAT_DENSE_BY_ROW};
    for (size_t k = 0; k < 2; k++) {
        GrB_Matrix A = NULL;
        OK(GrB_Matrix_new(&A, GrB_FP32, 1, LENGTH));
        double expected = 0;
        for (GrB_Index i = 0; i < LENGTH; i += 2) {
            float value = i == 0 ? 1e18F : uneven(i / 2);
            OK(GrB_Matrix_setElement(A, value, 0, i));
            expected += value;
        }
        OK(gn_matrix_convert(A, formats[k], NULL));
        OK(GrB_wait(A, GrB_MATERIALIZE));
        uint64_t tasks = tasks_of("m_reduce_cpu");
        cr_expect_eq(total_of(A, NULL), expected);
        cr_expect_eq(tasks_of("m_reduce_cpu"), tasks);
        cr_expect_eq(total_of(A, "m_reduce_cpu"), expected);
        cr_expect_eq(tasks_of("m_reduce_cpu"), tasks + 1);

        OK(GrB_Matrix_setElement(A, INFINITY, 0, CHANGED));
        cr_expect_eq(total_of(A, NULL), INFINITY);
        OK(GrB_free(&A));
    }
    library_stop();
}
