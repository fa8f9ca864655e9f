// T(i,j) = op(A(i,j), B(i,j)) on the intersection or the union of the two patterns. The implementations find
// the result's pattern and where each of its entries lies in A and B; `evaluate` does the rest.
#include "algo/ewise/ewise.h"

bool ewise_is_dense(const Task *task) {
    bool dense_a = storage_is_dense(&task->a), dense_b = storage_is_dense(&task->b);
    return task->is_union ? dense_a || dense_b : dense_a && dense_b;
}

Storage ewise_result_like(const Task *task, const Storage *pattern) {
    Storage result = storage_pattern_only(*pattern);
    result.type = task->result_type;
    return result;
}

void plan_ewise(Task *task) {
    if (task->transpose_a)
        task->a = operand_transposed(task, &task->a);
    if (task->transpose_b)
        task->b = operand_transposed(task, &task->b);
    const Storage *a = &task->a, *b = &task->b;
    if (storage_is_empty(a) || storage_is_empty(b)) {
        task->result = task->is_union ? operand_cast(task, storage_is_empty(a) ? b : a, task->result_type)
                                      : storage_empty(task->result_type, a->row_count, a->column_count);
        return;
    }
    if (storage_shares_pattern(a, b)) {
        task->is_union = false;
        task->result = ewise_result_like(task, a);
        if (evaluate_if_constant(task, a, b, &task->result))
            return;
    }
    dispatch(task);
}
