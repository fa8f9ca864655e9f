// A sift takes two launches. Each group has one *span* of the leader's positions. The first launch tests
// them, computes the values, and counts what each span keeps. The second moves what is kept to the result, in
// order.
#include "algo/sift/sift.h"

#include "algo/primitives/primitives.h"
#include "algo/sift/roles.h"
#include "core/task/launch.h"
#include "core/task/output_format.h"

extern const KernelFile sift_cl, keep_cl;

bool sift_can_lead(const Storage *storage) {
    return storage->row_count <= MOST_ROWS_LIKE_VECTOR && !storage->rows &&
           storage->format != FORMAT_STRIDED && storage_positions(storage) < UINT32_MAX;
}

bool sift_can_move(const Storage *storage) {
    return sift_can_lead(storage) && (storage->iso || is_word_size(storage->type->size));
}

// This is what the first launch leaves.
typedef struct {
    Storage tested; // has the leader's pattern, and a value of the result at each position that is kept
    Buffer *flags, *span_counts, *tally;
    uint64_t span, spans;
} Verdicts;

static const Storage *leader_of(const Sift *how) {
    return how->leader == LEADER_A ? &how->a : how->leader == LEADER_B ? &how->b : &how->mask.storage;
}

// Returns the bit if the operand has the leader's positions. Any other will be searched, and so is sorted.
static unsigned align(Scope *scope, Storage *operand, const Storage *leader, unsigned bit) {
    if (storage_exists(operand) && storage_shares_pattern(operand, leader))
        return bit;
    *operand = operand_sorted(scope, operand);
    return 0;
}

static unsigned assign_roles(Scope *scope, Sift *how) {
    const Storage *leader = leader_of(how);
    unsigned roles = how->leader == LEADER_A ? A_LEADS : how->leader == LEADER_B ? B_LEADS : 0;
    roles |= align(scope, &how->a, leader, A_IS_ALIGNED);
    roles |= align(scope, &how->mask.storage, leader, MASK_IS_ALIGNED);
    return how->op && !how->selects ? roles | HAS_B | align(scope, &how->b, leader, B_IS_ALIGNED) : roles;
}

// Returns the leader's pattern with the result's values, and says whether the first launch must write those.
static Storage values_for(Scope *scope, const Sift *how, bool a_is_aligned, bool *are_written) {
    bool combines = how->op && !how->selects;
    Storage tested = result_on_pattern(leader_of(how), combines ? how->result_type : how->a.type);
    if (!combines && (how->a.iso || a_is_aligned)) {
        tested.values = how->a.values;
        tested.iso = how->a.iso;
    } else if (!combines ||
               !evaluate_if_constant(scope, combination_by(how->op), &how->a, &how->b, &tested)) {
        tested.values = scope_buffer(scope, storage_positions(&tested), tested.type->size);
        tested.iso = false;
        *are_written = true;
    }
    return tested;
}

// Without an operator, values are only moved, so all types of one size share a program.
static Recipe recipe_for(Sift *how, bool writes_values) {
    Function op = how->op ? *how->op : (Function){0};
    Type *result_type = how->selects ? BUILTIN(BOOL) : how->result_type;
    if (!how->selects && (!how->op || !writes_values)) {
        result_type = type_unsigned(writes_values ? how->a.type->size : sizeof(uint32_t));
        op = function_builtin(OP_FIRST, result_type);
        how->a = writes_values ? how->a : storage_pattern_only(how->a);
        how->a.type = result_type;
    }
    if (!function_reads_first(&op))
        how->a = storage_pattern_only(how->a);
    if (!function_reads_second(&op))
        how->b = storage_pattern_only(how->b);
    Recipe recipe = {.file = &sift_cl};
    recipe_type(&recipe, "a_t", how->a.type);
    recipe_type(&recipe, "b_t", how->b.type);
    recipe_type(&recipe, "result_t", result_type);
    recipe_function(&recipe, "combine", &op, result_type, how->a.type, how->b.type);
    recipe_number(&recipe, "SELECTS", how->selects);
    return recipe;
}

static Verdicts test(Scope *scope, Sift how) {
    enum { SPANS_PER_ITEM = 4 };
    unsigned roles = assign_roles(scope, &how);
    bool writes_values = false;
    if (scope_failed(scope))
        return (Verdicts){.tested = how.a};
    // The spans include the position after the last, where the offsets end.
    uint64_t count = storage_positions(leader_of(&how)), group = device_tuning()->group_size;
    Verdicts verdicts = {.tested = values_for(scope, &how, roles & A_IS_ALIGNED, &writes_values),
                         .span = divide_up(count + 1, SPANS_PER_ITEM * group * group) * group};
    verdicts.spans = divide_up(count + 1, verdicts.span);
    verdicts.flags = scope_buffer(scope, count, 1);
    verdicts.span_counts = scope_buffer(scope, verdicts.spans, sizeof(uint32_t));
    verdicts.tally = tally_for(scope, verdicts.spans);
    Recipe recipe = recipe_for(&how, writes_values);
    LAUNCH(scope, &recipe, "test_entries", verdicts.spans, writes_posted(verdicts.tally),
           writes(verdicts.span_counts), writes(verdicts.flags),
           writes(writes_values ? verdicts.tested.values : NULL), pattern_of(&how.a), values_of(&how.a),
           pattern_of(roles & HAS_B ? &how.b : &(Storage){0}), values_of(&how.b), mask_of(&how.mask),
           number(roles), number(count), number(verdicts.span));
    return verdicts;
}

static Storage keep(Scope *scope, const Verdicts *verdicts, uint64_t capacity) {
    const Storage *tested = &verdicts->tested;
    Storage kept = storage_empty(tested->type, tested->row_count, tested->column_count);
    if (capacity == 0 || scope_failed(scope))
        return kept;
    kept.entries = capacity;
    kept.unsorted = tested->unsorted;
    kept.iso = tested->iso;
    kept.offsets = scope_indices(scope, kept.row_count + 1, capacity);
    kept.columns = scope_indices(scope, capacity, kept.column_count);
    kept.values = kept.iso ? tested->values : scope_buffer(scope, capacity, kept.type->size);
    LAUNCH(scope, &(Recipe){.file = &keep_cl}, "keep_entries", verdicts->spans, writes_indices(kept.offsets),
           writes_indices(kept.columns), writes(kept.iso ? NULL : kept.values), reads(verdicts->flags),
           reads(verdicts->span_counts), pattern_of(tested), reads(kept.iso ? NULL : tested->values),
           number(kept.type->size), number(storage_positions(tested)), number(capacity),
           number(verdicts->span));
    return kept;
}

// Tells whether a CSR leader is known to keep every entry.
static bool keeps_all(const Sift *how) {
    const Storage *leader = leader_of(how), *mask = &how->mask.storage;
    return !how->selects && !storage_has_cells(leader) &&
           (storage_is_full(&how->a) || storage_shares_pattern(&how->a, leader)) &&
           (!how->op || storage_is_full(&how->b) || storage_shares_pattern(&how->b, leader)) &&
           (!storage_exists(mask) ||
            (how->mask.structural && !how->mask.complement && storage_shares_pattern(mask, leader)));
}

// A select usually drops entries. So unless it is long, its second launch is enqueued while the first runs,
// with room for any sparse result. Other sifts often keep all, and then share the leader's pattern instead.
Storage sift(Scope *scope, Sift how) {
    enum { CELLS_PER_SPARSE_ENTRY = 16 };
    Verdicts verdicts = test(scope, how);
    Storage tested = verdicts.tested, kept = {0};
    if (scope_failed(scope) || keeps_all(&how))
        return tested;
    bool is_dense = storage_is_dense(&tested);
    uint64_t room = is_dense ? storage_cells(&tested) / CELLS_PER_SPARSE_ENTRY : tested.entries;
    if (how.selects && room <= items_of_short_launch())
        kept = keep(scope, &verdicts, room);
    uint64_t count = host_sum(scope, verdicts.tally);
    if (scope_failed(scope) || (!is_dense && count == tested.entries))
        return tested;
    if (count > room) {
        tested.present = verdicts.flags;
        kept = tested;
    } else if (storage_is_empty(&kept)) {
        return keep(scope, &verdicts, count);
    }
    storage_set_count(&kept, count);
    return storage_simplified(kept);
}

Storage sift_cells(Scope *scope, const Storage *dense) {
    Verdicts verdicts = test(scope, (Sift){.a = *dense});
    uint64_t count = dense->uncounted ? host_sum(scope, verdicts.tally) : dense->entries;
    return scope_failed(scope) ? (Storage){0} : keep(scope, &verdicts, count);
}
