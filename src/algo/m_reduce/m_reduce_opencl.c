// Each group sums its share, and one group then sums those sums. The shares depend only on the size and the
// device, so the same input gives the same bits on every run.
#include "algo/m_reduce/m_reduce.h"

#include "core/fusion/interpret.h"

extern const KernelFile m_reduce_cl;

// To the interpreter, the terms are an expression of one step.
static void interpret_sum(Scope *scope, const Function *add, const Storage *terms, const Storage *sums) {
    Expression load = {0};
    load.result = expression_load(&load, terms);
    interpret(scope, &load,
              (InterpretedPass){sums->values, sums->present, .count = storage_positions(terms), .add = add,
                                .groups = sums->column_count, .items = device_tuning()->reduce_items});
}

static Storage sum_in_groups(Scope *scope, const Request *request, const Storage *terms, uint64_t groups) {
    Type *type = request->add.z;
    Recipe recipe = {.file = &m_reduce_cl};
    recipe_type(&recipe, "term_t", terms->type);
    recipe_type(&recipe, "sum_t", type);
    recipe_cast(&recipe, "from_term", type, terms->type);
    recipe_function(&recipe, "add", &request->add, type, type, type);
    recipe_number(&recipe, "ITEMS", device_tuning()->reduce_items);
    recipe_number(&recipe, "IN_ORDER", !function_commutes(&request->add));

    // A group's sum may be missing if the terms have gaps, or if summing in order leaves the group no
    // segment. The final sum may be missing if the operand is not known to have an entry.
    Storage sums = {
        .format = FORMAT_DENSE, .type = type, .row_count = 1, .column_count = groups, .entries = groups};
    sums.uncounted = groups > 1 ? terms->present || !function_commutes(&request->add) : request->a.uncounted;
    sums.values = scope_buffer(scope, groups, type->size);
    sums.present = sums.uncounted ? scope_buffer(scope, groups, 1) : NULL;
    if (type_suits_steps(terms->type) && interpreter_can_add(&request->add) &&
        !interpreter_is_outgrown(scope, &recipe, storage_positions(terms), 1))
        interpret_sum(scope, &request->add, terms, &sums);
    else
        LAUNCH(scope, &recipe, "sum_shares", groups, writes_posted(sums.values), writes_posted(sums.present),
               reads(terms->values), reads(terms->present), number(storage_positions(terms)));
    return sums;
}

static Result run(Scope *scope, const Request *request) {
    Storage terms = function_commutes(&request->add) ? request->a : operand_sorted(scope, &request->a);
    uint64_t groups = groups_for_sum(divide_up(storage_positions(&terms), device_tuning()->reduce_items));
    Storage sums = sum_in_groups(scope, request, &terms, groups);
    return result_of(groups > 1 ? sum_in_groups(scope, request, &sums, 1) : sums);
}

const Implementation m_reduce_opencl = {
    .name = "m_reduce_opencl",
    .description = "A tree of sums in two launches; the result stays on the device",
    .operation = OPERATION_M_REDUCE,
    .format = "any",
    .backend = BACKEND_OPENCL,
    .accepts = m_reduce_is_total,
    .cost = m_reduce_cost,
    .run = run,
};
