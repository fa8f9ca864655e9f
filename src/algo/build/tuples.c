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

// An iso value does not move.
static Buffer **moving_values(Storage *tuples, Buffer **nothing) {
    return tuples->iso ? nothing : &tuples->values;
}

void tuples_sort_by_row(Task *task, Storage *tuples) {
    sort_by_key(task, tuples->row_count, &tuples->rows, &tuples->columns,
                moving_values(tuples, &(Buffer *){NULL}));
}

void tuples_sort_by_cell(Task *task, Storage *tuples) {
    const Buffer *given = tuples->columns;
    Buffer *nothing = NULL, **values = moving_values(tuples, &nothing);
    sort_by_key(task, tuples->column_count, &tuples->columns, &tuples->rows, values);
    (tuples->columns == given ? sort_by_key : sort_scratch_by_key)(task, tuples->row_count, &tuples->rows,
                                                                   &tuples->columns, values);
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
