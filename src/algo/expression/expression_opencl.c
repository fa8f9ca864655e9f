// One kernel evaluates the whole expression for each cell, and stores or sums the results.
#include "algo/expression/expression.h"

#include "core/fusion/evaluate.h"

extern const KernelFile expression_cl;

static Recipe recipe_for(const Request *request, FusedSteps *steps, bool is_strided) {
    bool sums = function_exists(&request->add);
    Function add = sums ? request->add : function_builtin(OP_PLUS, request->a.type);
    Recipe recipe = {.file = &expression_cl};
    recipe_type(&recipe, "result_t", request->a.type);
    recipe_type(&recipe, "sum_t", add.z);
    recipe_function(&recipe, "add", &add, add.z, add.z, add.z);
    recipe_cast(&recipe, "from_result", add.z, request->a.type);
    recipe_number(&recipe, "SUMS", sums);
    recipe_number(&recipe, "ITEMS", device_tuning()->expression_items);
    recipe_number(&recipe, "IS_STRIDED", is_strided);
    fusion_bind(&recipe, steps);
    return recipe;
}

static Result run(Scope *scope, const Request *request) {
    FusedSteps steps = {request->a.expression, request->a.expression->result, NO_STEP, .kind = FUSION_ALONE};
    uint64_t count = storage_positions(&request->a),
             items = divide_up(count, device_tuning()->expression_items);
    if (function_exists(&request->add)) {
        Storage sums = expression_partial_sums(scope, request, groups_for_sum(items));
        Recipe recipe = recipe_for(request, &steps, false);
        LAUNCH_FUSED(scope, &steps, &recipe, "sum_cells", sums.entries, writes(sums.values),
                     writes(sums.present), number(count));
        return result_of(expression_finish_sum(scope, request, &sums));
    }
    Storage result;
    Target out = expression_target(scope, request, &result);
    Recipe recipe = recipe_for(request, &steps, out.stride != out.width && out.width < count);
    LAUNCH_FUSED(scope, &steps, &recipe, "store_cells", groups_for(items), writes(out.values),
                 writes(out.present), number(out.offset), number(out.stride), number(out.width),
                 number(count));
    return result_of(result);
}

static bool accepts(const Request *request) {
    return expression_suits_device(request->a.expression);
}

const Implementation expression_opencl = {
    .name = "expression_opencl",
    .description = "A fused expression, and perhaps its sum, as one kernel",
    .operation = OPERATION_EXPRESSION,
    .format = "any",
    .backend = BACKEND_OPENCL,
    .evaluates = true,
    .accepts = accepts,
    .cost = expression_cost,
    .run = run,
};
