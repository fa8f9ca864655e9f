// The entries that work along a merge path, on rows that are far longer and far shorter than a tile. Random
// calls seldom have such shapes, or a symmetric pattern.
#include "support/dice.h"
#include "support/library.h"
#include "support/tasks.h"

enum { SIDE = 400 };

// A cell of 0 has no entry.
typedef struct {
    int32_t at[SIDE][SIDE];
} Cells;

static Cells a, b, expected;

static void start(void) {
    library_suit_oclgrind();
    library_start("opencl");
}

TestSuite(merge_paths, .init = start, .fini = library_stop);

static GrB_Matrix matrix_of(const Cells *cells) {
    GrB_Matrix A = NULL;
    OK(GrB_Matrix_new(&A, GrB_INT32, SIDE, SIDE));
    for (GrB_Index i = 0; i < SIDE; i++)
        for (GrB_Index j = 0; j < SIDE; j++)
            if (cells->at[i][j])
                OK(GrB_Matrix_setElement(A, cells->at[i][j], i, j));
    OK(gn_matrix_convert(A, GN_FORMAT_CSR, NULL));
    return A;
}

// Frees C.
static void expect_cells(GrB_Matrix C) {
    static GrB_Index rows[SIDE * SIDE], columns[SIDE * SIDE];
    static int32_t values[SIDE * SIDE];
    GrB_Index count = (GrB_Index)SIDE * SIDE, k = 0;
    OK(GrB_Matrix_extractTuples(rows, columns, values, &count, C));
    for (GrB_Index i = 0; i < SIDE; i++)
        for (GrB_Index j = 0; j < SIDE; j++)
            if (expected.at[i][j]) {
                if (k >= count || rows[k] != i || columns[k] != j || values[k] != expected.at[i][j])
                    cr_assert_fail("the entry at (%" PRIu64 ", %" PRIu64 ") is wrong", i, j);
                k++;
            }
    cr_assert_eq(count, k);
    OK(GrB_free(&C));
}

// Rows 3 and 4 are full, so that cuts fall between the two entries of a cell. The middle rows are empty.
static void draw_skewed(Cells *cells, Dice *dice) {
    for (GrB_Index i = 0; i < SIDE; i++) {
        unsigned percent = i == 3 || i == 4 ? 100 : i == SIDE - 1 ? 70 : i > 50 && i < 350 ? 0 : 2;
        for (GrB_Index j = 0; j < SIDE; j++)
            cells->at[i][j] = dice_percent(dice, percent) ? 1 + (int32_t)dice_below(dice, 9) : 0;
    }
}

static void expect_combination(const char *entry, bool is_union) {
    Dice dice = {1};
    draw_skewed(&a, &dice);
    draw_skewed(&b, &dice);
    for (GrB_Index i = 0; i < SIDE; i++)
        for (GrB_Index j = 0; j < SIDE; j++)
            expected.at[i][j] = is_union || (a.at[i][j] && b.at[i][j]) ? a.at[i][j] + b.at[i][j] : 0;
    GrB_Matrix A = matrix_of(&a), B = matrix_of(&b);
    uint64_t before = tasks_of(entry);
    OK(gn_implementation_pin(entry));
    OK(is_union ? GrB_eWiseAdd(A, NULL, NULL, GrB_PLUS_INT32, A, B, NULL)
                : GrB_eWiseMult(A, NULL, NULL, GrB_PLUS_INT32, A, B, NULL));
    expect_cells(A);
    cr_expect_gt(tasks_of(entry), before);
    OK(GrB_free(&B));
}

Test(merge_paths, long_and_empty_rows_span_tiles) {
    expect_combination("ewise_merge_opencl", true);
    expect_combination("ewise_merge_opencl", false);
    expect_combination("ewise_look_up_opencl", false);
}

// Returns whether only the values moved.
static bool transposes_by_mirror(void) {
    for (GrB_Index i = 0; i < SIDE; i++)
        for (GrB_Index j = 0; j < SIDE; j++)
            expected.at[j][i] = a.at[i][j];
    GrB_Matrix A = matrix_of(&a);
    OK(gn_implementation_pin("transpose_mirror_opencl"));
    uint64_t before = tasks_of("transpose_mirror_opencl");
    OK(GrB_transpose(A, NULL, NULL, A, NULL));
    expect_cells(A);
    return tasks_of("transpose_mirror_opencl") > before;
}

// The sample misses the last entry.
Test(merge_paths, one_entry_without_a_mirror_is_noticed) {
    for (int32_t i = 1; i < SIDE - 1; i++)
        for (int32_t j = i > 20 ? i - 20 : 1; j <= i; j += 5) {
            a.at[i][j] = i;
            a.at[j][i] = -j;
        }
    cr_expect(transposes_by_mirror());
    a.at[SIDE - 1][0] = 7;
    cr_expect_not(transposes_by_mirror());
}
