// One kernel evaluates the whole expression for each cell, and stores or sums the results. It is the
// interpreter until the expression has proved hot.
#include "algo/expression/expression.h"

#include "core/fusion/interpret.h"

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

static void run_pass(Scope *scope, const Request *request, InterpretedPass pass) {
    const Expression *expression = request->a.expression;
    FusedSteps steps = {expression, expression->result, NO_STEP, .kind = FUSION_ALONE};
    Recipe recipe = recipe_for(request, &steps, pass.stride != pass.width && pass.width < pass.count);
    if (interpreter_can_evaluate(expression) && (!pass.add || interpreter_can_add(pass.add)) &&
        !interpreter_is_outgrown(scope, &recipe, pass.count, expression->step_count))
        interpret(scope, expression, pass);
    else if (pass.add)
        LAUNCH_FUSED(scope, &steps, &recipe, "sum_cells", pass.groups, writes(pass.values),
                     writes(pass.present), number(pass.count));
    else
        LAUNCH_FUSED(scope, &steps, &recipe, "store_cells", pass.groups, writes(pass.values),
                     writes(pass.present), number(pass.offset), number(pass.stride), number(pass.width),
                     number(pass.count));
}

static Result run(Scope *scope, const Request *request) {
    uint32_t items = device_tuning()->expression_items;
    uint64_t count = storage_positions(&request->a);
    if (function_exists(&request->add)) {
        uint64_t groups = groups_for_sum(divide_up(count, items));
        Storage sums = expression_partial_sums(scope, request, groups);
        run_pass(scope, request,
                 (InterpretedPass){sums.values, sums.present, .count = count, .add = &request->add,
                                   .groups = groups, .items = items});
        return result_of(expression_finish_sum(scope, request, &sums));
    }
    Storage result;
    Target out = expression_target(scope, request, &result);
    run_pass(scope, request,
             (InterpretedPass){out.values, out.present, out.offset, out.stride, out.width, count,
                               .groups = groups_for(divide_up(count, items)), .items = items});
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
