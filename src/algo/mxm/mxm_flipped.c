// Dense or packed times CSR, as A B = (B' A')', which puts the CSR operand first.
#include "algo/mxm/mxm.h"

static void run(Task *task) {
    mxm_orient_b(task, TRANSPOSED);
    Function op = task->op;
    op.flipped = !op.flipped;
    Storage product = task_run(task, (Task){.operation = OPERATION_MXM,
                                            .a = task->b,
                                            .b = task->a,
                                            .op = op,
                                            .add = task->add,
                                            .transpose_b = true});
    task->result = operand_transposed(task, &product);
}

static bool accepts(const Task *task) {
    return storage_has_cells(&task->a) && !storage_has_cells(&task->b);
}

static Cost cost(const Task *task) {
    double rows = (double)task->a.row_count, entries = (double)task->b.entries;
    double cells = rows * (double)(task->a.column_count + lesser(mxm_columns(task), task->b.entries));
    return mxm_cost_with_b(task, TRANSPOSED,
                           (Cost){.bytes = (double)task->add.z->size * (2 * cells + rows * entries),
                                  .gathers = 2 * entries,
                                  .launches = 6});
}

ON_BOTH_DEVICES(mxm_flipped, .description = "Dense or packed times CSR, by way of their transposes",
                .operation = OPERATION_MXM, .format = "dense", .accepts = accepts, .cost = cost, .run = run);
