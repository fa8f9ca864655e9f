// T(rows[k], columns[k]) = a(k): a vector's entries along a diagonal. Both picks rise, so nothing is sorted.
#include "algo/build/build.h"
#include "algo/operations.h"
#include "algo/primitives/primitives.h"

void plan_diag(Task *task) {
    task->result = storage_empty(task->a.type, task->output.row_count, task->output.column_count);
    if (!storage_is_empty(&task->a))
        dispatch(task);
}

static void run(Task *task) {
    Storage sparse = operand_sparse(task, &task->a), vector = operand_sorted(task, &sparse), tuples = vector;
    if (storage_is_empty(&vector))
        return;
    tuples.row_count = tuples.column_count = task->output.row_count;
    // A whole main diagonal keeps the vector's indices as its columns.
    if (vector.entries == tuples.row_count) {
        task->result = tuples;
        task->result.rows = NULL;
        task->result.offsets = counting(task, vector.entries + 1);
        return;
    }
    tuples.rows = picks_at(task, &task->region.rows, vector.columns, vector.entries, tuples.row_count);
    tuples.columns = picks_at(task, &task->region.columns, vector.columns, vector.entries, tuples.row_count);
    task->result = csr_of_tuples(task, &tuples);
}

static Cost cost(const Task *task) {
    return (Cost){.bytes = 24 * (double)storage_positions(&task->a), .launches = 3};
}

ON_BOTH_DEVICES(diag, .description = "Makes a vector's indices the rows and columns of a CSR matrix",
                .operation = OPERATION_DIAG, .format = "any", .cost = cost, .run = run);
