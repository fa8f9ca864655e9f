// A cell has one position in both operands and in the result, so one sweep does everything.
#include "algo/ewise/ewise.h"

static Cost cost(const Task *task) {
    double size = (double)(task->a.type->size + task->b.type->size + task->result_type->size);
    return (Cost){.bytes = size * (double)storage_cells(&task->a), .launches = 1};
}

static void run(Task *task) {
    Storage a = operand_dense(task, &task->a), b = operand_dense(task, &task->b);
    // Where one operand is full, the result has the pattern of one of them.
    const Storage *full = storage_is_full(&a) ? &a : &b, *other = full == &a ? &b : &a;
    bool has_new_pattern = !storage_is_full(full) && !storage_shares_pattern(&a, &b);
    task->result = result_on_pattern(task->is_union ? full : other, task->result_type);
    if (has_new_pattern) {
        task->result.entries =
            task->is_union ? lesser(a.entries + b.entries, storage_cells(&a)) : lesser(a.entries, b.entries);
        task->result.uncounted = true;
        task->result.tally = NULL;
    }
    evaluate(task, (Side){.storage = &a}, (Side){.storage = &b}, &task->result, has_new_pattern);
}

ON_BOTH_DEVICES(ewise_dense, .description = "One sweep over the cells of both operands",
                .operation = OPERATION_EWISE, .format = "dense", .accepts = ewise_is_dense, .cost = cost,
                .run = run);
