// What the two passes share: where they write, how partial sums end, and their cost.
#include "algo/chain/chain.h"

Outlet chain_outlet(Task *task) {
    Storage *result = &task->result;
    uint64_t count = storage_positions(&task->a);
    if (storage_exists(&task->destination)) {
        Layout layout = storage_layout(&task->destination);
        *result = task->destination;
        return (Outlet){result->values, result->present, layout.offset, layout.stride, task->a.column_count};
    }
    *result = task->a;
    result->formula = NULL;
    result->values = task_buffer(task, count, result->type->size);
    Buffer *present = formula_has_new_pattern(task->a.formula) ? task_buffer(task, count, 1) : NULL;
    result->present = present ? present : result->present;
    return (Outlet){result->values, present, .stride = count, .width = count};
}

Storage chain_partial_sums(Task *task, uint64_t count) {
    Storage sums = storage_of_buffer(task_buffer(task, count, task->add.z->size), task->add.z);
    sums.present = task_buffer(task, count, 1);
    sums.uncounted = true;
    return sums;
}

void chain_finish_sum(Task *task, const Storage *partial_sums) {
    Storage *sum = &task->result;
    *sum = task_run(task, (Task){.operation = OPERATION_M_REDUCE, .a = *partial_sums, .add = task->add});
    if (!task->a.uncounted) {
        sum->present = NULL;
        sum->uncounted = false;
    }
}

Cost chain_cost(const Task *task) {
    const Formula *formula = task->a.formula;
    bool sums = function_exists(&task->add);
    double count = (double)storage_positions(&task->a), size = sums ? 0 : (double)task->a.type->size;
    for (const Storage *input = formula->inputs; input < formula->inputs + formula->input_count; input++)
        size += (input->iso ? 0 : (double)input->type->size) + (input->present != NULL);
    return (Cost){
        .bytes = size * count, .products = formula->step_count * count, .launches = 1 + sums, .waits = sums};
}
