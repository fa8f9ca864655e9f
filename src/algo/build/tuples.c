#include "algo/build/build.h"

#include "algo/primitives/primitives.h"

Storage tuples_of_csr(Task *task, const Storage *csr) {
    Storage tuples = *csr;
    tuples.format = FORMAT_TUPLES;
    tuples.rows = rows_of_entries(task, csr);
    tuples.offsets = NULL;
    tuples.owner = NULL;
    return tuples;
}

static void sort_on(Task *task, Storage *tuples, Buffer **keys, uint64_t key_limit, Buffer **other_indices) {
    Buffer *values = tuples->iso ? NULL : tuples->values;
    sort_by_key(task, key_limit, keys, other_indices, &values);
    if (!tuples->iso)
        tuples->values = values;
}

void tuples_sort_by_row(Task *task, Storage *tuples) {
    sort_on(task, tuples, &tuples->rows, tuples->row_count, &tuples->columns);
}

void tuples_sort_by_cell(Task *task, Storage *tuples) {
    Storage input = *tuples;
    sort_on(task, tuples, &tuples->columns, tuples->column_count, &tuples->rows);
    Storage by_column = *tuples;
    tuples_sort_by_row(task, tuples);
    for (size_t k = 0; k < STORAGE_BUFFERS; k++)
        if (by_column.buffers[k] != input.buffers[k] && by_column.buffers[k] != tuples->buffers[k])
            task_unpin(task, by_column.buffers[k]);
}

Storage csr_of_tuples(Task *task, const Storage *tuples) {
    Storage csr = *tuples;
    csr.format = FORMAT_CSR;
    if (tuples->rows && rows_are_worth_listing(tuples->row_count, tuples->entries)) {
        Storage rows_alone = {.columns = tuples->rows, .entries = tuples->entries};
        csr.rows = gather(task, tuples->rows, compact(task, flag_run_starts(task, &rows_alone)));
        csr.offsets = offsets_of_listed(task, tuples->rows, csr.rows);
    } else {
        csr.rows = NULL;
        csr.offsets = offsets_of_rows(task, tuples->rows, tuples->entries, tuples->row_count);
    }
    csr.unsorted = false;
    return csr;
}
