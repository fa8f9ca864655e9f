// T(j,i) = A(i,j), or its conjugate.
#include "algo/build/build.h"
#include "algo/operations.h"
#include "algo/place/place.h"
#include "algo/primitives/primitives.h"

void plan_transpose(Task *task) {
    Storage *a = &task->a;
    if (task->conjugates)
        *a = task_run(task, (Task){.operation = OPERATION_APPLY,
                                   .a = *a,
                                   .op = function_builtin(OP_CONJ, a->type),
                                   .result_type = a->type});
    // A caller's transpose of CSR is kept by the matrix, which asks for it with a task that has no output.
    if (storage_is_empty(a) || (!storage_has_cells(a) && storage_exists(&task->output)))
        task->result = operand_transposed(task, a);
    else
        dispatch(task);
}

// ---- CSR: entries are in order of row, so a stable sort by column alone gives sorted rows.

static bool is_csr(const Task *task) {
    return !storage_has_cells(&task->a);
}

static Cost sort_cost(const Task *task) {
    return (Cost){.bytes = SORT_BYTES_PER_ENTRY * (double)task->a.entries +
                           offset_bytes(task->a.column_count, task->a.entries),
                  .launches = 14};
}

static void sort_by_column(Task *task) {
    Storage tuples = tuples_of_csr(task, &task->a), swapped = tuples;
    swapped.row_count = tuples.column_count;
    swapped.column_count = tuples.row_count;
    swapped.rows = tuples.columns;
    swapped.columns = tuples.rows;
    if (!swapped.columns) // all are in row 0
        swapped.columns = zeroed_buffer(task, tuples.entries, sizeof(uint32_t));
    tuples_sort_by_row(task, &swapped);
    task->result = csr_of_tuples(task, &swapped);
}

ON_BOTH_DEVICES(transpose_csr, .description = "A stable radix sort of the entries by column",
                .operation = OPERATION_TRANSPOSE, .format = "csr", .accepts = is_csr, .cost = sort_cost,
                .run = sort_by_column);

// ---- Cells: the transpose is the same memory in the other order, so making it is a change of order.

static bool is_dense(const Task *task) {
    return storage_has_cells(&task->a) && !storage_is_packed(&task->a);
}

static bool is_packed(const Task *task) {
    return storage_is_packed(&task->a);
}

static Cost turn_cost(const Task *task) {
    return (Cost){.bytes = 2 * (double)task->a.type->size * (double)storage_cells(&task->a), .launches = 1};
}

static void turn(Task *task) {
    Storage flipped = storage_flipped(task->a);
    gn_format format = storage_format(&task->a);
    if (format_is_packed(format))
        format = format == GN_FORMAT_PACKED_LOWER ? GN_FORMAT_PACKED_UPPER : GN_FORMAT_PACKED_LOWER;
    task->result =
        cells_for_result(task, &flipped, storage_layout(&flipped).band, flipped.present != NULL, format);
    place_entries(task, &task->result, &flipped);
}

ON_BOTH_DEVICES(transpose_dense, .description = "Turns square tiles in fast memory",
                .operation = OPERATION_TRANSPOSE, .format = "dense", .accepts = is_dense, .cost = turn_cost,
                .run = turn);
ON_BOTH_DEVICES(transpose_packed, .description = "Turns the tiles of a triangle from upper to lower, or back",
                .operation = OPERATION_TRANSPOSE, .format = "packed", .accepts = is_packed, .cost = turn_cost,
                .run = turn);
