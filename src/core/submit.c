// The life of a task: bind its operands, plan and run its operation, write the result back, and only then
// change the output. Kernels are enqueued and not waited for.
#include "core/host.h"
#include "core/operand.h"
#include "core/registry.h"

static bool blocking_mode;

void tasks_set_blocking(bool blocking) {
    blocking_mode = blocking;
}

// Leaves a mask only where it allows some cells and perhaps not others, and a valued one only where values
// differ. False if it allows nothing.
static bool simplify_mask(Task *task) {
    MaskOperand *mask = &task->mask;
    bool all_true = !task_has_mask(task), all_false = !all_true && storage_is_empty(&mask->storage);
    if (!all_true && !all_false && !mask->structural && mask->storage.iso) {
        bool value = false;
        const void *iso_value = host_read(task, mask->storage.values);
        if (iso_value)
            value_cast(&value, BUILTIN(BOOL), iso_value, mask->storage.type);
        mask->structural = true;
        all_false = !value;
    }
    all_true = all_true || (!all_false && mask->structural && storage_is_full(&mask->storage));
    if (!all_true && !all_false)
        return true;
    bool allows_all = all_true != mask->complement;
    *mask = (MaskOperand){0};
    return allows_all;
}

static void count_if_sparse(Task *task, Storage *storage) {
    if (!storage_is_dense(storage))
        operand_count(task, storage);
}

static void write_back(Task *task) {
    // Once the mask is applied, it matters only for the entries that the output already has.
    if (task->applied == APPLIED_MASK && storage_is_empty(&task->output))
        task->mask = (MaskOperand){0};
    task->result = task_run(task, (Task){.operation = OPERATION_WRITE_BACK,
                                         .output = task->output,
                                         .a = task->result,
                                         .mask = task->mask,
                                         .accum = task->accum,
                                         .replace = task->replace});
}

static void execute(Task *task) {
    bool has_output = storage_exists(&task->output);
    count_if_sparse(task, &task->mask.storage);
    // A write-back may only adopt its result, which then need not be counted.
    if (task->operation != OPERATION_WRITE_BACK) {
        count_if_sparse(task, &task->a);
        count_if_sparse(task, &task->b);
    }
    if (task_failed(task))
        return;
    if (has_output && !simplify_mask(task)) {
        Storage *output = &task->output;
        task->result =
            task->replace ? storage_empty(output->type, output->row_count, output->column_count) : *output;
        return;
    }
    registry_catalog()->operations[task->operation].plan(task);
    if (has_output && task->operation != OPERATION_WRITE_BACK && task->applied != APPLIED_ALL)
        write_back(task);
}

Storage task_run(Task *parent, Task sub) {
    sub.parent = parent;
    sub.queue = parent->queue;
    sub.status = parent->status;
    execute(&sub);
    if (!task_failed(&sub))
        task_pin(parent, &sub.result);
    parent->updated_in_place |= sub.updated_in_place;
    task_check(parent, task_close(&sub));
    sub.result.owner = NULL;
    return task_failed(parent) ? storage_empty(BUILTIN(BOOL), 0, 0) : sub.result;
}

static void bind(Task *task, Storage *operand) {
    if (operand->owner)
        *operand = operand_snapshot(task, operand->owner);
}

// Otherwise the output is overwritten, and stays as it was named: empty.
static bool reads_output(const Task *task) {
    bool is_masked = task_has_mask(task) || task->mask.complement;
    return task->operation == OPERATION_ASSIGN || function_exists(&task->accum) ||
           (is_masked && !task->replace);
}

void task_perform(Task *task) {
    Matrix *output = task->output.owner;
    bind(task, &task->a);
    bind(task, &task->b);
    bind(task, &task->mask.storage);
    if (reads_output(task))
        bind(task, &task->output);
    else
        task->output.owner = NULL;
    execute(task);
    if (opencl_device() && !task_failed(task))
        task_check(task, blocking_mode ? queue_finish(task->queue) : queue_flush(task->queue));
    if (output && !task_failed(task))
        matrix_replace(output, &task->result);
    else if (output && task->updated_in_place)
        output->invalid = true;
}

GrB_Info task_submit(Task *task) {
    task_perform(task);
    return task_close(task);
}
