// Lays out a merge path, and launches its two passes. path.h gives the idea.
#include "algo/merge/path.h"

#include "algo/ewise/ewise.h"
#include "algo/operations.h"
#include "algo/primitives/primitives.h"
#include "core/task/host.h"

extern const KernelFile mark_allowed_cl, write_kept_cl;

// ---- The layout

static void give_lines(Scope *scope, Storage *csr, Buffer *rows) {
    if (!csr->rows)
        return;
    csr->offsets = rows ? gather(scope, csr->offsets, offsets_of_listed(scope, csr->rows, rows))
                        : offsets_of_all_rows(scope, csr);
    csr->rows = rows;
}

// Gives both operands a line for every row that either has one for, and columns of one width.
static void align(Scope *scope, Storage *a, Storage *b) {
    if (!scope_failed(scope) && a->rows != b->rows) {
        Buffer *rows = ewise_rows_of_union(scope, a, b);
        give_lines(scope, a, rows);
        give_lines(scope, b, rows);
    }
    if (!scope_failed(scope) && a->columns->element_size != b->columns->element_size) {
        a->columns = indices_below(scope, a->columns, a->entries, a->column_count);
        b->columns = indices_below(scope, b->columns, b->entries, b->column_count);
    }
}

// A tile takes the same local memory whatever the width of its columns.
static uint32_t most_items(const Path *path) {
    return device_tuning()->merge_items / (element_type(path->a.columns)->size > sizeof(uint32_t) ? 2 : 1);
}

// A short path has short runs for its items, so that it too is spread over the device. A span has fewer tiles
// than a group has items, since one item finds each cut.
static void divide(Path *path) {
    enum { LEAST_GROUPS_PER_UNIT = 2 };
    uint64_t group = device_tuning()->group_size,
             items = group * LEAST_GROUPS_PER_UNIT * opencl_device()->info.compute_units;
    while (1U << path->item_bits < most_items(path) && items << path->item_bits < path->steps)
        path->item_bits++;
    uint64_t tiles = divide_up(path->steps, group << path->item_bits);
    path->span_tiles = (uint32_t)lesser(divide_up(tiles, groups_for(tiles * group)), group - 1);
    path->spans = divide_up(tiles, path->span_tiles);
}

Path path_through(Scope *scope, const Storage *a, const Storage *b, Rule rule) {
    Path path = {.a = b ? operand_sorted(scope, a) : *a, .rule = rule};
    if (b) {
        path.b = operand_sorted(scope, b);
        align(scope, &path.a, &path.b);
    }
    if (scope_failed(scope))
        return path;
    path.steps = storage_lines(&path.a) + path.a.entries + path.b.entries;
    divide(&path);
    path.records =
        scope_buffer(scope, path.spans * path.span_tiles * device_tuning()->group_size, sizeof(uint64_t));
    path.starts = scope_buffer(scope, 2 * path.spans, sizeof(uint64_t));
    path.counts = scope_buffer(scope, path.spans, sizeof(uint32_t));
    return path;
}

static double sort_bytes(const Storage *csr) {
    return csr->unsorted ? SORT_BYTES_PER_ENTRY * (double)csr->entries : 0;
}

Cost path_cost(const Storage *a, const Storage *b, double look_ups) {
    Cost cost = {.gathers = look_ups, .launches = 2, .waits = 1};
    double lines = (double)greater(storage_lines(a), b ? storage_lines(b) : 0),
           entries = (double)a->entries + (b ? (double)b->entries : 0);
    cost.bytes = 16 * lines + (12 + 2 * (double)a->type->size) * entries;
    if (b) {
        cost.bytes += sort_bytes(a) + sort_bytes(b);
        cost.launches += a->rows != b->rows ? 6 : 0;
    }
    return cost;
}

double look_ups_in(const Storage *other, const Storage *a) {
    return (storage_is_dense(other) ? 0.5 : 2) * (double)a->entries;
}

// ---- The first pass

Recipe path_recipe(const Path *path, const KernelFile *file, bool reads_columns) {
    Recipe recipe = {.file = file};
    recipe_type(&recipe, "column_t", element_type(path->a.columns));
    recipe_number(&recipe, "ITEMS", most_items(path));
    recipe_number(&recipe, "MERGES", storage_exists(&path->b));
    recipe_number(&recipe, "READS_COLUMNS", reads_columns);
    return recipe;
}

static void mark(Scope *scope, const Path *path, MaskOperand mask, bool is_valued) {
    mask.storage = operand_sorted(scope, &mask.storage);
    Recipe recipe = path_recipe(path, &mark_allowed_cl, true);
    recipe_number(&recipe, "HAS_MASK", storage_exists(&mask.storage));
    LAUNCH(scope, &recipe, "mark_allowed", path->spans, MARKING_ARGUMENTS(path), mask_of(&mask),
           reads(is_valued ? path->a.values : NULL), number(is_valued ? truth_bits(path->a.type) : 0));
}

void path_mark_allowed(Scope *scope, const Path *path, MaskOperand mask) {
    mark(scope, path, mask, false);
}

void path_mark_found(Scope *scope, const Path *path, const Storage *other, bool is_valued) {
    mark(scope, path, structure_of(other), is_valued);
}

// ---- The second pass

// This is what write_kept.cl needs besides the path.
typedef struct {
    const Function *op;
    Type *type;
    Storage first, second;
    const Storage *stand_ins;
    LookedUp looked_up;
    Renumbering numbers;
} Writing;

static bool renumbers(const Writing *writing) {
    return writing->numbers.row_map || writing->numbers.column_map;
}

// Counts the kept cells, and returns a result that has room for their pattern. If they are all the cells of A
// and no others, it shares A's.
static Storage kept_pattern(Scope *scope, const Path *path, const Writing *writing, Type *type) {
    const Storage *a = &path->a;
    Storage result = renumbers(writing)
                         ? storage_empty(type, writing->numbers.row_count, writing->numbers.column_count)
                         : storage_empty(type, a->row_count, a->column_count);
    result.entries = host_sum(scope, path->counts);
    if (storage_is_empty(&result))
        return result;
    bool keeps_b_alone = (path->rule.first | path->rule.second) & (ONLY_B | ONLY_B << FAILED);
    if (result.entries == a->entries && !keeps_b_alone && !renumbers(writing))
        return result_on_pattern(a, type);
    result.rows = a->rows;
    result.unsorted = a->unsorted;
    result.offsets = scope_indices(scope, storage_lines(&result) + 1, result.entries);
    result.columns = scope_buffer(scope, result.entries, a->columns->element_size);
    return result;
}

// Writes the parts of the result that it neither shares with A nor has as an iso value.
static void write_kept(Scope *scope, const Path *path, const Writing *writing, const Storage *result) {
    bool has_own_pattern = result->columns != path->a.columns;
    if (scope_failed(scope) || (result->iso && !has_own_pattern))
        return;
    Recipe recipe = {.file = &write_kept_cl};
    bind_combination(&recipe, writing->op, writing->type, writing->first.type, writing->second.type);
    recipe_type(&recipe, "column_t", element_type(path->a.columns));
    recipe_type(&recipe, "position_t",
                path->steps <= tuning.narrow_limit ? BUILTIN(UINT32) : BUILTIN(UINT64));
    recipe_number(&recipe, "ITEMS", most_items(path));
    recipe_number(&recipe, "LOOKED_UP", writing->looked_up);
    const Storage no_stand_ins[] = {{.type = writing->first.type}, {.type = writing->second.type}},
                  *stand_ins = writing->stand_ins ? writing->stand_ins : no_stand_ins;
    Path read = *path;
    if (writing->looked_up)
        read.b = writing->looked_up == LOOKS_UP_FIRST ? writing->first : writing->second;
    LAUNCH(scope, &recipe, "write_kept", path->spans,
           writes_indices(has_own_pattern ? result->offsets : NULL),
           writes(has_own_pattern ? result->columns : NULL), writes(result->iso ? NULL : result->values),
           reads(path->records), reads(path->starts), reads(path->counts), PATH_ARGUMENTS(&read),
           reads(writing->numbers.row_map), reads(writing->numbers.column_map), values_of(&writing->first),
           values_of(&writing->second), values_of(&stand_ins[0]), values_of(&stand_ins[1]),
           number(writing->stand_ins != NULL), theta_argument(scope, writing->op->theta));
}

// Only the pattern of an iso result is written, and one program serves all of those.
static void write_pattern(Scope *scope, const Path *path, Renumbering numbers, const Storage *result) {
    Type word = type_opaque(sizeof(uint32_t));
    Function first = function_builtin(OP_FIRST, &word);
    write_kept(
        scope, path,
        &(Writing){
            .op = &first, .type = &word, .first.type = &word, .second.type = &word, .numbers = numbers},
        result);
}

Storage path_combine(Scope *scope, const Path *path, Combination how, Type *type, LookedUp looked_up,
                     const Storage *other, const Storage *stand_ins) {
    Writing writing = {.op = how.op, .type = type, .stand_ins = stand_ins, .looked_up = looked_up};
    writing.first = looked_up == LOOKS_UP_FIRST ? *other : path->a;
    writing.second = looked_up == LOOKS_UP_SECOND ? *other : looked_up ? path->a : path->b;
    Storage result = kept_pattern(scope, path, &writing, type);
    if (scope_failed(scope) || storage_is_empty(&result))
        return result;
    if (!stand_ins && evaluate_if_constant(scope, how, &writing.first, &writing.second, &result)) {
        write_pattern(scope, path, writing.numbers, &result);
        return result;
    }
    drop_unread_values(how, &writing.first, &writing.second);
    result.iso = false;
    result.values = scope_buffer(scope, result.entries, type->size);
    write_kept(scope, path, &writing, &result);
    return result;
}

// Values that only move are opaque, so that types of one size share a program.
static Storage keep(Scope *scope, const Path *path, const Storage *other, Renumbering numbers) {
    const Storage *source = other ? other : &path->a;
    Type element = type_opaque(source->type->size);
    Function first = function_builtin(OP_FIRST, &element);
    Writing writing = {.op = &first,
                       .type = &element,
                       .first = *source,
                       .second.type = &element,
                       .looked_up = other ? LOOKS_UP_FIRST : LOOKS_UP_NOTHING,
                       .numbers = numbers};
    writing.first.type = &element;
    Storage result = kept_pattern(scope, path, &writing, source->type);
    if (scope_failed(scope) || storage_is_empty(&result))
        return result;
    bool shares_values = source->iso || (!other && result.columns == source->columns);
    result.iso = source->iso;
    result.values = shares_values ? source->values : scope_buffer(scope, result.entries, element.size);
    if (source->iso)
        write_pattern(scope, path, numbers, &result);
    else if (!shares_values)
        write_kept(scope, path, &writing, &result);
    return result;
}

Storage path_keep(Scope *scope, const Path *path, const Storage *other) {
    return keep(scope, path, other, (Renumbering){0});
}

Storage path_keep_renumbered(Scope *scope, const Path *path, Renumbering numbers) {
    return keep(scope, path, NULL, numbers);
}
