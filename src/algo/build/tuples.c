// CSR and tuples differ only in how they give the rows: as offsets, or as an index for each entry. So a
// conversion shares the columns and the values.
#include "algo/build/tuples.h"

#include "algo/primitives/primitives.h"
#include "base/threads.h"
#include "core/task/host.h"
#include "core/task/launch.h"

extern const KernelFile runs_cl;

Storage tuples_of_csr(Scope *scope, const Storage *csr) {
    Storage tuples = *csr;
    tuples.format = FORMAT_TUPLES;
    tuples.rows = rows_of_entries(scope, csr);
    tuples.offsets = NULL;
    tuples.owner = NULL;
    return tuples;
}

// An iso value does not move.
static Buffer **moving_values(Storage *tuples) {
    return tuples->iso ? NULL : &tuples->values;
}

void tuples_sort_by_row(Scope *scope, Storage *tuples) {
    sort_by_key(scope, tuples->row_count, &tuples->rows, &tuples->columns, moving_values(tuples));
}

void tuples_sort_by_cell(Scope *scope, Storage *tuples) {
    const Buffer *given = tuples->columns;
    sort_by_key(scope, tuples->column_count, &tuples->columns, &tuples->rows, moving_values(tuples));
    // Copies that the first sort has made are scratch to the second.
    if (tuples->columns == given)
        tuples_sort_by_row(scope, tuples);
    else
        sort_scratch_by_key(scope, tuples->row_count, &tuples->rows, &tuples->columns, moving_values(tuples));
}

Buffer *flag_run_starts(Scope *scope, const Storage *tuples) {
    uint64_t count = tuples->entries;
    Buffer *result = scope_buffer(scope, count, 1);
    if (scope_on_device(scope)) {
        LAUNCH(scope, &(Recipe){.file = &runs_cl}, "flag_run_starts", groups_for(count), writes(result),
               reads_indices(tuples->rows), reads_indices(tuples->columns), number(count));
        return result;
    }
    Indices rows = host_read_indices(scope, tuples->rows),
            columns = host_read_indices(scope, tuples->columns);
    uint8_t *flags = host_write(scope, result);
    if (scope_failed(scope))
        return NULL;
    PARALLEL_FOR(k, count, threads_for(count), schedule(static),
                 flags[k] = k == 0 || index_at(columns, k) != index_at(columns, k - 1) ||
                            (rows.data && index_at(rows, k) != index_at(rows, k - 1)));
    return result;
}

Storage csr_of_tuples(Scope *scope, const Storage *tuples) {
    Storage csr = *tuples;
    csr.format = FORMAT_CSR;
    if (tuples->rows && rows_are_worth_listing(tuples->row_count, tuples->entries)) {
        Storage rows_alone = {.columns = tuples->rows, .entries = tuples->entries};
        csr.rows = gather(scope, tuples->rows, compact(scope, flag_run_starts(scope, &rows_alone)));
        csr.offsets = offsets_of_listed(scope, tuples->rows, csr.rows);
    } else {
        csr.rows = NULL;
        csr.offsets = offsets_of_rows(scope, tuples->rows, tuples->entries, tuples->row_count);
    }
    csr.unsorted = false;
    return csr;
}

Storage csr_of_scattered_rows(Scope *scope, Storage tuples) {
    if (!tuples.rows || rows_are_worth_listing(tuples.row_count, tuples.entries)) {
        tuples_sort_by_row(scope, &tuples);
        return csr_of_tuples(scope, &tuples);
    }
    tuples.offsets =
        sort_to_offsets(scope, tuples.row_count, tuples.rows, &tuples.columns, moving_values(&tuples));
    tuples.format = FORMAT_CSR;
    tuples.rows = NULL;
    tuples.unsorted = false;
    return tuples;
}
