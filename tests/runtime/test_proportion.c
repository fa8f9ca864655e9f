// Work and memory follow the entries involved, and not the size of the object.
#include "api/both_devices.h"
#include "formats/matrix.h"
#include "opencl/pool.h"
#include "support/settings.h"

// The large object has a 1 at every SPACING-th cell. Each update has ten cells, half of which have entries.
enum { ENTRIES = 70000, SPACING = 4096, WIDTH = 1 << 16, UPDATES = 1000, EDITS = 10 };
enum { CELLS = ENTRIES * SPACING, HEIGHT = CELLS / WIDTH + 1 };

typedef struct {
    GrB_Vector vector;
    GrB_Matrix matrix;
} Target;

// The cells lie in one row of the matrix.
typedef struct {
    GrB_Index cells[EDITS], rows[EDITS], columns[EDITS];
} Update;

static const int32_t twos[EDITS] = {2, 2, 2, 2, 2, 2, 2, 2, 2, 2};

static Target target_new(bool is_matrix) {
    static GrB_Index rows[ENTRIES], columns[ENTRIES];
    static int32_t ones[ENTRIES];
    for (GrB_Index k = 0; k < ENTRIES; k++) {
        rows[k] = k * SPACING / WIDTH;
        columns[k] = is_matrix ? k * SPACING % WIDTH : k * SPACING;
        ones[k] = 1;
    }
    Target target = {0};
    OK(is_matrix ? GrB_Matrix_new(&target.matrix, GrB_INT32, HEIGHT, WIDTH)
                 : GrB_Vector_new(&target.vector, GrB_INT32, CELLS));
    OK(is_matrix ? GrB_Matrix_build(target.matrix, rows, columns, ones, ENTRIES, NULL)
                 : GrB_Vector_build(target.vector, columns, ones, ENTRIES, NULL));
    return target;
}

static Update update_of_row(GrB_Index row) {
    Update update;
    for (GrB_Index k = 0; k < EDITS; k++) {
        update.rows[k] = row;
        update.columns[k] = k * SPACING / 2;
        update.cells[k] = row * WIDTH + update.columns[k];
    }
    return update;
}

// Each of these sets the update's cells to 2, or adds 2 to them.
typedef void Updater(Target target, const Update *update, GrB_BinaryOp accum);

static void through_a_mask(Target target, const Update *update, GrB_BinaryOp accum) {
    Target mask = {0};
    if (target.matrix) {
        OK(GrB_Matrix_new(&mask.matrix, GrB_INT32, HEIGHT, WIDTH));
        OK(GrB_Matrix_build(mask.matrix, update->rows, update->columns, twos, EDITS, NULL));
        OK(GrB_assign(target.matrix, mask.matrix, accum, 2, GrB_ALL, HEIGHT, GrB_ALL, WIDTH, GrB_DESC_S));
    } else {
        OK(GrB_Vector_new(&mask.vector, GrB_INT32, CELLS));
        OK(GrB_Vector_build(mask.vector, update->cells, twos, EDITS, NULL));
        OK(GrB_assign(target.vector, mask.vector, accum, 2, GrB_ALL, CELLS, GrB_DESC_S));
    }
    OK(GrB_free(&mask.matrix));
    OK(GrB_free(&mask.vector));
}

static void through_a_list(Target target, const Update *update, GrB_BinaryOp accum) {
    OK(target.matrix ? GrB_Matrix_assign_INT32(target.matrix, NULL, accum, 2, update->rows, 1,
                                               update->columns, EDITS, NULL)
                     : GrB_Vector_assign_INT32(target.vector, NULL, accum, 2, update->cells, EDITS, NULL));
}

static void through_a_masked_list(Target target, const Update *update, GrB_BinaryOp accum) {
    GrB_Vector u = NULL;
    OK(GrB_Vector_new(&u, GrB_INT32, EDITS));
    OK(gn_vector_upload(u, twos, EDITS, NULL, NULL));
    OK(target.matrix
           ? GxB_Row_subassign(target.matrix, u, accum, u, update->rows[0], update->columns, EDITS, NULL)
           : GxB_Vector_subassign(target.vector, u, accum, u, update->cells, EDITS, NULL));
    OK(GrB_free(&u));
}

// A merge of the whole empties the log.
static size_t edits_in_log(Target target) {
    return (target.matrix ? (Matrix *)target.matrix : (Matrix *)target.vector)->log.count;
}

static uint64_t merges(void) {
    return tasks_of("write_back_cpu") + tasks_of("write_back_opencl");
}

static void expect_totals(Target target, GrB_Index entries, int32_t sum) {
    GrB_Index count = 0;
    int32_t actual = 0;
    OK(target.matrix ? GrB_Matrix_nvals(&count, target.matrix) : GrB_Vector_nvals(&count, target.vector));
    OK(target.matrix ? GrB_Matrix_reduce_INT32(&actual, NULL, GrB_PLUS_MONOID_INT32, target.matrix, NULL)
                     : GrB_Vector_reduce_INT32(&actual, NULL, GrB_PLUS_MONOID_INT32, target.vector, NULL));
    cr_expect(count == entries && actual == sum, "%" PRIu64 " entries sum to %d", count, actual);
}

// The updaters take turns, with and without an accumulator. The object starts on the host, so a task on the
// device that read it whole would show on the bus.
static void expect_no_merge_until_read(bool is_matrix, Updater *first, Updater *second) {
    const char *device = rig_is_on_opencl() ? "opencl" : "cpu";
    set_tuning("entries_per_edit", 256);
    OK(gn_device_select("cpu"));
    Target target = target_new(is_matrix);
    OK(gn_device_select(device));
    rig_forget_tasks();
    uint64_t merges_before = merges(), tasks_before = tasks_on(device);
    for (GrB_Index k = 0; k < UPDATES; k++) {
        Update update = update_of_row(3 * k);
        uint64_t moved = bytes_transferred();
        (k % 4 < 2 ? first : second)(target, &update, k % 2 ? GrB_PLUS_INT32 : NULL);
        moved = bytes_transferred() - moved;
        if (edits_in_log(target) != (k + 1) * EDITS || moved > ENTRIES)
            cr_assert_fail("update %" PRIu64 " left %zu edits and moved %" PRIu64 " bytes", k,
                           edits_in_log(target), moved);
    }
    cr_expect_eq(merges(), merges_before);
    cr_expect_gt(tasks_on(device), tasks_before);
    expect_totals(target, ENTRIES + UPDATES * EDITS / 2, ENTRIES + 2 * UPDATES * EDITS - UPDATES * EDITS / 4);
    cr_expect_eq(edits_in_log(target), 0);
    OK(GrB_free(&target.matrix));
    OK(GrB_free(&target.vector));
}

TEST_ON_BOTH(proportion, small_updates_of_a_vector) {
    expect_no_merge_until_read(false, through_a_mask, through_a_list);
}

TEST_ON_BOTH(proportion, small_updates_of_a_matrix) {
    expect_no_merge_until_read(true, through_a_mask, through_a_list);
}

TEST_ON_BOTH(proportion, small_masked_subassignments) {
    expect_no_merge_until_read(false, through_a_masked_list, through_a_masked_list);
    expect_no_merge_until_read(true, through_a_masked_list, through_a_masked_list);
}

// ---- Updates that must know what a row holds

enum { ROW_ENTRIES = WIDTH / SPACING, FEW_ROWS = 20, LARGE_MASK = 5000 };

static GrB_Vector twos_at(GrB_Index count, GrB_Index first, GrB_Index step) {
    GrB_Vector v = NULL;
    OK(GrB_Vector_new(&v, GrB_INT32, WIDTH));
    for (GrB_Index k = 0; k < count; k++)
        OK(GrB_Vector_setElement(v, 2, first + k * step));
    return v;
}

// Each row is assigned to twice, so the second time some of its entries are in the log alone, and some stored
// ones have been removed. The rows end with `left` of their 1s, and EDITS 2s.
static void expect_rows_to_go_to_the_log(GrB_Vector mask, GrB_Descriptor descriptor, int32_t left) {
    set_tuning("entries_per_edit", 256);
    Target target = target_new(true);
    // A row's last 1 moves to its end, in the log.
    for (GrB_Index row = 0; row < FEW_ROWS; row++) {
        OK(GrB_Matrix_removeElement(target.matrix, 5 * row, WIDTH - SPACING));
        OK(GrB_Matrix_setElement(target.matrix, 1, 5 * row, WIDTH - 1));
    }
    for (GrB_Index first = 1; first <= 2; first++) {
        GrB_Vector u = twos_at(EDITS, first, 3);
        for (GrB_Index row = 0; row < FEW_ROWS; row++)
            OK(GrB_Row_assign(target.matrix, mask, NULL, u, 5 * row, GrB_ALL, WIDTH, descriptor));
        cr_expect_geq(edits_in_log(target), first * FEW_ROWS * EDITS);
        OK(GrB_free(&u));
    }
    int32_t entries = ENTRIES + FEW_ROWS * (left + EDITS - ROW_ENTRIES);
    expect_totals(target, (GrB_Index)entries, entries + FEW_ROWS * EDITS);
    OK(GrB_free(&target.matrix));
    OK(GrB_free(&mask));
}

TEST_ON_BOTH(proportion, whole_rows) {
    expect_rows_to_go_to_the_log(NULL, NULL, 0);
}

TEST_ON_BOTH(proportion, rows_that_are_replaced_outside_a_mask) {
    expect_rows_to_go_to_the_log(twos_at(100, 0, 1), GrB_DESC_R, 0);
}

// The mask covers the first two of a row's entries.
TEST_ON_BOTH(proportion, rows_under_a_large_mask) {
    expect_rows_to_go_to_the_log(twos_at(LARGE_MASK, 0, 1), NULL, ROW_ENTRIES - 2);
}

static void expect_entries(GrB_Matrix A, GrB_Index entries, GrB_Index row, GrB_Index column, int32_t value) {
    GrB_Index count = 0;
    int32_t actual = 0;
    OK(GrB_Matrix_nvals(&count, A));
    OK(GrB_Matrix_extractElement(&actual, A, row, column));
    cr_expect(count == entries && actual == value, "%" PRIu64 " entries and %d, not %" PRIu64 " and %d",
              count, actual, entries, value);
}

WORKS_ON_BOTH(proportion, the_largest_matrix_costs_only_its_entries) {
    const GrB_Index size = GrB_INDEX_MAX + 1, last = GrB_INDEX_MAX, middle = 1ULL << 40;
    GrB_Matrix A = NULL, C = NULL, corner = sparse("_ _; _ _");
    OK(GrB_Matrix_new(&A, GrB_INT32, size, size));
    OK(GrB_Matrix_new(&C, GrB_INT32, size, size));
    OK(GrB_Matrix_build(A, LIST(last, 0, middle), LIST(0, middle, last), ((int32_t[]){5, 2, 3}), 3, NULL));
    OK(GrB_mxm(C, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, A, A, NULL));
    expect_entries(C, 3, last, middle, 10);
    OK(GrB_transpose(C, NULL, NULL, C, NULL));
    expect_entries(C, 3, middle, last, 10);
    OK(GrB_extract(corner, NULL, NULL, C, LIST(last, middle), 2, LIST(0, last), 2, NULL));
    HOLDS(corner, "6 _; _ 10");
    OK(GrB_assign(C, NULL, NULL, corner, LIST(last - 1, last), 2, LIST(last - 1, last), 2, NULL));
    expect_entries(C, 5, last, last, 10);
    OK(GrB_Matrix_resize(C, size, last));
    expect_entries(C, 3, last - 1, last - 1, 6);
    cr_expect_eq(pool_held_bytes() > 0, rig_is_on_opencl());
    // One slab, where the device has them, and small blocks.
    cr_expect_leq(pool_held_bytes(), device_tuning()->slab_bytes + 65536, "%" PRIu64 " bytes are held",
                  pool_held_bytes());
    OK(GrB_free(&A));
    OK(GrB_free(&C));
}
