// CSR entries are in order of row, so a stable sort by column alone leaves the transpose's rows sorted.
#include "algo/build/build.h"
#include "algo/operations.h"
#include "algo/primitives/primitives.h"

void plan_transpose(Task *task) {
    if (storage_is_empty(&task->a))
        task->result = storage_empty(task->a.type, task->a.column_count, task->a.row_count);
    else
        dispatch(task);
}

static Cost cost(const Task *task) {
    return (Cost){.bytes = SORT_BYTES_PER_ENTRY * (double)task->a.entries + 8 * (double)task->a.column_count,
                  .launches = 14};
}

static void run(Task *task) {
    Storage csr = operand_sparse(task, &task->a);
    if (task_failed(task) || storage_is_empty(&csr)) {
        task->result = storage_empty(task->a.type, task->a.column_count, task->a.row_count);
        return;
    }
    Storage tuples = tuples_of_csr(task, &csr), swapped = tuples;
    swapped.row_count = tuples.column_count;
    swapped.column_count = tuples.row_count;
    swapped.rows = tuples.columns;
    swapped.columns = tuples.rows;
    if (!swapped.columns) {
        const uint32_t only_row = 0;
        swapped.columns = task_buffer(task, tuples.entries, sizeof only_row);
        fill(task, swapped.columns, &only_row);
    }
    tuples_sort_by_row(task, &swapped);
    task->result = csr_of_tuples(task, &swapped);
}

ON_BOTH_DEVICES(transpose, .description = "A stable radix sort of the entries by column",
                .operation = OPERATION_TRANSPOSE, .format = "csr", .cost = cost, .run = run);
