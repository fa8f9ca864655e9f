// An assignment whose mask covers only a *frame* of the output: the picked cells, or their row or column.
#include "algo/operations.h"

enum { SMALL_MASK = 4096 };

// On each side, either the frame or the region picks everything.
static Selection picks_within(Selection frame, Selection picks) {
    return selection_is_all(&picks, frame.count) ? frame : picks;
}

// Without `replace` only the region can change. So a small mask moves there, and leaves a plain assignment,
// which need not read the output.
void rewrite_subassign(Task *task) {
    Storage *mask = &task->mask.storage;
    if (task->replace || !task_has_mask(task) || mask->entries > SMALL_MASK)
        return;
    Storage upright = task->transpose_b ? operand_transposed(task, mask) : *mask;
    *mask = operand_moved(task, &upright, task->frame, task->output.row_count, task->output.column_count);
    task->region = region_of(picks_within(task->frame.rows, task->region.rows),
                             picks_within(task->frame.columns, task->region.columns));
    task->operation = OPERATION_ASSIGN;
}

// The frame is taken out, assigned to under the mask, and put back.
void plan_subassign(Task *task) {
    Storage output = *operand_output(task);
    MaskOperand mask = task->mask;
    if (task->transpose_b && task_has_mask(task))
        mask.storage = operand_transposed(task, &mask.storage);
    Storage block = task_run(task, (Task){.operation = OPERATION_ASSIGN,
                                          .output = operand_part(task, &output, task->frame),
                                          .a = task->a,
                                          .region = task->region,
                                          .mask = mask,
                                          .accum = task->accum,
                                          .replace = task->replace,
                                          .transpose_a = task->transpose_a});
    task->result = task_run(
        task, (Task){.operation = OPERATION_ASSIGN, .output = output, .a = block, .region = task->frame});
    task->applied = APPLIED_ALL;
}
