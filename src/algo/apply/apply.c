// T(i,j) = op(A(i,j), b, i, j). The result shares A's pattern.
#include "algo/mask/small_mask.h"
#include "algo/operations.h"
#include "algo/primitives/primitives.h"

// Cells that fill their buffers are mapped as one row, and so keep their layout.
static Storage apply_to_strided(Task *task) {
    const Storage *a = &task->a;
    bool is_flat = !function_reads_indices(&task->op) && storage_fills_buffers(a);
    Storage mapped = task_run(task, (Task){.operation = OPERATION_APPLY,
                                           .a = is_flat ? storage_flattened(*a) : operand_plain(task, a),
                                           .b = task->b,
                                           .op = task->op,
                                           .result_type = task->result_type});
    if (is_flat || !storage_has_cells(&mapped))
        return storage_shaped_like(mapped, a);
    if (!a->present)
        mapped.present = NULL;
    return storage_in_band(mapped, a->layout.band);
}

void plan_apply(Task *task) {
    if (task->transpose_a)
        task->a = operand_transposed(task, &task->a);
    task->a = within_small_mask(task, &task->a);
    if (!storage_exists(&task->b))
        task->b = unread_operand();
    task->result = result_on_pattern(&task->a, task->result_type);
    const Function *op = &task->op;
    bool is_identity = op->opcode == OP_FIRST && function_reads_first(op) && task->a.type == op->z;
    if (is_identity && task->result_type == op->z)
        task->result = task->a;
    else if (storage_is_empty(&task->a))
        task->result.iso = false;
    else if (task->a.format == FORMAT_STRIDED)
        task->result = apply_to_strided(task);
    else if (!evaluate_if_constant(task, &task->a, &task->b, &task->result))
        dispatch(task);
}

static Cost cost(const Task *task) {
    double size = (double)(task->a.type->size + task->result_type->size);
    return (Cost){.bytes = size * (double)storage_positions(&task->a), .launches = 1};
}

static void run(Task *task) {
    task->result = result_on_pattern(&task->a, task->result_type);
    evaluate(task, (Side){.storage = &task->a}, (Side){.storage = &task->b}, &task->result, false);
}

ON_BOTH_DEVICES(apply, .description = "Maps the values and shares the pattern", .operation = OPERATION_APPLY,
                .format = "any", .cost = cost, .run = run);
