// C(i,:) = A(i,:) B, as one mxv for each row of a short, wide A, such as the frontiers of a few searches.
// Each row then has the whole device, and its own choice between push and pull.
#include "algo/mxm/mxm.h"

enum { MOST_ROWS = 64 };

static Storage row_of(Task *task, const Storage *storage, uint64_t row) {
    return operand_part(task, storage,
                        region_of(selection_of_range(row, 1), selection_of_range(0, storage->column_count)));
}

static void run(Task *task) {
    uint64_t count = task->a.row_count;
    Storage *rows = task_array(task, count, sizeof *rows);
    Function op = task->op;
    op.flipped = !op.flipped;
    for (uint64_t row = 0; row < count && !task_failed(task); row++) {
        MaskOperand mask = task->mask;
        if (task_has_mask(task))
            mask.storage = row_of(task, &mask.storage, row);
        rows[row] = task_run(task, (Task){.operation = OPERATION_MXV,
                                          .output = storage_empty(task->add.z, 1, mxm_columns(task)),
                                          .a = task->b,
                                          .b = row_of(task, &task->a, row),
                                          .mask = mask,
                                          .op = op,
                                          .add = task->add,
                                          .transpose_a = !task->transpose_b});
        operand_count(task, &rows[row]);
    }
    task->result = task_run(task, (Task){.operation = OPERATION_JOIN,
                                         .tiles = {.rows = count, .columns = 1, .bound = rows},
                                         .result_type = task->add.z});
    task->applied = APPLIED_MASK;
}

static bool accepts(const Task *task) {
    return task->a.row_count <= MOST_ROWS && !storage_has_cells(&task->b);
}

static Cost cost(const Task *task) {
    double rows = (double)task->a.row_count;
    double vectors = rows * (double)lesser(mxm_columns(task), task->b.entries);
    return (Cost){
        .bytes = vectors, .gathers = 2 * mxm_products(task), .launches = 24 * rows, .waits = 3 * rows};
}

ON_BOTH_DEVICES(mxm_vectors, .description = "One product of a vector for each of a few rows",
                .operation = OPERATION_MXM, .format = "any", .accepts = accepts, .cost = cost, .run = run);
