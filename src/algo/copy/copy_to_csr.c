// Into CSR with sorted rows.
#include "algo/copy/copy.h"

#include "algo/build/build.h"
#include "algo/primitives/primitives.h"

// ---- From cells

static bool is_from_cells(const Task *task) {
    return task->format == GN_FORMAT_CSR && storage_has_cells(&task->a);
}

static Cost compact_cost(const Task *task) {
    return (Cost){.bytes = 3 * (double)storage_cells(&task->a),
                  .gathers = (double)task->a.entries,
                  .launches = 4,
                  .waits = 1};
}

static void compact_cells(Task *task) {
    Storage dense = operand_plain(task, &task->a);
    task->result = entries_at(task, &dense, dense.present ? compact(task, dense.present) : NULL);
}

ON_BOTH_DEVICES(copy_to_csr, .description = "Compacts the entries of a dense or packed matrix",
                .operation = OPERATION_COPY, .format = "dense", .accepts = is_from_cells,
                .cost = compact_cost, .run = compact_cells);

// ---- From CSR

static bool is_from_csr(const Task *task) {
    return task->format == GN_FORMAT_CSR && !storage_has_cells(&task->a);
}

static Cost csr_cost(const Task *task) {
    if (task->a.unsorted)
        return (Cost){.bytes = SORT_BYTES_PER_ENTRY * (double)task->a.entries, .launches = 12};
    return (Cost){.bytes = 2 * (double)storage_bytes(&task->a), .launches = 3};
}

static void copy_rows(Task *task) {
    Storage *result = &task->result;
    if (task->unlists) {
        *result = task->a;
        result->offsets = offsets_of_all_rows(task, result);
        result->rows = NULL;
        return;
    }
    if (task->a.unsorted) {
        Storage tuples = tuples_of_csr(task, &task->a);
        tuples_sort_by_cell(task, &tuples);
        *result = csr_of_tuples(task, &tuples);
        return;
    }
    *result = task->a;
    result->offsets = duplicate(task, result->offsets);
    result->rows = result->rows ? duplicate(task, result->rows) : NULL;
    result->columns = duplicate(task, result->columns);
    result->values = result->iso ? result->values : duplicate(task, result->values);
}

ON_BOTH_DEVICES(copy_csr, .description = "Copies a CSR matrix, and radix-sorts its rows if they need it",
                .operation = OPERATION_COPY, .format = "csr", .accepts = is_from_csr, .cost = csr_cost,
                .run = copy_rows);
