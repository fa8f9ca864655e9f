// A push takes two launches, and its time follows the frontier's edges.
//
// In the first, each group takes a *tile* of the frontier, lays its rows end to end, and gives an item to
// each edge. Several groups share a tile if its rows may be long. An edge adds its product to the slot of the
// cell that it reaches, and marks that cell in a bitmap. The groups count the new marks in each *bucket*,
// which is a range of the bitmap within one row.
//
// In the second, a group reads one bucket's marks in order, and moves their sums to the result. It restores
// the marks and slots as it goes, so nothing is cleared for the next push.
//
// A push may also add its frontier to its own mask (core/fusion/scatter.h). No group could rely on another's
// writes, so the first launch looks each cell up in the frontier as well, and the second writes the mask.
//
// Source: Merrill, Garland and Grimshaw, "Scalable GPU graph traversal", PPoPP 2012.
#include "algo/mxv/push.h"

#include "algo/primitives/scratch.h"
#include "algo/sift/sift.h"
#include "core/task/launch.h"

extern const KernelFile push_cl, collect_cl;

enum { WORD_BITS = 32, BUCKETS_PER_ITEM = 2, EDGES_PER_UNIT = 256 };

// Under ANY the first product to arrive is the sum, and is simply stored.
static bool adds_in_slots(const Request *request) {
    return request->add.opcode != OP_ANY;
}

// A slot holds a real's bits, or a widened integer, as in opencl/slots.clh.
static uint64_t neutral_slot(const Request *request) {
    TypeCode type = request->add.z->code;
    Slot neutral = {0};
    scalar_store(scalar_is_integer(type) ? product_slot_type(request)->code : type, &neutral,
                 scalar_neutral(request->add.opcode, type));
    uint64_t bits = 0;
    memcpy(&bits, &neutral, sizeof bits);
    return bits;
}

bool push_has_sums(const Request *request) {
    return adds_in_slots(request) ? product_has_slots(request)
                                  : product_is_iso(request) || is_word_size(request->add.z->size);
}

bool push_searches_mask(const Storage *mask, double edges) {
    return !storage_has_cells(mask) && !mask->unsorted && edges <= 2 * (double)items_of_short_launch();
}

uint64_t push_count_edges(Scope *scope, const Storage *matrix, const Storage *u) {
    uint64_t groups = groups_for_sum(u->entries);
    Buffer *tally = tally_for(scope, groups);
    LAUNCH(scope, &(Recipe){.file = &collect_cl}, "count_edges", groups, writes_posted(tally),
           reads_indices(matrix->offsets), reads_indices(u->columns), number(u->entries),
           number(EDGES_PER_UNIT));
    return host_sum(scope, tally) * EDGES_PER_UNIT;
}

typedef struct {
    uint64_t row_words;    // of the bitmap
    uint64_t shift;        // a bucket has 2^shift columns
    uint64_t per_row, all; // buckets
} Buckets;

static Buckets buckets_for(uint64_t rows, uint64_t width) {
    uint64_t group = device_tuning()->group_size, shift = bit_length(group * WORD_BITS - 1);
    while (rows * divide_up(width, 1ULL << shift) > BUCKETS_PER_ITEM * group)
        shift++;
    uint64_t per_row = divide_up(width, 1ULL << shift);
    return (Buckets){divide_up(width, WORD_BITS), shift, per_row, rows * per_row};
}

// The groups of a tile each repeat its prefix sum. So there are only enough to fill the device, or to balance
// that waste against the steps of the group that has the longest row.
static uint64_t groups_per_tile(uint64_t tiles, uint64_t members, uint64_t longest) {
    enum { STEPS_PER_PREFIX_SUM = 3 };
    uint64_t group = device_tuning()->group_size, resident = groups_for_sum(UINT32_MAX);
    double balanced =
        sqrt((double)longest / (double)group * (double)resident / STEPS_PER_PREFIX_SUM / (double)tiles);
    uint64_t most_steps = divide_up(longest * lesser(members, group), group);
    return greater(lesser(greater(resident / tiles, (uint64_t)balanced), most_steps), 1);
}

// A dense frontier is read in place unless most of its cells are gaps.
static Storage frontier_of(Scope *scope, const Request *request) {
    enum { MOST_CELLS_PER_ENTRY = 8 };
    Storage plain = operand_plain(scope, &request->b), u = mxv_vector_as_read(request, &plain);
    if (!storage_is_dense(&u) || (!u.uncounted && u.entries >= storage_cells(&u) / MOST_CELLS_PER_ENTRY))
        return u;
    return sift_can_move(&u) ? sift_cells(scope, &u) : operand_sparse(scope, &u);
}

static Storage result_for(Scope *scope, const Request *request, const Storage *u, uint64_t width,
                          uint64_t longest) {
    uint64_t capacity = lesser(u->row_count * width, saturated_product(longest, u->entries));
    Storage w = mxv_result(scope, request, FORMAT_CSR, capacity);
    w.row_count = u->row_count;
    w.columns = scope_buffer(scope, capacity, sizeof(uint32_t));
    w.offsets = scope_buffer(scope, w.row_count + 1, sizeof(uint32_t));
    return w;
}

// The counts of the buckets are read by every group of the second launch, which therefore clears another
// array for the next push.
typedef struct {
    Buffer *marks, *counts, *next_counts, *slots;
    uint64_t neutral;
} Workspace;

static Workspace workspace_for(Scope *scope, const Request *request, const Storage *w, Buckets buckets) {
    Workspace space = {.marks = scratch_take(scope, w->row_count * buckets.row_words, sizeof(uint32_t), 0),
                       .counts = scratch_take(scope, buckets.all, sizeof(uint32_t), 0),
                       .next_counts = scratch_to_fill(scope, buckets.all, sizeof(uint32_t))};
    if (adds_in_slots(request)) {
        space.neutral = neutral_slot(request);
        space.slots = scratch_take(scope, storage_cells(w), product_slot_type(request)->size, space.neutral);
    } else if (!w->iso) {
        space.slots = scope_buffer(scope, storage_cells(w), w->type->size);
    }
    return space;
}

static uint64_t iso_word(Scope *scope, const Storage *storage) {
    const void *value = storage->iso ? host_read(scope, storage->values) : NULL;
    return value ? (uint64_t)integer_of(scalar_load(type_unsigned(storage->type->size)->code, value)) : 0;
}

static void collect(Scope *scope, const Request *request, const Storage *w, Buckets buckets,
                    const Workspace *space, const Scatter *scatter) {
    static const Scatter nothing = {.entries.type = BUILTIN(BOOL)};
    const Storage *cells = &(scatter ? scatter : &nothing)->cells,
                  *added = &(scatter ? scatter : &nothing)->entries;
    uint64_t added_word = iso_word(scope, added);
    if (scope_failed(scope))
        return;
    LAUNCH(scope, &(Recipe){.file = &collect_cl}, "collect_marked", buckets.all, writes(w->offsets),
           writes(w->columns), writes(w->iso ? NULL : w->values), number(w->type->size), writes(space->marks),
           reads(space->counts), writes(space->next_counts), number(space->next_counts->count),
           writes(space->slots), number(space->slots ? space->slots->element_size : 0),
           number(space->neutral), number(w->column_count), number(buckets.shift), number(buckets.per_row),
           writes(cells->present), writes(cells->iso ? NULL : cells->values), number(added->type->size),
           reads(added->columns), reads(added->iso ? NULL : added->values), number(added_word),
           number(added->entries));
    scratch_restored(scope, space->marks, 0);
    scratch_restored(scope, space->next_counts, 0);
    if (adds_in_slots(request))
        scratch_restored(scope, space->slots, space->neutral);
}

Storage push_on_device(Scope *scope, const Request *request, const Storage *stored, MaskOperand mask,
                       const Scatter *scatter) {
    uint64_t longest = longest_row(scope, stored), width = stored->column_count;
    Storage matrix = mxv_matrix_as_read(request, stored), u = frontier_of(scope, request);
    if (scope_failed(scope) || storage_is_empty(&u))
        return storage_empty(request->add.z, request->b.row_count, width);
    Buckets buckets = buckets_for(u.row_count, width);
    uint64_t members = storage_positions(&u), tiles = divide_up(members, device_tuning()->group_size),
             sharers = groups_per_tile(tiles, members, longest);
    Storage w = result_for(scope, request, &u, width, longest);
    w.tally = tally_for(scope, tiles * sharers);
    Workspace space = workspace_for(scope, request, &w, buckets);

    Type *slot_type = product_slot_type(request);
    Recipe recipe = mxv_recipe(request, &push_cl, &matrix, &u);
    recipe_type(&recipe, "slot_t", adds_in_slots(request) ? slot_type : BUILTIN(UINT32));
    recipe_number(&recipe, "SLOT_BYTES", adds_in_slots(request) ? (uint32_t)slot_type->size : 0);
    recipe_number(&recipe, "BUCKETS_PER_ITEM", BUCKETS_PER_ITEM);
    LAUNCH(scope, &recipe, "push_edges", tiles * sharers, writes_posted(w.tally), writes(space.marks),
           writes(space.counts), writes(space.slots), reads(matrix.offsets), reads(matrix.columns),
           values_of(&matrix), pattern_of(&u), values_of(&u), mask_of(&mask), number(members),
           number(sharers), number(width), number(buckets.shift), number(buckets.per_row),
           number(scatter != NULL));
    collect(scope, request, &w, buckets, &space, scatter);
    return w;
}
