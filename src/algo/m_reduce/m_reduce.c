// The sum of all entries, as a 1 x 1 matrix of the operator's type: empty if there are none.
#include "algo/m_reduce/m_reduce.h"

#include "core/host.h"

// n equal terms, by doubling: a constant vector may be far too long to walk.
static Storage sum_of_equal_terms(Task *task) {
    Type *type = task->add.z;
    const void *term = host_read(task, task->a.values);
    if (task_failed(task))
        return task->a;
    Call add = call_prepare(&task->add, type, type, type);
    Slot power, sum;
    value_cast(&power, type, term, task->a.type);
    memcpy(&sum, &power, type->size);
    for (uint64_t left = task->a.entries - 1; left > 0; left /= 2) {
        if (left % 2)
            call_run(&add, &sum, &sum, &power, 0, 0);
        call_run(&add, &power, &power, &power, 0, 0);
    }
    return task_constant(task, type, 1, 1, &sum, type);
}

void plan_m_reduce(Task *task) {
    if (task->a.iso)
        operand_count(task, &task->a);
    if (storage_is_empty(&task->a))
        task->result = storage_empty(task->add.z, 1, 1);
    else if (task->a.iso)
        task->result = sum_of_equal_terms(task);
    else
        dispatch(task);
}

Cost m_reduce_cost(const Task *task) {
    return (Cost){
        .bytes = (double)task->a.type->size * (double)storage_positions(&task->a), .launches = 2, .waits = 1};
}
