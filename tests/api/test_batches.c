// gn_matrix_from_batches against a table of cells that is filled one tuple at a time.
#include "support/dice.h"
#include "support/literals.h"

TestSuite(batches, .init = literals_start_on_cpu, .fini = library_stop);

enum { SIDE = 40, BATCHES = 5 };

typedef struct {
    bool has[SIDE][SIDE];
    int64_t value[SIDE][SIDE];
    uint64_t entries, repeats;
} Cells;

// By MINUS, so that the order matters.
static bool enter(Cells *cells, size_t row, size_t column, int64_t value) {
    bool repeats = cells->has[row][column];
    cells->value[row][column] = repeats ? cells->value[row][column] - value : value;
    cells->has[row][column] = true;
    cells->entries += !repeats;
    return repeats;
}

static gn_tuple_batch random_batch(Dice *dice, Cells *cells, uint32_t stride, bool mirrors) {
    size_t count = dice_below(dice, 3) * dice_below(dice, 400);
    int64_t *values = calloc(count + 1, sizeof *values);
    gn_tuple_batch batch = {calloc(count + 1, sizeof(uint32_t)), calloc(count + 1, sizeof(uint32_t)), values,
                            count};
    for (size_t k = 0; k < count; k++) {
        size_t row = dice_below(dice, SIDE), column = dice_below(dice, SIDE);
        batch.rows[k] = (uint32_t)row * stride;
        batch.columns[k] = (uint32_t)column * stride;
        values[k] = (int64_t)dice_below(dice, 1000);
        cells->repeats += enter(cells, row, column, values[k]);
        if (mirrors && row != column)
            enter(cells, column, row, -values[k]);
    }
    return batch;
}

static void expect_cells(GrB_Matrix A, const Cells *cells, GrB_Index stride) {
    GrB_Index entries = 0, right = 0;
    OK(GrB_Matrix_nvals(&entries, A));
    for (size_t row = 0; row < SIDE; row++) {
        for (size_t column = 0; column < SIDE; column++) {
            int64_t value = 0;
            right +=
                GrB_Matrix_extractElement_INT64(&value, A, row * stride, column * stride) == GrB_SUCCESS &&
                cells->has[row][column] && value == cells->value[row][column];
        }
    }
    cr_expect(entries == cells->entries && right == entries);
}

Test(batches, repeats_combine_in_order_on_any_shape) {
    const uint32_t strides[] = {1, 1000, UINT32_MAX / SIDE};
    for (uint64_t seed = 0; seed < 12; seed++) {
        Dice dice = {seed};
        Cells cells = {0};
        uint32_t stride = strides[seed % LENGTH_OF(strides)];
        gn_tuple_batch batches[BATCHES];
        for (size_t b = 0; b < BATCHES; b++)
            batches[b] = random_batch(&dice, &cells, stride, seed % 2);
        GrB_Matrix A = NULL;
        uint64_t repeats = 0, side = (uint64_t)SIDE * stride;
        OK(gn_matrix_from_batches(&A, &repeats, GrB_INT64, side, side, batches, BATCHES, GrB_MINUS_INT64,
                                  seed % 2 ? GrB_AINV_INT64 : NULL));
        cr_expect_eq(repeats, cells.repeats);
        expect_cells(A, &cells, stride);
        OK(GrB_Matrix_free(&A));
    }
}

static GrB_Info with_one_tuple(uint32_t row, GrB_Index columns, GrB_BinaryOp dup, GrB_UnaryOp mirror) {
    gn_tuple_batch batch = {calloc(1, sizeof(uint32_t)), calloc(1, sizeof(uint32_t)), NULL, 1};
    batch.rows[0] = row;
    GrB_Matrix A = NULL;
    GrB_Info status = gn_matrix_from_batches(&A, NULL, GrB_FP32, 2, columns, &batch, 1, dup, mirror);
    cr_expect(!batch.rows && batch.count == 0 && (A != NULL) == (status == GrB_SUCCESS));
    GrB_Matrix_free(&A);
    return status;
}

Test(batches, a_refusal_still_frees_them) {
    cr_expect_eq(with_one_tuple(1, 2, GrB_MIN_FP32, NULL), GrB_SUCCESS);
    cr_expect_eq(with_one_tuple(2, 2, GrB_MIN_FP32, NULL), GrB_INDEX_OUT_OF_BOUNDS);
    cr_expect_eq(with_one_tuple(1, 3, GrB_MIN_FP32, GrB_AINV_FP32), GrB_DIMENSION_MISMATCH);
    cr_expect_eq(with_one_tuple(1, 2, NULL, NULL), GrB_NULL_POINTER);
}
