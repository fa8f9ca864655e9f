// A product on CSR is bound by its gathers, each of which brings 32 bytes of the vector from the L2 cache for
// one value. This entry instead keeps the sums of many rows in local memory, and *sweeps* their entries in
// the order of the columns, so that neighbouring items share those bytes. That takes a copy of the matrix
// (sweep_layout.h), which a matrix gets once it has been multiplied often enough to pay for it.
#include "algo/mxv/sweep_layout.h"
#include "algo/mxv/tiling.h"
#include "base/scalar.h"
#include "core/fusion/evaluate.h"
#include "core/task/host.h"
#include "opencl/pool.h"

extern const KernelFile sweep_cl, sweep_rows_cl;
extern const Implementation mxv_sweep_opencl, mxv_tiles_opencl;

static bool is_pinned(void) {
    return registry_pinned(OPERATION_MXV) == &mxv_sweep_opencl;
}

// ---- Keeping the layout

// A cache is a storage, so the layout's buffers take the places of a storage's. The shape is 0 by
// most_spills.
static Storage as_storage(SweepLayout layout) {
    return (Storage){.type = BUILTIN(UINT32),
                     .format = FORMAT_CSR,
                     .column_count = layout.most_spills,
                     .entries = 1,
                     .values = layout.values,
                     .columns = layout.words,
                     .offsets = layout.first_slots,
                     .rows = layout.long_rows,
                     .present = layout.merges,
                     .tally = layout.blocks};
}

static SweepLayout as_layout(Storage kept) {
    return (SweepLayout){.blocks = kept.tally,
                         .words = kept.columns,
                         .merges = kept.present,
                         .values = kept.values,
                         .first_slots = kept.offsets,
                         .long_rows = kept.rows,
                         .most_spills = kept.column_count};
}

static Storage narrow_pattern(Scope *scope, const Storage *matrix) {
    return as_storage(sweep_layout_prepare(scope, matrix, sizeof(uint32_t), false));
}

static Storage narrow_entries(Scope *scope, const Storage *matrix) {
    return as_storage(sweep_layout_prepare(scope, matrix, sizeof(uint32_t), true));
}

static Storage wide_pattern(Scope *scope, const Storage *matrix) {
    return as_storage(sweep_layout_prepare(scope, matrix, sizeof(uint64_t), false));
}

static Storage wide_entries(Scope *scope, const Storage *matrix) {
    return as_storage(sweep_layout_prepare(scope, matrix, sizeof(uint64_t), true));
}

// A block holds fewer sums if they are wide. The values are copied only if the product reads them.
static Derivation *layout_for(const Request *request, const Storage *matrix) {
    bool reads_values = function_reads_first(&request->op) && !matrix->iso;
    if (request->add.z->size > sizeof(uint32_t))
        return reads_values ? wide_entries : wide_pattern;
    return reads_values ? narrow_entries : narrow_pattern;
}

// A matrix that has this empty storage among its derived ones is left to the tiles.
static Storage refusal(Scope *scope, const Storage *matrix) {
    (void)scope, (void)matrix;
    return storage_empty(BUILTIN(BOOL), 0, 0);
}

// The task's own scope may have failed for want of memory for the layout.
static void refuse(const Storage *matrix) {
    Scope scope = {0};
    operand_derived(&scope, matrix, refusal);
    (void)scope_close(&scope);
}

// The layout is missing if a full device has dropped it, since it would only be dropped again. It is also
// missing if the survey shows that the dispatcher expected far too much of it.
static SweepLayout find_layout(Scope *scope, const Request *request, const Storage *matrix) {
    Derivation *derive = layout_for(request, matrix);
    if (operand_has_derived(matrix, derive)) {
        SweepLayout kept = as_layout(operand_known(scope, matrix, derive));
        if (!kept.blocks && !scope_failed(scope))
            refuse(matrix);
        return kept;
    }
    unsigned expected_misses = sweep_known_survey(matrix).miss_percent;
    if (!is_pinned() && sweep_survey(scope, matrix).miss_percent < expected_misses / 2)
        return (SweepLayout){0};
    SweepLayout made = as_layout(operand_derived(scope, matrix, derive));
    if (scope->status == GrB_OUT_OF_MEMORY)
        refuse(matrix);
    return made;
}

// ---- Multiplying

typedef struct {
    const Request *request;
    SweepLayout layout;
    const BlockStart *blocks;
    uint64_t block_count;
    Storage matrix, u;
} Sweep;

// Either buffer is missing if the product has no use for it.
typedef struct {
    Buffer *values, *present;
} Sums;

// Local memory is taken from the L1 cache, so the kernel asks for little more than the layout needs. Rounding
// that up lets most matrices share a program.
static uint32_t local_targets(const Sweep *sweep) {
    enum { STEP_BYTES = 32 << 10 };
    uint64_t size = greater(sweep->request->add.z->size, sizeof(uint32_t)), needed = 0;
    for (uint64_t k = 0; k < sweep->block_count; k++)
        needed = greater(needed, sweep->blocks[k + 1].first_slot - sweep->blocks[k].first_slot);
    needed += sweep->layout.most_spills;
    uint64_t bytes = lesser(divide_up(needed * size, STEP_BYTES) * STEP_BYTES, device_tuning()->sweep_bytes);
    return (uint32_t)greater(needed, bytes / size);
}

// What the caches cannot keep until the next product is read past them, which leaves them to the vector.
static bool is_cached(const SweepLayout *layout) {
    uint64_t bytes = buffer_bytes(layout->words) + (layout->values ? buffer_bytes(layout->values) : 0);
    return bytes <= device_tuning()->cached_entries * sizeof(uint32_t);
}

static void sweep_blocks(Scope *scope, const Sweep *sweep, Sums slots) {
    const SweepLayout *layout = &sweep->layout;
    Storage entries = sweep->matrix;
    entries.values = layout->values ? layout->values : entries.values;
    Recipe recipe = mxv_recipe(sweep->request, &sweep_cl, &entries, &sweep->u);
    recipe.group_size = sweep_group_size(sweep->request->add.z->size);
    recipe_number(&recipe, "TARGETS", local_targets(sweep));
    recipe_number(&recipe, "WINDOW_BITS", device_tuning()->window_bits);
    recipe_number(&recipe, "A_IS_ISO", entries.iso);
    recipe_number(&recipe, "U_IS_ISO", sweep->u.iso);
    recipe_number(&recipe, "U_IS_FULL", !sweep->u.present);
    recipe_number(&recipe, "IS_LARGE", !is_cached(layout));
    LAUNCH(scope, &recipe, "sweep_blocks", sweep->block_count, writes(slots.values), writes(slots.present),
           reads(layout->blocks), reads(layout->words), reads(layout->merges), values_of(&entries),
           values_of(&sweep->u), reads(sweep->u.present),
           number(sweep->blocks[sweep->block_count].first_round), number(layout->most_spills));
}

static void sum_slots(Scope *scope, const Sweep *sweep, FusedSteps *fused, Sums rows, Sums slots) {
    const SweepLayout *layout = &sweep->layout;
    Type *sum = sweep->request->add.z;
    Recipe recipe = {.file = &sweep_rows_cl};
    recipe_type(&recipe, "sum_t", sum);
    recipe_function(&recipe, "add", &sweep->request->add, sum, sum, sum);
    recipe_number(&recipe, "SHORT_ROW", device_tuning()->short_row);
    recipe_number(&recipe, "U_IS_FULL", !sweep->u.present);
    fusion_bind(&recipe, fused);
    uint64_t long_count = layout->long_rows ? layout->long_rows->count : 0,
             row_count = sweep->matrix.row_count;
    LAUNCH_FUSED(scope, fused, &recipe, "sum_slots",
                 long_count + divide_up(row_count, (uint64_t)ITEM_ROWS * device_tuning()->group_size),
                 writes(rows.values), writes(rows.present), reads(slots.values), reads(slots.present),
                 reads(layout->first_slots),
                 reads(layout->long_rows ? layout->long_rows : layout->first_slots), number(long_count),
                 number(row_count));
}

// If the rows are the slots, the sweep writes the result itself. The core then defers the write-back, and
// fuses it into whatever reads it.
static Result multiply(Scope *scope, const Request *request, const Storage *stored, SweepLayout layout) {
    Storage dense = operand_dense(scope, &request->b);
    Sweep sweep = {request, layout, host_read(scope, layout.blocks), .block_count = layout.blocks->count - 1};
    if (scope_failed(scope))
        return (Result){0};
    sweep.matrix = mxv_matrix_as_read(request, stored);
    sweep.u = mxv_vector_as_read(request, &dense);
    Storage w = mxv_result_by_rows(scope, request, stored, &sweep.u);
    Sums rows = {w.iso ? NULL : w.values, sweep.u.present ? w.present : NULL};
    if (!layout.first_slots) {
        sweep_blocks(scope, &sweep, rows);
        return result_of(w);
    }
    FusedSteps fused = fusion_steps_for(scope, request, &sweep.u, &w);
    uint64_t slot_count = sweep.blocks[sweep.block_count].first_slot;
    Sums slots = {rows.values ? scope_buffer(scope, slot_count, w.type->size) : NULL,
                  rows.present ? scope_buffer(scope, slot_count, 1) : NULL};
    sweep_blocks(scope, &sweep, slots);
    sum_slots(scope, &sweep, &fused, rows, slots);
    return mxv_fused_result(w, fused);
}

static Result run(Scope *scope, const Request *request) {
    Storage stored = mxv_matrix(scope, request, PULL);
    if (scope_failed(scope))
        return (Result){0};
    SweepLayout layout = find_layout(scope, request, &stored);
    if (scope_failed(scope))
        return (Result){0};
    return layout.blocks ? multiply(scope, request, &stored, layout) : mxv_tiles_opencl.run(scope, request);
}

// ---- Choosing

static bool gathers(const Request *request) {
    return (function_reads_second(&request->op) && !request->b.iso) || !storage_is_full(&request->b);
}

// A slot starts from a value that leaves its first term as it is. No complex factor does that to an infinity.
static bool has_neutral(const Function *add) {
    return add->z->code != TYPE_USER && !(scalar_is_complex(add->z->code) && add->opcode == OP_TIMES);
}

static bool has_layout(const Request *request) {
    const Storage *matrix = mxv_matrix_at_hand(request, PULL);
    return operand_has_derived(matrix, layout_for(request, matrix));
}

// The sort has two sets of keys, words and values.
static bool has_room(const Storage *matrix) {
    uint64_t workspace =
        2 * matrix->entries * (2 * sizeof(uint32_t) + (matrix->iso ? 0 : matrix->type->size));
    return !opencl_device() || storage_bytes(matrix) + workspace + workspace / 4 <= pool_budget();
}

// A matrix must have been multiplied by tiles first. So one whose values change before every product is never
// copied, though it shares its regret with all that have its pattern. The tiles also need just one program,
// where a sweep needs seven.
static bool has_had_tiles(const Request *request, const Storage *matrix) {
    return tiling_is_known(matrix) && (matrix->columns->on_device || has_layout(request));
}

static bool accepts(const Request *request) {
    const Storage *matrix = mxv_matrix_at_hand(request, PULL);
    if (!is_pinned() && (matrix->entries < device_tuning()->sweep_entries || !gathers(request) ||
                         !has_had_tiles(request, matrix)))
        return false;
    return mxv_suits_tiles(request) && has_neutral(&request->add) &&
           sweep_layout_suits(&request->a, mxv_outer_size(request), request->b.column_count) &&
           !operand_has_derived(matrix, refusal) && (has_layout(request) || has_room(&request->a));
}

// Estimates the percentage of a sweep's gathers that need a new sector, as if the columns were random.
static double swept_miss_percent(const Request *request, double blocks) {
    double sectors = 1 + (double)request->b.column_count * (double)request->b.type->size / SECTOR_BYTES;
    double entries_per_sector = (double)request->a.entries / blocks / sectors;
    return 100 * (1 - exp(-entries_per_sector)) / entries_per_sector;
}

// The cost is that of the tiles, less the gathers that a sweep saves. Its own sectors come in whole lines,
// and so cost about half as much.
static Cost cost(const Request *request) {
    // These are fitted to an H200. The second stands for the waits and the small kernels.
    enum { SETUP_BYTES_PER_ENTRY = 110, SETUP_BYTES = 2000 << 20 };
    double blocks = (double)sweep_blocks_for(mxv_outer_size(request), sweep_capacity(request->add.z->size));
    double padding = blocks * (double)sweep_windows_for(request->b.column_count) * RUN_LENGTH / 2;
    Survey survey = sweep_known_survey(mxv_matrix_at_hand(request, PULL));
    double saved = fmax(survey.miss_percent - swept_miss_percent(request, blocks) / 2,
                        survey.has_long_rows ? 0 : device_tuning()->sweep_gain);
    Cost cost = mxv_tiles_cost(request);
    cost.gathers *= 1 - saved / 100;
    cost.bytes += padding * (double)mxv_bytes_per_entry(request, &request->a);
    if (!has_layout(request))
        cost.setup_bytes += SETUP_BYTES_PER_ENTRY * (double)request->a.entries + SETUP_BYTES;
    return cost;
}

const Implementation mxv_sweep_opencl = {
    .name = "mxv_sweep_opencl",
    .description = "Sweeps blocks of rows in column order, on a layout that a much used matrix keeps",
    .operation = OPERATION_MXV,
    .format = "csr",
    .backend = BACKEND_OPENCL,
    .accepts = accepts,
    .cost = cost,
    .run = run,
};
