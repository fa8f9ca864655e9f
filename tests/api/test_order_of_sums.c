// A short line of a small CSR matrix is summed as a plain loop would sum it, whatever the device.
#include "api/both_devices.h"
#include "support/settings.h"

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
