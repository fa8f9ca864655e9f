// Computes result[k] = op(first[i], second[j]), where maps give i and j. Keeping this apart from the search
// for the pattern means that the search is written once for all types and operators. The host sorts a block
// of positions by which operands have an entry, and hands each list to a typed loop of base/values.h.
#include "algo/primitives/evaluate.h"

#include "algo/primitives/combination.h"
#include "base/flags.h"
#include "base/threads.h"
#include "core/task/host.h"

extern const KernelFile evaluate_cl;

static bool is_same_value(const void *value, const Type *type, const Run *other) {
    Slot cast;
    value_cast(&cast, type, other->data, other->type);
    return memcmp(&cast, value, type->size) == 0;
}

bool evaluate_if_constant(Scope *scope, Combination how, const Storage *first, const Storage *second,
                          Storage *result) {
    const Function *f = how.op;
    bool first_alone = how.is_union && !storage_is_full(second);
    bool second_alone = how.is_union && !storage_is_full(first);
    bool needs_first = first_alone || function_reads_first(f);
    bool needs_second = second_alone || function_reads_second(f);
    if (function_reads_indices(f) || (needs_first && !first->iso) || (needs_second && !second->iso))
        return false;
    Run x = needs_first ? host_read_values(scope, first) : (Run){.type = first->type};
    Run y = needs_second ? host_read_values(scope, second) : (Run){.type = second->type};
    if (scope_failed(scope))
        return false;
    Slot z;
    values_map(f, (Run){.data = &z, .type = result->type}, x, y, NULL, NULL, 1);
    if ((first_alone && !is_same_value(&z, result->type, &x)) ||
        (second_alone && !is_same_value(&z, result->type, &y)))
        return false;
    result->values = scope_constant(scope, result->type, 1, 1, &z, result->type).values;
    result->iso = true;
    return true;
}

typedef struct {
    Run values;
    Pattern presence;
    Indices map;
} HostSide;

typedef struct {
    const Function *f;
    bool is_union;
    HostSide first, second;
    Pattern pattern; // the result's, if the function reads indices
    Run values;
    uint8_t *present;
} Evaluation;

// A batch lists positions in the result, each with the positions of its two operands.
typedef struct {
    uint64_t result[BLOCK], first[BLOCK], second[BLOCK], count;
} Batch;

static void add_to(Batch *batch, uint64_t result, uint64_t first, uint64_t second) {
    batch->result[batch->count] = result;
    batch->first[batch->count] = first;
    batch->second[batch->count++] = second;
}

static void find_cells(uint64_t *rows, uint64_t *columns, Pattern pattern, const Batch *batch) {
    for (uint64_t k = 0, line = 0; k < batch->count; k++) {
        uint64_t position = batch->result[k];
        line = k ? pattern_next_line(pattern, line, position) : pattern_line(pattern, position);
        rows[k] = pattern_row_of(pattern, line);
        columns[k] = pattern_column(pattern, rows[k], position);
    }
}

static void evaluate_block(const Evaluation *e, uint64_t begin, uint64_t count) {
    Batch both, first_alone, second_alone;
    both.count = first_alone.count = second_alone.count = 0;
    for (uint64_t k = begin; k < begin + count; k++) {
        uint64_t first = position_at(e->first.map, k), second = position_at(e->second.map, k);
        bool has_first = pattern_holds(e->first.presence, first);
        bool has_second = pattern_holds(e->second.presence, second);
        bool exists = e->is_union ? has_first || has_second : has_first && has_second;
        if (exists)
            add_to(!has_second ? &first_alone : !has_first ? &second_alone : &both, k, first, second);
        if (e->present)
            e->present[k] = exists;
    }
    uint64_t rows[BLOCK], columns[BLOCK];
    if (function_reads_indices(e->f))
        find_cells(rows, columns, e->pattern, &both);
    values_map(e->f, run_at(e->values, both.result), run_at(e->first.values, both.first),
               run_at(e->second.values, both.second), rows, columns, both.count);
    values_copy(run_at(e->values, first_alone.result), run_at(e->first.values, first_alone.first),
                first_alone.count);
    values_copy(run_at(e->values, second_alone.result), run_at(e->second.values, second_alone.second),
                second_alone.count);
}

// Without maps, a cell has one position in both operands and in the result.
static void evaluate_cells(const Evaluation *e, uint64_t begin, uint64_t count) {
    const uint8_t *has_first = flags_from(e->first.presence.present, begin),
                  *has_second = flags_from(e->second.presence.present, begin);
    uint8_t both[BLOCK], first_alone[BLOCK], second_alone[BLOCK], either[BLOCK];
    for (size_t k = 0; k < count; k++) {
        both[k] = has_first[k] & has_second[k];
        either[k] = has_first[k] | has_second[k];
        first_alone[k] = has_first[k] ^ both[k];
        second_alone[k] = has_second[k] ^ both[k];
    }
    Run z = run_from(e->values, begin), x = run_from(e->first.values, begin),
        y = run_from(e->second.values, begin);
    values_map_where(both, e->f, z, x, y, count);
    if (e->is_union) {
        values_copy_where(first_alone, z, x, count);
        values_copy_where(second_alone, z, y, count);
    }
    if (e->present)
        memcpy(e->present + begin, e->is_union ? either : both, count);
}

static void evaluate_range(const Evaluation *e, Range range) {
    bool is_aligned = !e->first.map.data && !e->second.map.data && !function_reads_indices(e->f);
    if (is_aligned && !e->first.presence.present && !e->second.presence.present && !e->present) {
        values_map(e->f, run_from(e->values, range.begin), run_from(e->first.values, range.begin),
                   run_from(e->second.values, range.begin), NULL, NULL, range.end - range.begin);
        return;
    }
    for (uint64_t begin = range.begin; begin < range.end; begin += BLOCK)
        (is_aligned ? evaluate_cells : evaluate_block)(e, begin, lesser(BLOCK, range.end - begin));
}

static HostSide host_side(Scope *scope, const Storage *storage, Buffer *map) {
    return (HostSide){.values = host_read_values(scope, storage),
                      .presence.present = host_read(scope, storage->present),
                      .map = host_read_indices(scope, map)};
}

static void evaluate_on_host(Scope *scope, Combination how, Side first, Side second, const Storage *result,
                             const Storage *located, Buffer *present) {
    Evaluation e = {.f = how.op,
                    .is_union = how.is_union,
                    .first = host_side(scope, first.storage, first.map),
                    .second = host_side(scope, second.storage, second.map),
                    .pattern = host_pattern(scope, located),
                    .values = host_write_values(scope, result),
                    .present = host_write(scope, present)};
    if (scope_failed(scope))
        return;
    uint64_t count = storage_positions(result);
    int parts = threads_for(count);
    FOR_EACH_PART(part, parts, evaluate_range(&e, range_part(count, parts, part)));
}

static void evaluate_on_device(Scope *scope, Combination how, Side first, Side second, const Storage *result,
                               const Storage *located, Buffer *present) {
    Recipe recipe = {.file = &evaluate_cl};
    bind_combination(&recipe, how.op, result->type, first.storage->type, second.storage->type);
    uint64_t count = storage_positions(result);
    LAUNCH(scope, &recipe, "evaluate", groups_for(count), writes(result->values), writes(present),
           pattern_of(located), values_of(first.storage), reads(first.storage->present),
           reads_indices(first.map), values_of(second.storage), reads(second.storage->present),
           reads_indices(second.map), number(how.is_union), number(count),
           theta_argument(scope, how.op->theta));
}

void evaluate(Scope *scope, Combination how, Side first, Side second, Storage *result, bool writes_presence) {
    if (scope_failed(scope) || storage_is_empty(result) ||
        (!writes_presence && evaluate_if_constant(scope, how, first.storage, second.storage, result)))
        return;
    Storage first_read = *first.storage, second_read = *second.storage;
    drop_unread_values(how, &first_read, &second_read);
    first.storage = &first_read;
    second.storage = &second_read;
    Storage located = function_reads_indices(how.op) ? *result : (Storage){0};
    located.present = NULL;

    result->iso = false;
    result->values = scope_buffer(scope, storage_positions(result), result->type->size);
    if (writes_presence)
        result->present = scope_buffer(scope, storage_positions(result), 1);
    Buffer *present = writes_presence ? result->present : NULL;
    (scope_on_device(scope) ? evaluate_on_device : evaluate_on_host)(scope, how, first, second, result,
                                                                     &located, present);
}
