// The layout is prepared by one sort of the entries, by block and column. Before that, the host cuts the
// slots into blocks from a short summary of their entries. After it, one pass writes the rounds.
#include "algo/mxv/sweep_layout.h"

#include "algo/primitives/radix.h"
#include "core/task/host.h"
#include "core/task/launch.h"

extern const KernelFile sweep_layout_cl, sweep_probe_cl;

typedef struct {
    const Storage *matrix;
    Recipe recipe;
    SweepLayout layout;
    Buffer *totals;
    uint64_t capacity, slot_count, block_count, windows;
    bool is_clustered; // long rows have neighbouring columns, which would meet in one round
    bool rows_are_slots;
    unsigned grain_bits; // blocks are cut between grains of slots
    Buffer *block_of_grain;
    Buffer *keys, *words, *values; // of the entries
    unsigned unsorted_bits;        // the low bits of a column that its key leaves out
} Preparation;

uint32_t sweep_group_size(size_t sum_size) {
    return group_size_within_device(sum_size > sizeof(uint32_t) ? device_tuning()->wide_sweep_group
                                                                : device_tuning()->sweep_group);
}

static uint64_t round_length(const Preparation *p) {
    return (uint64_t)p->recipe.group_size * ROUND_ITEMS;
}

uint64_t sweep_capacity(size_t sum_size) {
    return lesser(device_tuning()->sweep_bytes / greater(sum_size, sizeof(uint32_t)), NO_TARGET) -
           (uint64_t)sweep_group_size(sum_size) * ROUND_ITEMS;
}

uint64_t sweep_blocks_for(uint64_t slots, uint64_t capacity) {
    uint64_t wave =
        (uint64_t)(opencl_device() ? opencl_device()->info.compute_units : 1) * device_tuning()->sweep_groups;
    return divide_up(divide_up(slots, capacity), wave) * wave;
}

uint64_t sweep_windows_for(uint64_t column_count) {
    return divide_up(column_count, (uint64_t)1 << device_tuning()->window_bits);
}

// Positions have 32 bits, and each cell may be padded by most of a run.
bool sweep_layout_suits(const Storage *matrix, uint64_t row_count, uint64_t column_count) {
    enum { MOST_CELLS = 1 << 24 };
    uint64_t most_slots = row_count + matrix->entries / device_tuning()->slot_entries;
    return matrix->entries <= INT32_MAX && greater(row_count, column_count) <= tuning.narrow_limit &&
           matrix->columns->element_size == sizeof(uint32_t) && matrix->type->size <= sizeof(uint64_t) &&
           sizeof(uint64_t) % matrix->type->size == 0 && sweep_windows_for(column_count) <= HALF_LIMIT &&
           sweep_blocks_for(most_slots, sweep_capacity(sizeof(uint64_t))) * sweep_windows_for(column_count) <=
               MOST_CELLS;
}

static uint64_t groups_of(const Preparation *p, uint64_t items) {
    return lesser(divide_up(items, p->recipe.group_size), groups_for(items));
}

static Buffer *zeroed_totals(Scope *scope) {
    Buffer *buffer = scope_buffer(scope, 1, sizeof(LayoutTotals));
    LayoutTotals *totals = host_write(scope, buffer);
    if (totals)
        *totals = (LayoutTotals){0};
    return buffer;
}

static LayoutTotals read_totals(Scope *scope, const Preparation *p) {
    LayoutTotals totals = {0};
    host_peek(scope, p->totals, 0, &totals);
    return totals;
}

// Gives the buffer's first elements, or nothing if that count is 0.
static Buffer *trimmed(Scope *scope, Buffer *buffer, uint64_t count) {
    Buffer *front = count > 0 ? scope_buffer(scope, count, sizeof(uint32_t)) : NULL;
    if (front)
        copy_range(scope, front, 0, buffer, (Range){0, count});
    return front;
}

// ---- Local memory

// A sweep also has a bit for each sum.
static bool holds_local_sums(Scope *scope, uint32_t bytes) {
    Recipe recipe = {.file = &sweep_probe_cl, .group_size = sweep_group_size(sizeof(uint32_t))};
    recipe_number(&recipe, "WORDS", (bytes + bytes / 32) / (uint32_t)sizeof(uint32_t) + 1);
    Buffer *wrong = scope_buffer(scope, recipe.group_size, sizeof(uint32_t));
    LAUNCH(scope, &recipe, "try_local_array", 1, writes(wrong));
    return host_sum(scope, wrong) == 0 && !scope_failed(scope);
}

// NVIDIA's driver reports 48 KiB, but compiles a static array of whatever size the hardware has. So the
// tuning asks for what suits its largest GPUs, and steps down here until a kernel runs. Asking for all that
// they have would leave the gathers too little of the L1 cache.
static void probe_local_memory(Scope *scope) {
    static const uint32_t steps[] = {156 << 10, 93 << 10, 46 << 10};
    for (size_t k = 0; !scope_failed(scope);) {
        uint32_t bytes = device_tuning()->sweep_bytes;
        if (holds_local_sums(scope, bytes) || (scope_failed(scope) && scope->status != GrB_PANIC))
            return;
        while (k < sizeof steps / sizeof steps[0] && steps[k] >= bytes)
            k++;
        if (k == sizeof steps / sizeof steps[0]) {
            scope_check(scope,
                        FAIL(GrB_OUT_OF_MEMORY, "the device lacks %" PRIu32 " bytes of local memory", bytes));
            return;
        }
        scope->status = GrB_SUCCESS;
        device_tuning()->sweep_bytes = steps[k];
    }
}

// ---- Slots

// A slot should meet fewer entries than its block has rounds, since those in one round spill. An odd number
// keeps the entries of a full row out of step with the fronts.
static uint64_t entries_per_slot(const Preparation *p, uint64_t blocks) {
    uint64_t rounds = p->matrix->entries / blocks / round_length(p);
    return greater(rounds * 3 / 4, device_tuning()->slot_entries) | 1;
}

// If few rows are empty and none is long, a slot for every row saves the pass that adds up the slots.
static void cut_rows(Scope *scope, Preparation *p, uint64_t used_rows, uint64_t blocks) {
    enum { ROWS_PER_EMPTY_ROW = 8 };
    const Storage *matrix = p->matrix;
    uint64_t per_slot = entries_per_slot(p, blocks), short_row = device_tuning()->short_row;
    p->totals = zeroed_totals(scope);
    p->rows_are_slots = (matrix->row_count - used_rows) * ROWS_PER_EMPTY_ROW <= matrix->row_count &&
                        longest_row(scope, matrix) <= per_slot;
    Buffer *counts = scope_buffer(scope, matrix->row_count, sizeof(uint32_t)),
           *long_rows = scope_buffer(scope, matrix->entries / (per_slot * short_row) + 1, sizeof(uint32_t));
    LAUNCH(scope, &p->recipe, "count_slots", groups_of(p, matrix->row_count), writes(counts),
           writes(long_rows), writes(p->totals), reads(matrix->offsets), number(per_slot),
           number(p->rows_are_slots), number(short_row), number(matrix->row_count));
    p->layout.first_slots = scan(scope, counts, 0);
    p->slot_count = host_peek_index(scope, p->layout.first_slots, matrix->row_count);
    p->layout.long_rows = trimmed(scope, long_rows, read_totals(scope, p).long_rows);
}

// The slots of long rows may need more blocks than the rows alone would. Those have fewer rounds, so the rows
// are cut again, into shorter slots.
static void assign_slots(Scope *scope, Preparation *p) {
    uint64_t used_rows = greater(row_lengths(scope, p->matrix).entries, 1),
             expected = sweep_blocks_for(used_rows, p->capacity);
    cut_rows(scope, p, used_rows, expected);
    uint64_t needed = sweep_blocks_for(p->slot_count, p->capacity);
    if (needed > expected && !p->rows_are_slots)
        cut_rows(scope, p, used_rows, needed);
}

// ---- Blocks

typedef struct {
    const uint64_t *entries_before;
    uint64_t count, entries, most_in_block;
} Grains;

// Gives the end of the longest block from that grain on that has at most this load. It has at least one.
static uint64_t end_of_block(const Grains *grains, uint64_t first, uint64_t load) {
    uint64_t limit = grains->entries_before[first] + load, end = grains->count;
    if (limit < grains->entries)
        end = segment_of((Indices){(void *)grains->entries_before, true}, grains->count, limit);
    return lesser(greater(end, first + 1), first + grains->most_in_block);
}

static uint64_t count_blocks(const Grains *grains, uint64_t load) {
    uint64_t count = 0;
    for (uint64_t first = 0; first < grains->count; first = end_of_block(grains, first, load))
        count++;
    return count;
}

// Finds the least load with which that many blocks suffice.
static uint64_t least_load(const Grains *grains, uint64_t blocks) {
    uint64_t low = grains->entries / blocks, high = grains->entries;
    while (low < high) {
        uint64_t middle = low + (high - low) / 2;
        if (count_blocks(grains, middle) <= blocks)
            high = middle;
        else
            low = middle + 1;
    }
    return high;
}

static Grains weigh_grains(Scope *scope, Preparation *p) {
    enum { GRAINS_PER_BLOCK = 128 };
    p->grain_bits =
        bit_length(p->slot_count / sweep_blocks_for(p->slot_count, p->capacity) / (2UL * GRAINS_PER_BLOCK));
    uint64_t count = divide_up(p->slot_count, (uint64_t)1 << p->grain_bits);
    Buffer *entries_before = scope_buffer(scope, count, sizeof(uint64_t));
    LAUNCH(scope, &p->recipe, "weigh_grains", groups_of(p, count), writes(entries_before),
           reads(p->layout.first_slots), reads(p->matrix->offsets), number(p->matrix->row_count),
           number(p->grain_bits), number(count));
    return (Grains){host_read(scope, entries_before), count, p->matrix->entries,
                    p->capacity >> p->grain_bits};
}

static void cut_blocks(Scope *scope, Preparation *p) {
    Grains grains = weigh_grains(scope, p);
    if (scope_failed(scope))
        return;
    uint64_t load = least_load(&grains, sweep_blocks_for(grains.count, grains.most_in_block));
    p->block_count = count_blocks(&grains, load);
    p->layout.blocks = scope_buffer(scope, p->block_count + 1, sizeof(BlockStart));
    p->block_of_grain = scope_buffer(scope, grains.count, sizeof(uint32_t));
    BlockStart *blocks = host_write(scope, p->layout.blocks);
    uint32_t *block_of_grain = host_write(scope, p->block_of_grain);
    if (scope_failed(scope))
        return;
    for (uint64_t block = 0, grain = 0; block < p->block_count; block++) {
        blocks[block] = (BlockStart){.first_slot = (uint32_t)(grain << p->grain_bits)};
        for (uint64_t end = end_of_block(&grains, grain, load); grain < end; grain++)
            block_of_grain[grain] = (uint32_t)block;
    }
    blocks[p->block_count] = (BlockStart){.first_slot = (uint32_t)p->slot_count};
}

// ---- Rounds

static void write_recipe(Preparation *p, size_t sum_size) {
    p->recipe = (Recipe){.file = &sweep_layout_cl, .group_size = sweep_group_size(sum_size)};
    recipe_type(&p->recipe, "value_t", element_type(p->values));
    recipe_type(&p->recipe, "offset_t", element_type(p->matrix->offsets));
    recipe_number(&p->recipe, "WINDOW_BITS", device_tuning()->window_bits);
}

// The order within 64 columns hardly matters to the gathers, and leaving it out may save a pass. It does
// separate the entries of a clustered row.
static unsigned bits_to_leave_unsorted(const Preparation *p, uint64_t key_limit) {
    enum { DIGIT_BITS = 8, KEY_BITS = 32, SPARE_BITS = 6 };
    uint64_t bits = bit_length(key_limit - 1),
             needed = p->is_clustered ? bits : greater(bits, SPARE_BITS) - SPARE_BITS;
    uint64_t sorted = lesser(divide_up(needed, DIGIT_BITS) * DIGIT_BITS, KEY_BITS);
    return (unsigned)lesser(greater(bits, sorted) - sorted, device_tuning()->window_bits);
}

static void sort_entries(Scope *scope, Preparation *p) {
    const Storage *matrix = p->matrix;
    uint64_t key_limit = p->block_count * p->windows << device_tuning()->window_bits;
    Buffer *rows = rows_of_entries(scope, matrix);
    p->unsorted_bits = bits_to_leave_unsorted(p, key_limit);
    p->keys = scope_buffer(scope, matrix->entries, sizeof(uint32_t));
    p->words = scope_buffer(scope, matrix->entries, sizeof(uint32_t));
    LAUNCH(scope, &p->recipe, "key_entries", groups_of(p, matrix->entries), writes(p->keys), writes(p->words),
           reads(rows), reads(matrix->offsets), reads(matrix->columns), reads(p->layout.first_slots),
           reads(p->block_of_grain), reads(p->layout.blocks), number(p->grain_bits), number(p->windows),
           number(p->unsorted_bits), number(matrix->entries));
    scope_unpin(scope, rows);
    p->values = p->values ? duplicate(scope, p->values) : NULL;
    sort_scratch_by_key(scope, key_limit >> p->unsorted_bits, &p->keys, &p->words, &p->values);
}

static Buffer *find_cells(Scope *scope, const Preparation *p) {
    Buffer *starts = scope_buffer(scope, p->block_count * p->windows + 1, sizeof(uint32_t));
    LAUNCH(scope, &p->recipe, "find_cells", groups_of(p, p->block_count * p->windows + 1), writes(starts),
           reads(p->keys), number(p->matrix->entries), number(p->unsorted_bits),
           number(p->block_count * p->windows + 1));
    scope_unpin(scope, p->keys);
    return starts;
}

// Gives each cell its first run, and each block its first round. Returns the number of all rounds.
static uint64_t count_rounds(Scope *scope, const Preparation *p, Buffer *first_runs, Buffer *cell_starts) {
    const uint32_t *starts = host_read(scope, cell_starts);
    uint32_t *runs = host_write(scope, first_runs);
    BlockStart *blocks = host_write(scope, p->layout.blocks);
    if (scope_failed(scope))
        return 0;
    runs[0] = 0;
    for (uint64_t cell = 0; cell < p->block_count * p->windows; cell++)
        runs[cell + 1] = runs[cell] + (uint32_t)divide_up(starts[cell + 1] - starts[cell], RUN_LENGTH);
    for (uint64_t block = 0; block < p->block_count; block++) {
        uint64_t run_count = greater(runs[(block + 1) * p->windows] - runs[block * p->windows], 1);
        blocks[block + 1].first_round =
            blocks[block].first_round + (uint32_t)divide_up(run_count, round_length(p) / RUN_LENGTH);
    }
    return blocks[p->block_count].first_round;
}

static void write_rounds(Scope *scope, Preparation *p) {
    SweepLayout *layout = &p->layout;
    Buffer *starts = find_cells(scope, p),
           *first_runs = scope_buffer(scope, p->block_count * p->windows + 1, sizeof(uint32_t));
    uint64_t rounds = count_rounds(scope, p, first_runs, starts), positions = rounds * round_length(p);
    uint64_t fronts =
        p->is_clustered ? lesser(device_tuning()->sweep_fronts, round_length(p) / RUN_LENGTH) : 1;
    layout->words =
        scope_buffer(scope, positions + positions / ROUND_ITEMS / RUN_LENGTH * LABEL_WORDS, sizeof(uint32_t));
    layout->values = p->values ? scope_buffer(scope, positions, p->values->element_size) : NULL;
    Buffer *merges = scope_buffer(scope, p->matrix->entries / 2 + rounds, sizeof(uint32_t));
    LAUNCH(scope, &p->recipe, "write_rounds", rounds, writes(layout->words), writes(layout->values),
           writes(merges), writes(p->totals), reads(p->words), reads(p->values), reads(layout->blocks),
           reads(first_runs), reads(starts), number(p->block_count), number(p->windows), number(fronts));
    LayoutTotals totals = read_totals(scope, p);
    layout->merges = trimmed(scope, merges, totals.merge_words);
    layout->most_spills = totals.most_spills;
}

SweepLayout sweep_layout_prepare(Scope *scope, const Storage *matrix, size_t sum_size, bool with_values) {
    probe_local_memory(scope);
    Survey survey = sweep_survey(scope, matrix);
    Preparation p = {.matrix = matrix,
                     .capacity = sweep_capacity(sum_size),
                     .windows = sweep_windows_for(matrix->column_count),
                     .is_clustered =
                         survey.has_long_rows && survey.miss_percent < device_tuning()->clustered_misses,
                     .values = with_values ? matrix->values : NULL};
    write_recipe(&p, sum_size);
    assign_slots(scope, &p);
    if (!scope_failed(scope))
        cut_blocks(scope, &p);
    if (!scope_failed(scope))
        sort_entries(scope, &p);
    if (!scope_failed(scope))
        write_rounds(scope, &p);
    p.layout.first_slots = p.rows_are_slots ? NULL : p.layout.first_slots;
    return p.layout;
}
