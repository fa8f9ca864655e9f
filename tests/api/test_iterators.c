// Iterators over every storage, compared with the tuples and with the oracle's iterators.
#include "api/both_devices.h"
#include "api/oracle_functions.h"
#include "api/refusal.h"
#include "support/dice.h"
#include "support/settings.h"

enum { SIDE = 9, CELLS = SIDE * SIDE };

static void orient(GrB_Matrix A, bool by_column) {
    OK(GrB_set(A, by_column ? GrB_COLMAJOR : GrB_ROWMAJOR, GrB_STORAGE_ORIENTATION_HINT));
}

// ---- Against the tuples

typedef struct {
    GrB_Index count, rows[CELLS], columns[CELLS];
    int32_t values[CELLS];
} Listing;

static void list_entry(Listing *listing, GrB_Index row, GrB_Index column, GxB_Iterator it) {
    cr_assert_lt(listing->count, CELLS);
    listing->rows[listing->count] = row;
    listing->columns[listing->count] = column;
    listing->values[listing->count++] = GxB_Iterator_get_INT32(it);
}

// These list the entries of the transpose if the matrix is by column.
// NOLINTBEGIN(bugprone-branch-clone): the names for rows and for columns stand for the same steps.
static Listing list_by_line(GxB_Iterator it, bool by_column) {
    Listing listing = {0};
    for (GrB_Info info = by_column ? GxB_colIterator_seekCol(it, 0) : GxB_rowIterator_seekRow(it, 0);
         info != GxB_EXHAUSTED; info = by_column ? GxB_colIterator_nextCol(it) : GxB_rowIterator_nextRow(it))
        for (; info == GrB_SUCCESS;
             info = by_column ? GxB_colIterator_nextRow(it) : GxB_rowIterator_nextCol(it))
            if (by_column)
                list_entry(&listing, GxB_colIterator_getColIndex(it), GxB_colIterator_getRowIndex(it), it);
            else
                list_entry(&listing, GxB_rowIterator_getRowIndex(it), GxB_rowIterator_getColIndex(it), it);
    return listing;
}
// NOLINTEND(bugprone-branch-clone)

static Listing list_by_entry(GxB_Iterator it, bool by_column) {
    Listing listing = {0};
    for (GrB_Info info = GxB_Matrix_Iterator_seek(it, 0); info == GrB_SUCCESS;
         info = GxB_Matrix_Iterator_next(it)) {
        GrB_Index at[2];
        GxB_Matrix_Iterator_getIndex(it, &at[0], &at[1]);
        list_entry(&listing, at[by_column], at[!by_column], it);
    }
    return listing;
}

static Listing list_tuples(GrB_Matrix A, bool by_column) {
    Listing listing = {.count = CELLS};
    GrB_Index size[2];
    GrB_Matrix lines = NULL;
    OK(GrB_Matrix_nrows(&size[0], A));
    OK(GrB_Matrix_ncols(&size[1], A));
    OK(GrB_Matrix_new(&lines, GrB_INT32, size[by_column], size[!by_column]));
    OK(GrB_transpose(lines, NULL, NULL, A, by_column ? NULL : GrB_DESC_T0));
    orient(lines, false);
    OK(GrB_Matrix_extractTuples(listing.rows, listing.columns, listing.values, &listing.count, lines));
    OK(GrB_free(&lines));
    return listing;
}

// The tuples are read between attaching and walking, since that may give the matrix another storage.
static void expect_walks(GrB_Matrix A, const char *what) {
    for (int by_column = 0; by_column < 2; by_column++) {
        struct GB_Iterator_opaque lines, entries;
        orient(A, by_column);
        OK((by_column ? GxB_colIterator_attach : GxB_rowIterator_attach)(&lines, A, NULL));
        OK(GxB_Matrix_Iterator_attach(&entries, A, NULL));
        Listing expected = list_tuples(A, by_column), by_line = list_by_line(&lines, by_column),
                by_entry = list_by_entry(&entries, by_column);
        size_t size = offsetof(Listing, values) + sizeof expected.values;
        cr_expect_arr_eq(&by_line, &expected, size, "the lines of %s, by column: %d", what, by_column);
        cr_expect_arr_eq(&by_entry, &expected, size, "the entries of %s, by column: %d", what, by_column);
    }
}

static void expect_walks_of_views(GrB_Matrix A) {
    GrB_Matrix view = NULL;
    OK(gn_matrix_view_block(&view, A, 1, 1, 2, 2));
    expect_walks(view, "a block");
    OK(GrB_free(&view));
    OK(gn_matrix_view_part(&view, A, GN_PART_UPPER));
    expect_walks(view, "a triangle");
    OK(GrB_free(&view));
}

static void walk_every_storage(void) {
    const char *const texts[] = {"_ _ _; _ _ _; _ _ _", "_ 1 2; _ _ _; 3 _ 4", "1 2 3; 4 5 6; 7 8 9",
                                 "1 _ _; 2 3 _; 4 5 6"};
    for (size_t k = 0; k < 4; k++)
        for (gn_format format = GN_FORMAT_CSR;
             format <= (k == 3 ? GN_FORMAT_PACKED_LOWER : GN_FORMAT_DENSE_BY_COLUMN); format++) {
            GrB_Matrix A = literal_matrix(GrB_INT32, texts[k]);
            OK(gn_matrix_convert(A, format, NULL));
            expect_walks(A, texts[k]);
            expect_walks_of_views(A);
            OK(GrB_apply(A, NULL, NULL, GrB_ONEB_INT32, A, 7, NULL));
            expect_walks(A, "an iso matrix");
            OK(GrB_Matrix_setElement(A, 8, 2, 1));
            expect_walks(A, "an edited matrix");
        }
    GrB_Matrix A = sparse("_ 1 2; 5 _ _; 3 _ 4");
    OK(GrB_mxm(A, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, A, A, NULL));
    expect_walks(A, "a product");
    OK(GrB_Matrix_resize(A, GrB_INDEX_MAX, GrB_INDEX_MAX));
    OK(GrB_Matrix_setElement(A, 8, GrB_INDEX_MAX - 1, GrB_INDEX_MAX - 2));
    expect_walks(A, "a huge matrix");
}

WORKS_ON_BOTH(iterators, walk_each_storage) {
    walk_every_storage();
}

Test(iterators, walk_wide_indices, .init = literals_start_on_cpu, .fini = literals_stop) {
    set_tuning("narrow_limit", 0);
    walk_every_storage();
}

Test(iterators, walk_a_huge_constant, .init = literals_start_on_cpu, .fini = literals_stop) {
    const GrB_Index n = GrB_INDEX_MAX;
    GrB_Matrix A = literal_matrix(GrB_INT32, "_ _; _ _");
    struct GB_Iterator_opaque it;
    GrB_Index row = 0, column = 0;
    OK(GrB_Matrix_resize(A, n, n));
    OK(GrB_assign(A, NULL, NULL, 7, GrB_ALL, n, GrB_ALL, n, NULL));
    OK(GxB_rowIterator_attach(&it, A, NULL));
    for (GrB_Index i = n - 40; i < n; i++) {
        OK(GxB_rowIterator_seekRow(&it, i));
        OK(GxB_rowIterator_nextCol(&it));
        cr_assert(GxB_rowIterator_getRowIndex(&it) == i && GxB_rowIterator_getColIndex(&it) == 1);
    }
    cr_expect_eq(GxB_Iterator_get_INT32(&it), 7);
    OK(GxB_Matrix_Iterator_attach(&it, A, NULL));
    OK(GxB_Matrix_Iterator_seek(&it, 3 * n - 1));
    OK(GxB_Matrix_Iterator_next(&it));
    GxB_Matrix_Iterator_getIndex(&it, &row, &column);
    cr_expect(row == 3 && column == 0);
}

// ---- Vectors, and how long the arrays last

static int32_t weighted_sum(GxB_Iterator it) {
    int32_t sum = 0;
    for (GrB_Info info = GxB_Vector_Iterator_seek(it, 0); info == GrB_SUCCESS;
         info = GxB_Vector_Iterator_next(it))
        sum += (int32_t)GxB_Vector_Iterator_getIndex(it) * GxB_Iterator_get_INT32(it);
    return sum;
}

WORKS_ON_BOTH(iterators, outlast_readers_and_writers_of_copies) {
    GrB_Vector v = integers("1 _ 3 4"), copy = NULL;
    struct GB_Iterator_opaque it, again;
    set_tuning("least_fused", 1);
    for (int32_t factor = 1; factor <= 4; factor *= 2) {
        OK(GxB_Vector_Iterator_attach(&it, v, NULL));
        OK(GrB_Vector_dup(&copy, v));
        OK(GrB_mxv(integers("_"), NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, sparse("1 1 1 1"), v, NULL));
        OK(GrB_assign(copy, NULL, GrB_PLUS_INT32, 100, LIST(2), 1, NULL));
        OK(GrB_free(&copy));
        OK(GxB_Vector_Iterator_attach(&again, v, NULL));
        cr_expect_eq(again.values, it.values);
        cr_expect_eq(weighted_sum(&it), 18 * factor);
        OK(GrB_apply(v, NULL, NULL, GrB_TIMES_INT32, v, 2, NULL));
    }
}

Test(iterators, take_cast_handles, .init = literals_start_on_cpu, .fini = literals_stop) {
    GrB_Matrix column = sparse("1; _; 3; 4"), vector = (GrB_Matrix)integers("1 _ 3 4");
    struct GB_Iterator_opaque it;
    OK(GxB_Vector_Iterator_attach(&it, (GrB_Vector)column, NULL));
    cr_expect_eq(weighted_sum(&it), 18);
    OK(GxB_colIterator_attach(&it, vector, NULL));
    Listing listing = list_by_line(&it, true);
    cr_expect(listing.count == 3 && listing.rows[2] == 0 && listing.columns[2] == 3);
    REFUSES(GrB_NOT_IMPLEMENTED, "held by column", GxB_rowIterator_attach(&it, vector, NULL));
    REFUSES(GrB_NOT_IMPLEMENTED, "held by row", GxB_colIterator_attach(&it, sparse("1 2; 3 4"), NULL));
    REFUSES(GrB_NULL_POINTER, "iterator", GxB_colIterator_attach(NULL, vector, NULL));
    REFUSES(GrB_NULL_POINTER, "object", GxB_Vector_Iterator_attach(&it, NULL, NULL));
}

Test(iterators, have_the_helpers_that_bindings_wrap, .init = literals_start_on_cpu, .fini = literals_stop) {
    GrB_Matrix A = sparse("_ 1 2; _ _ _; _ 3 _");
    struct GB_Iterator_opaque it;
    REFUSES(GrB_NOT_IMPLEMENTED, "held by row", GB_Iterator_attach(&it, A, GxB_BY_COL, NULL));
    OK(GB_Iterator_attach(&it, A, GxB_BY_ROW, NULL));
    cr_expect_eq(GB_Iterator_rc_seek(&it, 3, true), GxB_EXHAUSTED);
    OK(GB_Iterator_rc_seek(&it, 2, false));
    OK(GB_Iterator_rc_bitmap_next(&it));
    cr_expect_eq(GxB_Iterator_get_INT32(&it), 3);
    OK(GB_Iterator_attach(&it, (GrB_Matrix)integers("_ _ 5"), GxB_NO_FORMAT, NULL));
    OK(GB_Vector_Iterator_bitmap_seek(&it));
    OK(GB_Vector_Iterator_bitmap_seek(&it, 0));
    cr_expect_eq(GxB_Vector_Iterator_getIndex(&it), 2);
}

// ---- Against the oracle, step by step, through the functions that bindings call

#define ON(side, function) ((side) == SIDE_ORACLE ? THEIR(function) : (function))
#define AGREE(function, ...)                                  \
    cr_assert_eq((function)(it[SIDE_GRAPNEL], ##__VA_ARGS__), \
                 THEIR(function)(it[SIDE_ORACLE], ##__VA_ARGS__), #function)

enum { EXHAUSTED_IN_7 = 2, SPARSITY_CONTROL_IN_7 = 32 };

static bool is_version_7(void) {
    return !oracle_address("GxB_Context_new");
}

static GrB_Info renumbered(GrB_Info info) {
    return (int)info == EXHAUSTED_IN_7 ? GxB_EXHAUSTED : info;
}

#define STEP(function, ...)                                   \
    cr_assert_eq((function)(it[SIDE_GRAPNEL], ##__VA_ARGS__), \
                 renumbered(THEIR(function)(it[SIDE_ORACLE], ##__VA_ARGS__)), #function)

static GrB_Matrix random_matrix(Side side, Dice dice, int sparsity) {
    const ApiTable *api = api_table(side);
    GrB_Matrix A = NULL;
    // Grapnel leaves out the empty rows of a hypersparse matrix only if they are many.
    GrB_Index rows = sparsity == GxB_HYPERSPARSE ? 1 << 30 : SIDE;
    OK(api->GrB_Matrix_new(&A, side == SIDE_ORACLE ? oracle_object("GrB_INT32") : GrB_INT32, rows, SIDE));
    int field = side == SIDE_ORACLE && is_version_7() ? SPARSITY_CONTROL_IN_7 : GxB_SPARSITY_CONTROL;
    OK(ON(side, GxB_Matrix_Option_set)(A, field, sparsity));
    unsigned percent = sparsity == GxB_FULL ? 100 : 10 * (unsigned)dice_below(&dice, 4);
    for (int32_t cell = 0; cell < CELLS; cell++)
        if (dice_percent(&dice, percent))
            OK(api->GrB_Matrix_setElement_INT32(A, cell, (GrB_Index)cell / SIDE, (GrB_Index)cell % SIDE));
    return A;
}

static void compare_rows(GxB_Iterator it[SIDE_COUNT]) {
    AGREE(GxB_rowIterator_kount);
    for (GrB_Index row = 0; row <= SIDE; row++) {
        STEP(GxB_rowIterator_kseek, row);
        AGREE(GxB_rowIterator_getRowIndex);
        STEP(GxB_rowIterator_nextRow);
        AGREE(GxB_rowIterator_getRowIndex);
        STEP(GxB_rowIterator_seekRow, row);
        AGREE(GxB_rowIterator_getRowIndex);
        for (int k = 0; k < SIDE; k++)
            STEP(GxB_rowIterator_nextCol);
    }
}

static void compare_entries(GxB_Iterator it[SIDE_COUNT]) {
    AGREE(GxB_Matrix_Iterator_getpmax);
    for (GrB_Index position = 0; position <= CELLS; position++) {
        STEP(GxB_Matrix_Iterator_seek, position);
        AGREE(GxB_Matrix_Iterator_getp);
        if (GxB_Matrix_Iterator_getp(it[SIDE_GRAPNEL]) < GxB_Matrix_Iterator_getpmax(it[SIDE_GRAPNEL]))
            AGREE(GxB_Iterator_get_INT32);
        STEP(GxB_Matrix_Iterator_next);
        AGREE(GxB_Matrix_Iterator_getp);
    }
}

Test(iterators, step_as_the_oracle_does, .init = literals_start_on_cpu, .fini = literals_stop) {
    api_tables_open();
    for (unsigned round = 0; round < 24; round++) {
        GrB_Matrix A[SIDE_COUNT];
        GxB_Iterator rows[SIDE_COUNT], entries[SIDE_COUNT];
        for (Side side = 0; side < SIDE_COUNT; side++) {
            A[side] = random_matrix(side, (Dice){round}, 1 << round % 4);
            OK(ON(side, GxB_Iterator_new)(&rows[side]));
            OK(ON(side, GxB_Iterator_new)(&entries[side]));
            OK(ON(side, GxB_rowIterator_attach)(rows[side], A[side], NULL));
            OK(ON(side, GxB_Matrix_Iterator_attach)(entries[side], A[side], NULL));
        }
        compare_rows(rows);
        compare_entries(entries);
        for (Side side = 0; side < SIDE_COUNT; side++) {
            OK(ON(side, GxB_Iterator_free)(&rows[side]));
            OK(ON(side, GxB_Iterator_free)(&entries[side]));
            OK(api_table(side)->GrB_Matrix_free(&A[side]));
        }
    }
    api_tables_close();
}
