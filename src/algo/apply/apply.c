// T(i,j) = op(A(i,j), b, i, j). The result shares A's pattern.
#include "algo/operations.h"
#include "algo/primitives/primitives.h"

static Storage shape_of_result(const Task *task) {
    Storage result = storage_pattern_only(task->a);
    result.type = task->result_type;
    return result;
}

void plan_apply(Task *task) {
    if (task->transpose_a)
        task->a = operand_transposed(task, &task->a);
    if (!storage_exists(&task->b))
        task->b = (Storage){.format = FORMAT_DENSE, .type = BUILTIN(BOOL), .iso = true};
    task->result = shape_of_result(task);
    const Function *op = &task->op;
    bool is_identity = op->opcode == OP_FIRST && function_reads_first(op) && task->a.type == op->z;
    if (is_identity && task->result_type == op->z)
        task->result = task->a;
    else if (storage_is_empty(&task->a))
        task->result.iso = false;
    else if (!evaluate_if_constant(task, &task->a, &task->b, &task->result))
        dispatch(task);
}

static Cost cost(const Task *task) {
    double size = (double)(task->a.type->size + task->result_type->size);
    return (Cost){.bytes = size * (double)storage_positions(&task->a), .launches = 1};
}

static void run(Task *task) {
    task->result = shape_of_result(task);
    evaluate(task, (Side){.storage = &task->a}, (Side){.storage = &task->b}, &task->result, false);
}

ON_BOTH_DEVICES(apply, .description = "Maps the values and shares the pattern", .operation = OPERATION_APPLY,
                .format = "any", .cost = cost, .run = run);
