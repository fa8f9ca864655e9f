// Builds and transposes with enough entries to fill many staging slots, and to shorten a sort's keys.
#include "formats/trial.h"

typedef struct {
    GrB_Index count, *rows, *columns;
    int32_t *values;
} Lists;

static Lists lists_new(GrB_Index count) {
    return (Lists){count, test_allocate(count, sizeof(GrB_Index)), test_allocate(count, sizeof(GrB_Index)),
                   test_allocate(count, sizeof(int32_t))};
}

static void lists_free(Lists *lists) {
    free(lists->rows);
    free(lists->columns);
    free(lists->values);
}

// Every third column is empty, and so is the last. Cells may repeat.
static Lists random_lists(GrB_Index row_count, GrB_Index column_count, GrB_Index count) {
    Lists lists = lists_new(count);
    for (GrB_Index k = 0; k < count; k++) {
        GrB_Index column = trial_below(column_count - 1);
        lists.rows[k] = trial_below(row_count);
        lists.columns[k] = column - (column % 3 == 2);
        lists.values[k] = (int32_t)trial_below(1000);
    }
    return lists;
}

static Lists lists_of(GrB_Matrix A) {
    GrB_Index count = 0;
    MUST(GrB_Matrix_nvals(&count, A));
    Lists lists = lists_new(count);
    MUST(GrB_Matrix_extractTuples_INT32(lists.rows, lists.columns, lists.values, &count, A));
    return lists;
}

// Frees both matrices.
static void require_same(GrB_Matrix *actual, GrB_Matrix *expected) {
    Lists x = lists_of(*actual), y = lists_of(*expected);
    if (x.count != y.count || memcmp(x.rows, y.rows, x.count * sizeof *x.rows) != 0 ||
        memcmp(x.columns, y.columns, x.count * sizeof *x.columns) != 0 ||
        memcmp(x.values, y.values, x.count * sizeof *x.values) != 0)
        context_fail("the device's matrix differs from the host's");
    lists_free(&x);
    lists_free(&y);
    MUST(GrB_Matrix_free(actual));
    MUST(GrB_Matrix_free(expected));
}

static GrB_Matrix empty_csr(GrB_Type type, GrB_Index row_count, GrB_Index column_count) {
    GrB_Matrix A = NULL;
    MUST(gn_matrix_new(&A, type, row_count, column_count, GN_FORMAT_CSR));
    return A;
}

static void try_transpose(GrB_Index column_count) {
    enum { ROWS = 200, ENTRIES_PER_COLUMN = 5 };
    trial_step("transpose %" PRIu64 " columns", column_count);
    Lists in = random_lists(ROWS, column_count, ENTRIES_PER_COLUMN * column_count);
    GrB_Matrix A = empty_csr(GrB_INT32, ROWS, column_count),
               actual = empty_csr(GrB_INT32, column_count, ROWS),
               expected = empty_csr(GrB_INT32, column_count, ROWS);
    MUST(GrB_Matrix_build_INT32(A, in.rows, in.columns, in.values, in.count, GrB_PLUS_INT32));
    MUST(GrB_Matrix_build_INT32(expected, in.columns, in.rows, in.values, in.count, GrB_PLUS_INT32));
    RUN(GrB_transpose(actual, NULL, NULL, A, NULL));
    trial_require_tasks("transpose");
    require_same(&actual, &expected);
    MUST(GrB_Matrix_free(&A));
    lists_free(&in);
}

// The widest matrix leaves keys of more than 8 bits after the first pass.
ON_OPENCL(transpose_drops_the_digits_of_its_keys) {
    static const GrB_Index column_counts[] = {2, 32, 33, 1024, 1500};
    for (size_t k = 0; k < LENGTH_OF(column_counts); k++)
        try_transpose(column_counts[k]);
    try_transpose(testing_full_size() ? 200000 : 20000);
}

ON_OCLGRIND(transpose_with_dropped_digits) {
    try_transpose(70);
}

// The values are cast as they are staged.
ON_OPENCL(build_sends_long_lists_straight_to_the_device) {
    enum { SIDE = 300 };
    Lists in = random_lists(SIDE, SIDE, testing_full_size() ? 5000001 : 3001);
    GrB_Matrix actual = empty_csr(GrB_FP32, SIDE, SIDE), expected = empty_csr(GrB_FP32, SIDE, SIDE);
    MUST(GrB_Matrix_build_INT32(expected, in.rows, in.columns, in.values, in.count, GrB_PLUS_FP32));

    GrB_Index last_row = in.rows[in.count - 1];
    uint64_t moved_before = bytes_transferred();
    in.rows[in.count - 1] = SIDE;
    RUN_GIVING(GrB_INDEX_OUT_OF_BOUNDS,
               GrB_Matrix_build_INT32(actual, in.rows, in.columns, in.values, in.count, GrB_PLUS_FP32));
    cr_expect_eq(bytes_transferred() - moved_before, in.count * sizeof(uint32_t),
                 "the rows are checked on their way to the device");

    in.rows[in.count - 1] = last_row;
    RUN(GrB_Matrix_build_INT32(actual, in.rows, in.columns, in.values, in.count, GrB_PLUS_FP32));
    trial_require_tasks("build");
    require_same(&actual, &expected);
    lists_free(&in);
}
