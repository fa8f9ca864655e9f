// This unites a dense vector and a sparse one, applies the mask and counts the result, all in one launch. A
// loop that updates a vector from each frontier would otherwise take a launch for each of those steps.
#include "algo/ewise/ewise.h"

#include "algo/primitives/combination.h"
#include "core/task/launch.h"

extern const KernelFile overlay_cl;

static const Storage *dense_operand(const Request *request) {
    return storage_is_dense(&request->a) ? &request->a : &request->b;
}

// A result that could stay iso is left to the other entries.
bool ewise_can_overlay(const Request *request) {
    return ewise_parameters(request)->is_union && request->a.row_count == 1 &&
           request->a.column_count < UINT32_MAX && !request->op.index_binary &&
           storage_has_cells(&request->a) != storage_has_cells(&request->b) &&
           storage_is_dense(dense_operand(request)) && !(request->a.iso && request->b.iso);
}

static Result run(Scope *scope, const Request *request) {
    Storage a = operand_sorted(scope, &request->a), b = operand_sorted(scope, &request->b);
    MaskOperand mask = request->mask;
    mask.storage = operand_sorted(scope, &mask.storage);
    if (scope_failed(scope))
        return (Result){0};
    uint32_t items = device_tuning()->expression_items;
    uint64_t size = a.column_count, groups = divide_up(size, (uint64_t)items * device_tuning()->group_size);
    Storage w =
        storage_of_buffer(scope_buffer(scope, size, request->result_type->size), request->result_type);
    Buffer *tally = tally_for(scope, groups);
    if (request_has_mask(request) || !storage_is_full(dense_operand(request))) {
        w.present = scope_buffer(scope, size, 1);
        w.tally = tally;
        w.entries = lesser(a.entries + b.entries, size);
        w.uncounted = true;
    }
    Recipe recipe = {.file = &overlay_cl};
    bind_combination(&recipe, &request->op, request->result_type, a.type, b.type);
    recipe_number(&recipe, "ITEMS", items);
    LAUNCH(scope, &recipe, "overlay", groups, writes(w.values), writes(w.present), writes_posted(tally),
           pattern_of(&a), values_of(&a), pattern_of(&b), values_of(&b), mask_of(&mask), number(size),
           number(storage_is_dense(&a)));
    return masked_result_of(w);
}

static Cost cost(const Request *request) {
    const Storage *dense = dense_operand(request), *sparse = dense == &request->a ? &request->b : &request->a;
    return (Cost){.bytes =
                      (double)(dense->type->size + request->result_type->size) * (double)dense->column_count +
                      (double)sparse->type->size * (double)sparse->entries,
                  .launches = 1};
}

const Implementation ewise_overlay_opencl = {
    .name = "ewise_overlay_opencl",
    .description = "Unites a dense vector and a sparse one under the mask, in one launch",
    .operation = OPERATION_EWISE,
    .format = "dense",
    .backend = BACKEND_OPENCL,
    .accepts = ewise_can_overlay,
    .cost = cost,
    .run = run,
};
