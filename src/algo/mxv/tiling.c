#include "algo/mxv/tiling.h"

#include "algo/mxv/packed.h"
#include "core/fusion/evaluate.h"

extern const KernelFile rows_cl, tiles_cl;

static uint64_t length_of_tile(bool is_hot) {
    return (uint64_t)device_tuning()->group_size *
           (is_hot ? device_tuning()->hot_tile_items : device_tuning()->tile_items);
}

// A tile has slack to keep a row whole, and to align its start.
static uint64_t steps_per_tile(bool is_hot) {
    return length_of_tile(is_hot) - device_tuning()->tile_slack - (is_hot ? RUN_COLUMNS : TILE_ALIGNMENT);
}

static Storage cut(Scope *scope, const Storage *matrix, uint64_t tile_steps) {
    uint64_t steps = matrix->row_count + matrix->entries, count = divide_up(steps, tile_steps) + 1;
    Storage cuts = {.format = FORMAT_DENSE, .row_count = count, .column_count = 2, .entries = 2 * count};
    cuts.values = scope_indices(scope, cuts.entries, steps);
    cuts.type = element_type(cuts.values);
    LAUNCH(scope, &(Recipe){.file = &rows_cl}, "cut_tiles", groups_for(count), writes_indices(cuts.values),
           reads_indices(matrix->offsets), number(matrix->row_count), number(tile_steps),
           number(device_tuning()->tile_slack), number(count));
    return cuts;
}

static Storage cut_tiles(Scope *scope, const Storage *matrix) {
    return cut(scope, matrix, steps_per_tile(false));
}

// Fewer groups fit beside their hot columns, so each keeps more loads in flight.
static Storage cut_hot_tiles(Scope *scope, const Storage *matrix) {
    return cut(scope, matrix, steps_per_tile(true));
}

// A tile's flags of presence use some of the local memory that hot columns would have.
static uint32_t hot_columns_that_fit(const Tiling *t, const Buffer *hot) {
    return (uint32_t)(hot->count -
                      (t->u.present ? lesser(hot->count, t->tile_length / sizeof(uint32_t)) : 0));
}

// Against a full vector, the result has an entry for each row that has one.
static void make_result(Scope *scope, const Request *request, Tiling *t, const Storage *stored) {
    Storage lengths = row_lengths(scope, stored);
    t->w = mxv_result(scope, request, FORMAT_DENSE, stored->row_count);
    t->sums = t->w.iso ? NULL : t->w.values;
    t->present = t->u.present ? scope_buffer(scope, stored->row_count, 1) : NULL;
    t->w.present = t->u.present ? t->present : lengths.present;
    t->w.entries = lengths.entries;
    t->w.uncounted = t->u.present != NULL;
    if (longest_row(scope, stored) > device_tuning()->tile_slack) {
        t->carries = scope_buffer(scope, t->count, t->w.type->size);
        t->carry_exists = scope_buffer(scope, t->count, 1);
    }
}

static void write_recipe(const Request *request, Tiling *t, const Buffer *hot) {
    uint32_t local_columns = hot && !t->u.iso ? hot_columns_that_fit(t, hot) : 0;
    t->has_local_columns = local_columns > 0;
    t->recipe = mxv_recipe(request, &tiles_cl, &t->matrix, &t->u);
    recipe_number(&t->recipe, "ITEMS", (uint32_t)(t->tile_length / device_tuning()->group_size));
    recipe_number(&t->recipe, "SHORT_ROW", device_tuning()->short_row);
    recipe_number(&t->recipe, "TEAM", device_tuning()->team_size);
    recipe_number(&t->recipe, "A_IS_ISO", t->matrix.iso);
    recipe_number(&t->recipe, "U_IS_ISO", t->u.iso);
    recipe_number(&t->recipe, "U_IS_FULL", !t->u.present);
    recipe_number(&t->recipe, "HOT_COLUMNS", hot ? (uint32_t)hot->count : 0);
    recipe_number(&t->recipe, "IS_LARGE", t->matrix.entries > device_tuning()->cached_entries);
    recipe_number(&t->recipe, "LOCAL_COLUMNS", local_columns);
    fusion_bind(&t->recipe, &t->fused);
}

Tiling tiling_begin(Scope *scope, const Request *request, const Storage *stored, Buffer *hot) {
    Storage dense = operand_dense(scope, &request->b);
    Tiling t = {.tile_length = length_of_tile(hot != NULL), .tile_steps = steps_per_tile(hot != NULL)};
    if (scope_failed(scope))
        return t;
    Storage cuts =
        hot ? operand_derived(scope, stored, cut_hot_tiles) : operand_derived(scope, stored, cut_tiles);
    t.cuts = cuts.values;
    t.count = cuts.row_count - 1;
    t.matrix = mxv_matrix_as_read(request, stored);
    t.u = mxv_vector_as_read(request, &dense);
    make_result(scope, request, &t, stored);
    t.fused = fusion_steps_for(scope, request, &t.u, &t.w);
    write_recipe(request, &t, hot);
    t.hot_values = hot && !t.u.iso ? gather(scope, t.u.values, hot) : NULL;
    t.hot_present = hot ? gather(scope, t.u.present, hot) : NULL;
    return t;
}

void tiling_multiply(Scope *scope, const Tiling *tiling, TileBlock block) {
    // The tiles that a group should have, at least, to repay its loading of the hot columns.
    enum { TILES_PER_LOAD = 8 };
    if (scope_failed(scope))
        return;
    uint64_t tiles = block.tiles.end - block.tiles.begin;
    Storage entries = tiling->matrix;
    entries.values = entries.iso ? entries.values : block.values;
    LAUNCH_FUSED(scope, &tiling->fused, &tiling->recipe, "multiply_tiles",
                 tiling->has_local_columns ? groups_for(tiles * device_tuning()->group_size / TILES_PER_LOAD)
                                           : tiles,
                 writes(tiling->sums), writes(tiling->present), writes(tiling->carries),
                 writes(tiling->carry_exists), reads_indices(tiling->cuts), reads(entries.offsets),
                 reads(block.columns), values_of(&entries), values_of(&tiling->u), reads(tiling->u.present),
                 reads(tiling->hot_values), reads(tiling->hot_present), number(entries.row_count),
                 number(block.tiles.begin), number(block.tiles.end), number(block.first_entry));
}

Result tiling_finish(Scope *scope, const Tiling *tiling) {
    if (tiling->carries)
        LAUNCH_FUSED(scope, &tiling->fused, &tiling->recipe, "add_carries",
                     divide_up(tiling->count * device_tuning()->team_size, device_tuning()->group_size),
                     writes(tiling->sums), writes(tiling->present), reads(tiling->carries),
                     reads(tiling->carry_exists), reads_indices(tiling->cuts), reads(tiling->matrix.offsets),
                     number(tiling->tile_steps), number(tiling->count));
    if (!fusion_writes_back(tiling->fused))
        return result_of(tiling->w);
    Storage full = tiling->w;
    full.present = NULL;
    full.entries = full.column_count;
    full.uncounted = false;
    return (Result){.storage = full, .applied = APPLIED_ALL};
}

Result tiling_run(Scope *scope, const Request *request, const Storage *stored, Buffer *hot, Buffer *columns) {
    Tiling tiling = tiling_begin(scope, request, stored, hot);
    tiling_multiply(scope, &tiling, (TileBlock){{0, tiling.count}, 0, columns, stored->values});
    return tiling_finish(scope, &tiling);
}

// Products are made before their row is known, and a tile of them must fit local memory.
bool mxv_suits_tiles(const Request *request) {
    return mxv_can_go(request, PULL) && function_commutes(&request->add) && request->op.row_weight == 0 &&
           request->add.z->size <= 8 &&
           (storage_is_dense(&request->b) || mxv_fits_dense(request, request->b.column_count));
}

// ---- The entry for a matrix that fits the device, as it is stored

static Result run(Scope *scope, const Request *request) {
    Storage stored = mxv_matrix(scope, request, PULL);
    return tiling_run(scope, request, &stored, NULL, stored.columns);
}

const Implementation mxv_tiles_opencl = {
    .name = "mxv_tiles_opencl",
    .description = "Pull over tiles of equal work, for dense vectors",
    .operation = OPERATION_MXV,
    .format = "csr",
    .backend = BACKEND_OPENCL,
    .evaluates = true,
    .accepts = mxv_suits_tiles,
    .cost = mxv_tiles_cost,
    .run = run,
};
