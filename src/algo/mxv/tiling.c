#include "algo/mxv/tiling.h"

#include "algo/mxv/cut.h"
#include "base/threads.h"
#include "core/fusion/evaluate.h"
#include "core/task/host.h"

extern const KernelFile rows_cl, tiles_cl;

static uint64_t length_of_tile(void) {
    return (uint64_t)device_tuning()->group_size * device_tuning()->tile_items;
}

// A tile has slack to keep a row whole, and to align its start.
static uint64_t steps_per_tile(void) {
    return length_of_tile() - device_tuning()->tile_slack - TILE_ALIGNMENT;
}

static void cut_on_host(Scope *scope, const Storage *matrix, const Storage *result) {
    enum { CUT_STEPS = 64 }; // of work, for a binary search
    Indices offsets = host_read_indices(scope, matrix->offsets),
            cuts = host_write_indices(scope, result->values);
    uint64_t count = scope_failed(scope) ? 0 : result->row_count, steps = steps_per_tile(),
             slack = device_tuning()->tile_slack;
    PARALLEL_FOR(tile, count, threads_for(count * CUT_STEPS), schedule(static),
                 cut_tile(cuts, tile, offsets, matrix->row_count, steps, slack));
}

static Storage cut_tiles(Scope *scope, const Storage *matrix) {
    uint64_t steps = matrix->row_count + matrix->entries, count = divide_up(steps, steps_per_tile()) + 1;
    Storage cuts = {.format = FORMAT_DENSE, .row_count = count, .column_count = 2, .entries = 2 * count};
    cuts.values = scope_indices(scope, cuts.entries, steps);
    cuts.type = element_type(cuts.values);
    if (rows_are_measured_on_host(scope, matrix))
        cut_on_host(scope, matrix, &cuts);
    else
        LAUNCH(scope, &(Recipe){.file = &rows_cl}, "cut_tiles", groups_for(count),
               writes_indices(cuts.values), reads_indices(matrix->offsets), number(matrix->row_count),
               number(steps_per_tile()), number(device_tuning()->tile_slack), number(count));
    return cuts;
}

bool tiling_is_known(const Storage *matrix) {
    return operand_has_derived(matrix, cut_tiles);
}

// Against a full vector, the result has an entry for each row that has one.
Storage mxv_result_by_rows(Scope *scope, const Request *request, const Storage *stored, const Storage *u) {
    Storage lengths = row_lengths(scope, stored),
            w = mxv_result(scope, request, FORMAT_DENSE, stored->row_count);
    w.present = u->present ? scope_buffer(scope, stored->row_count, 1) : lengths.present;
    w.entries = lengths.entries;
    w.uncounted = u->present != NULL;
    return w;
}

Result mxv_fused_result(Storage w, FusedSteps fused) {
    if (!fusion_writes_back(fused))
        return result_of(w);
    w.present = NULL;
    w.entries = w.column_count;
    w.uncounted = false;
    return (Result){.storage = w, .applied = APPLIED_ALL};
}

static void make_result(Scope *scope, const Request *request, Tiling *t, const Storage *stored) {
    t->w = mxv_result_by_rows(scope, request, stored, &t->u);
    t->sums = t->w.iso ? NULL : t->w.values;
    t->present = t->u.present ? t->w.present : NULL;
    if (longest_row(scope, stored) > device_tuning()->tile_slack) {
        t->carries = scope_buffer(scope, t->count, t->w.type->size);
        t->carry_exists = scope_buffer(scope, t->count, 1);
    }
}

static void write_recipe(const Request *request, Tiling *t) {
    t->recipe = mxv_recipe(request, &tiles_cl, &t->matrix, &t->u);
    recipe_number(&t->recipe, "ITEMS", (uint32_t)(t->tile_length / device_tuning()->group_size));
    recipe_number(&t->recipe, "SHORT_ROW", device_tuning()->short_row);
    recipe_number(&t->recipe, "TEAM", device_tuning()->team_size);
    recipe_number(&t->recipe, "A_IS_ISO", t->matrix.iso);
    recipe_number(&t->recipe, "U_IS_ISO", t->u.iso);
    recipe_number(&t->recipe, "U_IS_FULL", !t->u.present);
    recipe_number(&t->recipe, "IS_LARGE", t->matrix.entries > device_tuning()->cached_entries);
    fusion_bind(&t->recipe, &t->fused);
}

Tiling tiling_begin(Scope *scope, const Request *request, const Storage *stored) {
    Storage dense = operand_dense(scope, &request->b);
    Tiling t = {.tile_length = length_of_tile(), .tile_steps = steps_per_tile()};
    if (scope_failed(scope))
        return t;
    Storage cuts = operand_derived(scope, stored, cut_tiles);
    t.cuts = cuts.values;
    t.count = cuts.row_count - 1;
    t.matrix = mxv_matrix_as_read(request, stored);
    t.u = mxv_vector_as_read(request, &dense);
    make_result(scope, request, &t, stored);
    t.fused = fusion_steps_for(scope, request, &t.u, &t.w);
    write_recipe(request, &t);
    return t;
}

void tiling_multiply(Scope *scope, const Tiling *tiling, TileBlock block) {
    if (scope_failed(scope))
        return;
    Storage entries = tiling->matrix;
    entries.values = entries.iso ? entries.values : block.values;
    LAUNCH_FUSED(scope, &tiling->fused, &tiling->recipe, "multiply_tiles",
                 block.tiles.end - block.tiles.begin, writes(tiling->sums), writes(tiling->present),
                 writes(tiling->carries), writes(tiling->carry_exists), reads_indices(tiling->cuts),
                 reads(entries.offsets), reads(block.columns), values_of(&entries), values_of(&tiling->u),
                 reads(tiling->u.present), number(entries.row_count), number(block.tiles.begin),
                 number(block.first_entry));
}

Result tiling_finish(Scope *scope, const Tiling *tiling) {
    if (tiling->carries)
        LAUNCH_FUSED(scope, &tiling->fused, &tiling->recipe, "add_carries",
                     divide_up(tiling->count * device_tuning()->team_size, device_tuning()->group_size),
                     writes(tiling->sums), writes(tiling->present), reads(tiling->carries),
                     reads(tiling->carry_exists), reads_indices(tiling->cuts), reads(tiling->matrix.offsets),
                     number(tiling->tile_steps), number(tiling->count));
    return mxv_fused_result(tiling->w, tiling->fused);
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
    Tiling tiling = tiling_begin(scope, request, &stored);
    tiling_multiply(scope, &tiling, (TileBlock){{0, tiling.count}, 0, stored.columns, stored.values});
    return tiling_finish(scope, &tiling);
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
