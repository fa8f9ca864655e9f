// Both entries sort the positions of the entries, and then gather the values and the columns.
//
// `sort_radix` sorts all the entries by their order keys, and then by their rows. The second sort is stable,
// so each row keeps the order of the first. `sort_merge` takes any comparator, and doubles the length of the
// sorted runs in every row with each pass. It is also the cheaper one if no row can be long.
#include "algo/operations.h"
#include "algo/primitives/primitives.h"
#include "algo/sort/order_keys.h"
#include "algo/sort/sort_rows.h"
#include "core/task/launch.h"

extern const KernelFile merge_runs_cl;

static Buffer *keys_of(Scope *scope, const Request *request) {
    Storage compared = operand_cast(scope, &request->a, request->op.x);
    return order_keys(scope, &compared, sort_descends(request));
}

static Result entries_in_order(Scope *scope, const Request *request, Buffer *positions) {
    Storage result = sort_result(request);
    if (sort_parameters(request)->wants_values)
        result.values = gather(scope, request->a.values, positions);
    if (sort_parameters(request)->wants_columns)
        result.columns = gather(scope, request->a.columns, positions);
    return result_of(result);
}

static Result run_radix(Scope *scope, const Request *request) {
    const Storage *a = &request->a;
    size_t key_bits = 8 * request->op.x->size;
    Buffer *keys = keys_of(scope, request), *positions = counting(scope, a->entries);
    Buffer *rows = rows_of_entries(scope, a);
    sort_scratch_by_key(scope, key_bits < 64 ? (uint64_t)1 << key_bits : UINT64_MAX, &keys, &positions,
                        &rows);
    scope_unpin(scope, keys);
    sort_scratch_by_key(scope, a->row_count, &rows, &positions, NULL);
    return entries_in_order(scope, request, positions);
}

static unsigned merge_passes(const Storage *a) {
    return bit_length(lesser(a->column_count, a->entries) - 1);
}

static Result run_merge(Scope *scope, const Request *request) {
    const Storage *a = &request->a;
    Function precedes = request->op;
    Buffer *values =
        sort_has_keys(request) ? keys_of(scope, request) : operand_cast(scope, a, precedes.x).values;
    if (scope_failed(scope))
        return (Result){0};
    if (sort_has_keys(request)) {
        precedes = function_builtin(OP_LT, element_type(values));
        precedes.z = BUILTIN(BOOL);
    }
    uint32_t items = device_tuning()->move_items;
    Recipe recipe = {.file = &merge_runs_cl};
    recipe_type(&recipe, "value_t", precedes.x);
    recipe_function(&recipe, "precedes", &precedes, BUILTIN(BOOL), precedes.x, precedes.x);
    recipe_number(&recipe, "ITEMS", items);
    Buffer *order = NULL, *spare = NULL;
    for (unsigned pass = 0; pass < merge_passes(a); pass++) {
        Buffer *merged = spare ? spare : scope_indices(scope, a->entries, a->entries);
        LAUNCH(scope, &recipe, "merge_runs", groups_for(divide_up(a->entries, items)), writes_indices(merged),
               reads_indices(order), reads(values), reads_indices(a->offsets), number(storage_lines(a)),
               number((uint64_t)1 << pass), number(a->entries));
        spare = order;
        order = merged;
    }
    return entries_in_order(scope, request, order ? order : counting(scope, a->entries));
}

static Cost radix_cost(const Request *request) {
    double entries = (double)request->a.entries;
    double sorts = (double)request->op.x->size / 4 + (request->a.row_count > 1);
    return (Cost){
        .bytes = sorts * SORT_BYTES_PER_ENTRY * entries, .gathers = 2 * entries, .launches = 12 * sorts + 5};
}

static Cost merge_cost(const Request *request) {
    double entries = (double)request->a.entries, passes = merge_passes(&request->a);
    return (Cost){.bytes = 16 * passes * entries,
                  .gathers = (2 + passes * passes / 8) * entries,
                  .launches = passes + 3};
}

const Implementation sort_radix_opencl = {
    .name = "sort_radix_opencl",
    .description = "Radix-sorts the entries by their order keys, and then by row",
    .operation = OPERATION_SORT,
    .format = "csr",
    .backend = BACKEND_OPENCL,
    .accepts = sort_has_keys,
    .cost = radix_cost,
    .run = run_radix,
};

const Implementation sort_merge_opencl = {
    .name = "sort_merge_opencl",
    .description = "Merge-sorts all rows at once, by any comparator",
    .operation = OPERATION_SORT,
    .format = "csr",
    .backend = BACKEND_OPENCL,
    .cost = merge_cost,
    .run = run_merge,
};
