// Pull for a matrix that is read whole. Each group takes a tile of equal work, so the time does not depend on
// how the entries are spread over the rows. The matrix keeps its cuts.
#include "algo/mxv/mxv.h"

#include "core/launch.h"

extern const KernelFile cuts_cl, tiles_cl;

// A tile leaves room to keep a row whole, and to start reading at a multiple of 32 entries.
static uint64_t steps_per_tile(void) {
    return (uint64_t)tuning.group_size * tuning.tile_items - tuning.tile_slack - 32;
}

// A row and an entry for the start of each tile, and for the end of the last.
static Storage cut_tiles(Task *task, const Storage *matrix) {
    uint64_t steps = matrix->row_count + matrix->entries, count = divide_up(steps, steps_per_tile()) + 1;
    Storage cuts = {.format = FORMAT_DENSE, .row_count = count, .column_count = 2, .entries = 2 * count};
    cuts.values = task_indices(task, cuts.entries, steps);
    cuts.type = element_type(cuts.values);
    LAUNCH(task, &(Recipe){.file = &cuts_cl}, "cut_tiles", groups_for(count), writes_indices(cuts.values),
           reads_indices(matrix->offsets), number(matrix->row_count), number(steps_per_tile()),
           number(tuning.tile_slack), number(count));
    return cuts;
}

// The tiles that a group should have, at least, to repay its loading of the hot columns.
enum { TILES_PER_LOAD = 8 };

// All fit beside a tile of products if both have 4 bytes.
static uint32_t room_for_hot_columns(const Buffer *hot, const Storage *u, const Storage *w) {
    uint64_t tile = (uint64_t)tuning.group_size * tuning.tile_items,
             room = (hot->count + tile) * sizeof(uint32_t);
    uint64_t taken = tile * (w->type->size + (u->present != NULL));
    return (uint32_t)lesser(hot->count, (room - lesser(taken, room)) / u->type->size);
}

void mxv_over_tiles(Task *task, const Storage *stored, Renumbering renumbering) {
    Storage dense = operand_dense(task, &task->b);
    if (task_failed(task))
        return;
    Storage cuts = operand_derived(task, stored, DERIVED_TILES, cut_tiles),
            lengths = row_lengths(task, stored);
    bool splits_rows = longest_row(task, stored) > tuning.tile_slack;
    Storage matrix = mxv_matrix_as_read(task, stored), u = mxv_vector_as_read(task, &dense);

    // Against a full vector, the result has an entry for each row that has one.
    Storage w = mxv_result(task, FORMAT_DENSE, matrix.row_count);
    Buffer *sums = w.iso ? NULL : w.values,
           *present = u.present ? task_buffer(task, matrix.row_count, 1) : NULL;
    w.present = u.present ? present : lengths.present;
    w.entries = lengths.entries;
    w.uncounted = u.present != NULL;

    uint64_t tiles = cuts.row_count - 1;
    Buffer *carries = splits_rows ? task_buffer(task, tiles, w.type->size) : NULL;
    Buffer *carry_exists = splits_rows ? task_buffer(task, tiles, 1) : NULL;
    Recipe recipe = mxv_recipe(task, &tiles_cl, &matrix, &u);
    recipe_number(&recipe, "ITEMS", tuning.tile_items);
    recipe_number(&recipe, "SHORT_ROW", tuning.short_row);
    recipe_number(&recipe, "TEAM", tuning.team_size);
    recipe_number(&recipe, "A_IS_ISO", matrix.iso);
    recipe_number(&recipe, "U_IS_ISO", u.iso);
    recipe_number(&recipe, "U_IS_FULL", !u.present);
    Buffer *hot = renumbering.hot;
    recipe_number(&recipe, "HOT_COLUMNS", hot ? (uint32_t)hot->count : 0);
    uint32_t local_columns = hot && !u.iso ? room_for_hot_columns(hot, &u, &w) : 0;
    recipe_number(&recipe, "LOCAL_COLUMNS", local_columns);
    Buffer *hot_values = hot && !u.iso ? gather(task, u.values, hot) : NULL,
           *hot_present = hot ? gather(task, u.present, hot) : NULL;
    LAUNCH(task, &recipe, "multiply_tiles",
           local_columns ? groups_for(tiles * tuning.group_size / TILES_PER_LOAD) : tiles, writes(sums),
           writes(present), writes(carries), writes(carry_exists), reads_indices(cuts.values),
           reads(matrix.offsets), reads(hot ? renumbering.columns : matrix.columns), values_of(&matrix),
           values_of(&u), reads(u.present), reads(hot_values), reads(hot_present), number(matrix.row_count),
           number(tiles));
    if (splits_rows)
        LAUNCH(task, &recipe, "add_carries", divide_up(tiles * tuning.team_size, tuning.group_size),
               writes(sums), writes(present), reads(carries), reads(carry_exists), reads_indices(cuts.values),
               reads(matrix.offsets), number(steps_per_tile()), number(tiles));
    task->result = w;
}

// Products are made before their row is known, and a tile of them must fit local memory.
bool mxv_suits_tiles(const Task *task) {
    return mxv_can_go(task, PULL) && function_commutes(&task->add) && task->op.row_weight == 0 &&
           task->add.z->size <= 8 &&
           (storage_is_dense(&task->b) || mxv_fits_dense(task, task->b.column_count));
}

static void run(Task *task) {
    Storage stored = mxv_matrix(task, PULL);
    mxv_over_tiles(task, &stored, (Renumbering){0});
}

const Implementation mxv_tiles_opencl = {
    .name = "mxv_tiles_opencl",
    .description = "Pull over tiles of equal work, for dense vectors",
    .operation = OPERATION_MXV,
    .format = "csr",
    .place = PLACE_OPENCL,
    .accepts = mxv_suits_tiles,
    .cost = mxv_tiles_cost,
    .run = run,
};
