// This computes C(i,:) = the sum over the entries A(i,k) of op(A(i,k), B(k,:)), with its rows sorted. Each
// cell adds its terms in the order of k, unless its line has more entries than the setting most_turns.
//
// The lines go in bins by their number of products (after Nagasaka, Nukada and Matsuoka, ICPP 2017), and each
// bin has a kernel that suits it. One pass counts each line's cells, and a second computes them. A bin's
// program is compiled only if the bin has work. Inside a mask, the mask has the cells, and one pass is
// enough.
#include "algo/mxm/mxm.h"

#include "algo/mxm/bins.h"
#include "algo/mxv/mxv.h"
#include "core/task/host.h"
#include "core/task/launch.h"

extern const KernelFile product_lines_cl, product_tiles_cl, product_windows_cl, products_cl;

// The kernels number lines, B's entries and a batch's products in 32 bits, and count a little beyond them.
static const uint64_t MOST_NUMBERED = 0xff000000U;

typedef struct {
    const Request *request;
    Storage a, b;              // These are as the multiplier reads them.
    Buffer *runs, *long_lines; // The first has the merged and the sorted jobs, and the second has the rest.
    uint64_t jobs[BIN_COUNT];
    uint64_t slices; // Each of the longest lines has this many groups.
    Buffer *slice_counts;
} Work;

// These are the arguments for PRODUCT_PARAMETERS.
#define PRODUCT_ARGUMENTS(work, counts, c)                                                                  \
    writes(counts), writes((c)->columns), writes((c)->iso ? NULL : (c)->values),                            \
        reads_indices((c)->offsets), pattern_of(&(work)->a), values_of(&(work)->a), pattern_of(&(work)->b), \
        values_of(&(work)->b), mask_of(&(work)->request->mask)

static Type *stored_sum_type(const Request *request) {
    return request->add.z->size < sizeof(uint32_t) ? product_slot_type(request) : request->add.z;
}

static bool is_narrow(const Buffer *indices) {
    return indices->element_size == sizeof(uint32_t);
}

static Recipe recipe_for(const Work *work, const KernelFile *file, uint32_t group_size) {
    Type *slot_type = product_slot_type(work->request);
    Recipe recipe = mxm_recipe(work->request, file, &work->a, &work->b);
    recipe.group_size = group_size_within_device(group_size);
    recipe_type(&recipe, "slot_t", slot_type);
    recipe_number(&recipe, "SLOT_BYTES", (uint32_t)slot_type->size);
    recipe_number(&recipe, "HAS_MASK", request_has_mask(work->request));
    recipe_number(&recipe, "IS_PLAIN",
                  is_narrow(work->a.columns) && is_narrow(work->b.offsets) && !work->b.rows);
    return recipe;
}

// ---- Bins

static uint32_t tile_entries(void) {
    return group_size_within_device(device_tuning()->sorted_group);
}

// A tile has at least as many items as lines.
static Recipe recipe_for_lines(const Work *work) {
    Recipe recipe =
        recipe_for(work, &product_lines_cl, (uint32_t)lesser(device_tuning()->merged_group, tile_entries()));
    recipe_number(&recipe, "WAYS", device_tuning()->merged_ways);
    recipe_number(&recipe, "STAGED_CELLS", device_tuning()->merged_cells * recipe.group_size);
    return recipe;
}

static void choose_bins(Scope *scope, Work *work, Buffer *counts, const Storage *c) {
    Recipe recipe = recipe_for_lines(work);
    uint64_t lines = storage_lines(&work->a);
    Buffer *job_counts = zeroed_buffer(scope, BIN_COUNT, sizeof(uint32_t));
    work->runs = scope_buffer(scope, lines, sizeof(Job));
    work->long_lines = scope_buffer(scope, lines, sizeof(Job));
    LAUNCH(scope, &recipe, "choose_bins", divide_up(lines, recipe.group_size),
           PRODUCT_ARGUMENTS(work, counts, c), writes(work->runs), writes(work->long_lines),
           writes(job_counts), number((uint64_t)tile_entries() * device_tuning()->sorted_items),
           number(tile_entries()));
    const uint32_t *jobs = host_read(scope, job_counts);
    for (size_t bin = 0; jobs && bin < BIN_COUNT; bin++)
        work->jobs[bin] = jobs[bin];
}

static void merge_lines(Scope *scope, const Work *work, const Storage *c) {
    Recipe recipe = recipe_for_lines(work);
    LAUNCH(scope, &recipe, "merge_lines", work->jobs[MERGED_BIN], PRODUCT_ARGUMENTS(work, NULL, c),
           reads(work->runs));
}

static void sort_tiles(Scope *scope, const Work *work, Buffer *counts, const Storage *c) {
    Recipe recipe = recipe_for(work, &product_tiles_cl, tile_entries());
    recipe_number(&recipe, "ITEMS", device_tuning()->sorted_items);
    LAUNCH(scope, &recipe, "sort_tiles", work->jobs[SORTED_BIN], PRODUCT_ARGUMENTS(work, counts, c),
           reads(work->runs));
}

// A bitmap and its ranks leave a fifth of the room to the sums. The count needs neither ranks nor sums.
static uint64_t window_words(bool is_counting) {
    uint32_t room = device_tuning()->window_room;
    return is_counting ? room : room * 2 / 5;
}

// The longest lines would take their windows one after another. While they are few, several groups share
// each.
static void slice_longest_lines(Scope *scope, Work *work) {
    enum { MOST_SLICES = 128, MOST_GROUPS = 1 << 14 };
    uint64_t lines = work->jobs[LONGEST_BIN],
             windows = divide_up(work->b.column_count, 32 * window_words(false));
    if (lines == 0)
        return;
    uint64_t slices = lesser(lesser(windows, MOST_SLICES), divide_up(MOST_GROUPS, lines));
    // No slice may be left without columns.
    work->slices = divide_up(work->b.column_count, divide_up(work->b.column_count, slices));
    work->slice_counts = scope_buffer(scope, lines * work->slices, sizeof(uint32_t));
}

static void mark_windows(Scope *scope, const Work *work, Buffer *counts, const Storage *c) {
    Recipe recipe = recipe_for(work, &product_windows_cl, device_tuning()->window_group);
    recipe_number(&recipe, "ITEMS", device_tuning()->window_items);
    recipe_number(&recipe, "LOCAL_WORDS", device_tuning()->window_room);
    LAUNCH(scope, &recipe, "mark_windows", work->jobs[LONG_BIN] + work->jobs[LONGEST_BIN] * work->slices,
           PRODUCT_ARGUMENTS(work, counts, c), reads(work->long_lines), writes(work->slice_counts),
           number(work->jobs[LONGEST_BIN]), number(work->slices), number(window_words(counts != NULL)),
           number(device_tuning()->most_turns));
}

// Gives C its offsets, which are wide only if they have to be.
static void place_lines(Scope *scope, Storage *c, Buffer *counts, uint64_t most_entries) {
    c->offsets = scan(scope, counts, most_entries);
    c->entries = host_peek_index(scope, c->offsets, counts ? counts->count : 0);
    if (most_entries > tuning.narrow_limit && c->entries <= tuning.narrow_limit)
        c->offsets = scan(scope, counts, c->entries);
}

static uint64_t most_entries(const Work *work) {
    uint64_t tile = (uint64_t)tile_entries() * device_tuning()->sorted_items;
    uint64_t merged_run =
        (uint64_t)device_tuning()->merged_group * device_tuning()->merged_ways * MERGED_PRODUCTS_PER_WAY;
    return work->jobs[MERGED_BIN] * merged_run + work->jobs[SORTED_BIN] * tile +
           (work->jobs[LONG_BIN] + work->jobs[LONGEST_BIN]) * work->b.column_count;
}

static Result multiply_by_bins(Scope *scope, Work *work) {
    const Request *request = work->request;
    Storage c = mxm_empty_result(request);
    Buffer *counts = scope_buffer(scope, storage_lines(&work->a), sizeof(uint32_t));
    choose_bins(scope, work, counts, &c);
    slice_longest_lines(scope, work);
    mark_windows(scope, work, counts, &c);
    sort_tiles(scope, work, counts, &c);
    place_lines(scope, &c, counts, most_entries(work));
    if (storage_is_empty(&c))
        return result_of(mxm_empty_result(request));
    c.rows = work->a.rows;
    c.columns = scope_buffer(scope, c.entries, sizeof(uint32_t));
    c = mxm_sums_on(scope, request, c, stored_sum_type(request));
    mark_windows(scope, work, NULL, &c);
    sort_tiles(scope, work, NULL, &c);
    merge_lines(scope, work, &c);
    return mxm_finish(scope, request, &c, NULL);
}

// ---- Inside a mask

static Storage with_narrow_columns(Scope *scope, Storage csr) {
    Buffer *narrow = csr.columns ? indices_below(scope, csr.columns, csr.entries, csr.column_count) : NULL;
    if (narrow && narrow != csr.columns) {
        csr.columns = narrow;
        csr.owner = NULL;
    }
    return csr;
}

static Storage pattern_of_mask(Scope *scope, const Request *request) {
    Storage allowed = request->mask.structural ? request->mask.storage
                                               : operand_masked(scope, &request->mask.storage, request->mask);
    return with_narrow_columns(scope, allowed);
}

static void start_sums(Scope *scope, const Request *request, Buffer *slots) {
    TypeCode type = request->add.z->code;
    Slot neutral;
    scalar_store(scalar_is_integer(type) ? product_slot_type(request)->code : type, &neutral,
                 scalar_neutral(request->add.opcode, type));
    fill(scope, slots, &neutral);
}

static Result multiply_inside_mask(Scope *scope, const Work *work) {
    enum { LEAST_SHARE = 8, WANTED_GROUPS = 8192 };
    const Request *request = work->request;
    const Storage *a = &work->a, *b = &work->b;
    Storage pattern = pattern_of_mask(scope, request);
    if (storage_is_empty(&pattern))
        return result_of(mxm_empty_result(request));
    Storage c = mxm_sums_on(scope, request, pattern, stored_sum_type(request));
    Buffer *flags = zeroed_buffer(scope, c.entries, 1);
    if (!c.iso)
        start_sums(scope, request, c.values);
    Recipe recipe = recipe_for(work, &products_cl, device_tuning()->masked_group);
    recipe_number(&recipe, "ITEMS", 1);
    // A batch's products must be numbered in 32 bits.
    uint64_t most_led = lesser(c.column_count, lesser(c.entries, b->entries));
    uint64_t share = lesser(greater(a->entries / WANTED_GROUPS, LEAST_SHARE),
                            lesser(recipe.group_size, MOST_NUMBERED / most_led));
    LAUNCH(scope, &recipe, "add_inside_mask", divide_up(a->entries, share), writes(c.iso ? NULL : c.values),
           writes(flags), pattern_of(&c), pattern_of(a), values_of(a),
           reads_indices(rows_of_entries(scope, a)), pattern_of(b), values_of(b), number(a->entries),
           number(share), number(product_rounds(request) ? device_tuning()->most_turns : 0));
    return mxm_finish(scope, request, &c, flags);
}

// ---- The entry

static Result run(Scope *scope, const Request *given) {
    Request prepared = *given, *request = &prepared;
    if (!mxm_make_sparse(scope, request))
        return result_of(mxm_empty_result(request));
    Storage sorted_b = operand_sorted(scope, &request->b);
    request->b = with_narrow_columns(scope, sorted_b);
    Work work = {.request = request, .a = mxm_a_as_read(scope, request), .b = mxm_b_as_read(scope, request)};
    if (scope_failed(scope))
        return result_of(mxm_empty_result(request));
    return mxm_is_inside_mask(request) ? multiply_inside_mask(scope, &work) : multiply_by_bins(scope, &work);
}

static bool accepts(const Request *request) {
    return product_has_slots(request) && mxm_columns(request) <= tuning.narrow_limit &&
           request->b.entries <= MOST_NUMBERED && storage_lines(&request->a) <= MOST_NUMBERED;
}

const Implementation mxm_hash_opencl = {
    .name = "mxm_hash_opencl",
    .description =
        "Row by row, by merging tiny rows, sorting tiles of short ones, and marking long ones in a bitmap",
    .operation = OPERATION_MXM,
    .format = "csr",
    .backend = BACKEND_OPENCL,
    .accepts = accepts,
    .cost = mxm_hash_cost,
    .run = run,
};
