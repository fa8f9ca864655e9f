// T(i,j) = op(A(i,j), B(i,j)) on the intersection or the union of the two patterns. The implementations find
// the result's pattern and where each of its entries lies in A and B; `evaluate` does the rest.
#include "algo/ewise/ewise.h"

#include "algo/mask/small_mask.h"

bool ewise_is_dense(const Task *task) {
    bool dense_a = storage_is_dense(&task->a), dense_b = storage_is_dense(&task->b);
    return task->is_union ? dense_a || dense_b : dense_a && dense_b;
}

// Two storages with one layout are combined as rows, and the result keeps that layout.
static bool can_be_flat(const Task *task) {
    const Storage *a = &task->a, *b = &task->b;
    return a->format == FORMAT_STRIDED && b->format == FORMAT_STRIDED && !function_reads_indices(&task->op) &&
           storage_fills_buffers(a) && storage_fills_buffers(b) && storage_lies_like(a, b) &&
           storage_is_tight(a);
}

static Storage combine_flat(Task *task) {
    Storage row = task_run(task, (Task){.operation = OPERATION_EWISE,
                                        .a = storage_flattened(task->a),
                                        .b = storage_flattened(task->b),
                                        .op = task->op,
                                        .result_type = task->result_type,
                                        .is_union = task->is_union});
    return storage_shaped_like(row, task->a.iso && !task->a.present ? &task->b : &task->a);
}

// One operand on the union of the patterns, with its stand-in where only the other has an entry.
static Storage widened(Task *task, const Storage *own, const Storage *other, const Storage *stand_in) {
    Type *type = stand_in->type;
    Storage gaps = task_run(task, (Task){.operation = OPERATION_APPLY,
                                         .a = *other,
                                         .b = *stand_in,
                                         .op = function_builtin(OP_SECOND, type),
                                         .result_type = type});
    return task_run(task, (Task){.operation = OPERATION_EWISE,
                                 .a = *own,
                                 .b = gaps,
                                 .op = function_builtin(OP_FIRST, type),
                                 .result_type = type,
                                 .is_union = true});
}

static void fill_with_stand_ins(Task *task) {
    Storage a = widened(task, &task->a, &task->b, &task->stand_ins[0]);
    task->b = widened(task, &task->b, &task->a, &task->stand_ins[1]);
    task->a = a;
    task->is_union = false;
}

// An intersection costs only as much as its smaller operand.
static void narrow_to_mask(Task *task) {
    if (task->is_union || dwarfs_mask(task, &task->b))
        task->a = within_small_mask(task, &task->a);
    if (task->is_union)
        task->b = within_small_mask(task, &task->b);
}

void plan_ewise(Task *task) {
    if (task->transpose_a)
        task->a = operand_transposed(task, &task->a);
    if (task->transpose_b)
        task->b = operand_transposed(task, &task->b);
    narrow_to_mask(task);
    const Storage *a = &task->a, *b = &task->b;
    bool are_sparse =
        a->format == FORMAT_CSR && b->format == FORMAT_CSR && !storage_is_empty(a) && !storage_is_empty(b);
    if (ewise_has_stand_ins(task) && !are_sparse)
        fill_with_stand_ins(task);
    if (storage_is_empty(a) || storage_is_empty(b)) {
        task->result = task->is_union ? operand_cast(task, storage_is_empty(a) ? b : a, task->result_type)
                                      : storage_empty(task->result_type, a->row_count, a->column_count);
        return;
    }
    if (can_be_flat(task)) {
        task->result = combine_flat(task);
        return;
    }
    task->a = operand_plain(task, a);
    task->b = operand_plain(task, b);
    if (!task_failed(task) && storage_shares_pattern(a, b)) {
        task->is_union = false;
        task->result = result_on_pattern(a, task->result_type);
        if (evaluate_if_constant(task, a, b, &task->result))
            return;
    }
    dispatch(task);
}
