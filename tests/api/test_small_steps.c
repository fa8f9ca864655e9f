// The host's short ways: tuples that come row by row, logs whose cells rise, edits of dense cells, and dot
// products under a small mask.
#include "api/both_devices.h"
#include "formats/matrix.h"
#include "support/dice.h"
#include "support/settings.h"

enum { ROWS = 60, COLUMNS = 50, MOST_TUPLES = ROWS * COLUMNS, ABSENT = -1 };

typedef struct {
    GrB_Index rows[MOST_TUPLES], columns[MOST_TUPLES], count;
    int32_t values[MOST_TUPLES], latest[ROWS][COLUMNS];
} Listing;

static void list_tuple(Listing *listing, GrB_Index row, GrB_Index column) {
    listing->rows[listing->count] = row;
    listing->columns[listing->count] = column;
    listing->values[listing->count] = listing->latest[row][column] = (int32_t)listing->count;
    listing->count++;
}

static void expect_cells(GrB_Matrix A, const Listing *listing) {
    GrB_Index wrong = 0, entries = 0, count = 0;
    for (GrB_Index i = 0; i < ROWS; i++)
        for (GrB_Index j = 0; j < COLUMNS; j++) {
            int32_t value = ABSENT;
            GrB_Info info = GrB_Matrix_extractElement(&value, A, i, j);
            wrong += info < GrB_SUCCESS || value != listing->latest[i][j];
            entries += value != ABSENT;
        }
    OK(GrB_Matrix_nvals(&count, A));
    cr_expect(wrong == 0 && count == entries, "%" PRIu64 " cells are wrong", wrong);
}

// Some rows are too long to rank once `longest` passes 32, and one tuple may come after its row.
static void build_row_by_row(GrB_Index longest, bool has_straggler) {
    static Listing listing;
    listing.count = 0;
    memset(listing.latest, ABSENT, sizeof listing.latest);
    Dice dice = {longest};
    for (GrB_Index i = 0; i < ROWS; i++)
        for (GrB_Index k = 0, length = i == ROWS / 2 ? longest : dice_below(&dice, longest); k < length; k++)
            list_tuple(&listing, i, i % 3 == 1 ? k : dice_below(&dice, COLUMNS));
    if (has_straggler)
        list_tuple(&listing, 1, 0);
    GrB_Matrix A = NULL;
    OK(GrB_Matrix_new(&A, GrB_INT32, ROWS, COLUMNS));
    OK(GrB_Matrix_build(A, listing.rows, listing.columns, listing.values, listing.count, GrB_SECOND_INT32));
    expect_cells(A, &listing);
    OK(GrB_free(&A));
}

TEST_ON(cpu, small_steps, tuples_in_order_of_row_keep_the_order_of_their_repeats) {
    set_tuning("grain", 16);
    for (GrB_Index longest = 2; longest <= 42; longest += 5) {
        build_row_by_row(longest, false);
        build_row_by_row(longest, true);
    }
}

TEST_ON(cpu, small_steps, a_log_is_hashed_only_once_its_cells_stop_rising) {
    static Listing listing;
    memset(listing.latest, ABSENT, sizeof listing.latest);
    GrB_Matrix A = NULL;
    OK(GrB_Matrix_new(&A, GrB_INT32, ROWS, COLUMNS));
    const Log *log = &((Matrix *)A)->log;
    // The second pass overwrites some of the first one's cells, and the third falls between them.
    static const GrB_Index firsts[] = {0, 0, 1}, steps[] = {14, 42, 6};
    for (size_t pass = 0; pass < LENGTH_OF(steps); pass++) {
        for (GrB_Index cell = firsts[pass]; cell < MOST_TUPLES; cell += steps[pass]) {
            list_tuple(&listing, cell / COLUMNS, cell % COLUMNS);
            OK(GrB_Matrix_setElement(A, (int32_t)listing.count - 1, cell / COLUMNS, cell % COLUMNS));
        }
        cr_expect_eq(log->is_hashed, pass == 2);
    }
    expect_cells(A, &listing);
    OK(GrB_free(&A));
}

TEST_ON(cpu, small_steps, dense_cells_are_edited_at_once_unless_they_are_shared) {
    GrB_Matrix A = literal_matrix(GrB_INT32, "1 _ 3; 4 5 _"), copy = NULL;
    OK(gn_matrix_convert(A, GN_FORMAT_DENSE_BY_ROW, NULL));
    const Log *log = &((Matrix *)A)->log;
    OK(GrB_Matrix_setElement(A, 2, 0, 1));
    OK(GrB_Matrix_setElement(A, 7, 0, 0));
    OK(GrB_Matrix_removeElement(A, 1, 0));
    OK(GrB_Matrix_removeElement(A, 1, 2));
    cr_expect_eq(log->count, 0);
    GrB_Index count = 0;
    OK(GrB_Matrix_nvals(&count, A));
    cr_expect_eq(count, 4);
    OK(GrB_Matrix_dup(&copy, A));
    OK(GrB_Matrix_setElement(A, 9, 1, 0));
    HOLDS(A, "7 2 3; 9 5 _");
    HOLDS(copy, "7 2 3; _ 5 _");
    OK(GrB_free(&copy));
}

TEST_ON(cpu, small_steps, a_small_mask_takes_dot_products) {
    GrB_Matrix A = sparse("1 2 _ _; _ 3 _ 4; _ _ 5 _; 6 _ _ 7");
    GrB_Vector w = integers("_ _ _ _"), mask = integers("_ 1 1 0");
    OK(GrB_mxv(w, mask, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, A, integers("1 10 _ 100"), NULL));
    HOLDS(w, "_ 430 _ _");
    cr_expect_eq(tasks_of("mxv_dot_cpu"), 1);
}
