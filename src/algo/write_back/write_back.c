// C<M> = accum(C, T), for every operation. A dense C is updated in place. A sparse one is made anew from
// masks and a union:  without accum, C<!M> + T<M>;  with it, C + T<M>;  and `replace` first drops C<!M>.
#include "algo/operations.h"

enum {
    STEPS_PER_HOST_MERGE = 256, // the fixed cost of a merge, in entries
    STEPS_PER_DEVICE_MERGE = 1U << 22,
    CELLS_PER_STEP = 16,          // clearing this many cells costs as much as merging one entry
    CELLS_PER_ENTRY = 1024,       // a vector is affordable when dense if it is no emptier than this,
    ALWAYS_AFFORDABLE = 1U << 22, // or has no more cells than this
    LARGEST_THIN = 1U << 28,      // up to this size, any other turns dense on its entries' merges alone
};

static Storage masked(Task *task, const Storage *storage, bool complemented) {
    MaskOperand mask = task->mask;
    mask.complement = mask.complement != complemented;
    return operand_masked(task, storage, mask);
}

// A vector that is updated again and again turns dense, once merging has cost as much as that would.
static bool turns_dense(const Task *task) {
    const Storage *c = &task->output;
    if (c->row_count != 1 || !c->owner)
        return false;
    uint64_t entries = c->entries + (storage_is_dense(&task->a) ? 0 : task->a.entries);
    bool is_on_device =
        storage_bytes_missing(&task->a, false) || storage_bytes_missing(&task->mask.storage, false);
    bool is_affordable = c->column_count <= greater(ALWAYS_AFFORDABLE, entries * CELLS_PER_ENTRY);
    uint64_t fixed_steps = is_on_device ? STEPS_PER_DEVICE_MERGE : STEPS_PER_HOST_MERGE;
    c->owner->merge_work += entries + (is_affordable ? fixed_steps : 0);
    return c->column_count / CELLS_PER_STEP <= c->owner->merge_work &&
           (is_affordable || c->column_count <= LARGEST_THIN);
}

static Storage merge(Task *task) {
    bool accumulates = function_exists(&task->accum);
    Storage kept = accumulates && !task->replace ? task->output : masked(task, &task->output, !accumulates);
    Storage allowed = masked(task, &task->a, false);
    // Without an accumulator the two are disjoint, and any operator will do.
    return task_run(task,
                    (Task){.operation = OPERATION_EWISE,
                           .a = kept,
                           .b = allowed,
                           .op = accumulates ? task->accum : function_builtin(OP_SECOND, task->output.type),
                           .result_type = task->output.type,
                           .is_union = true});
}

void plan_write_back(Task *task) {
    Storage *c = &task->output, *t = &task->a;
    bool accumulates = function_exists(&task->accum);
    task->replace = task->replace && task_has_mask(task);
    if (storage_is_empty(c) || (!accumulates && (!task_has_mask(task) || task->replace))) {
        Storage allowed = masked(task, t, false);
        task->result = operand_cast(task, &allowed, c->type);
        return;
    }
    if (!storage_has_cells(t))
        operand_count(task, t);
    if (!storage_has_cells(c))
        operand_count(task, c);
    if (accumulates && storage_is_empty(t) && !task->replace) {
        task->result = *c;
        return;
    }
    *t = operand_plain(task, t);
    *c = operand_plain(task, c);
    if (storage_is_dense(c) || turns_dense(task))
        dispatch(task);
    else
        task->result = merge(task);
}
