#include "api/entries.h"

#include "api/index_list.h"
#include "base/threads.h"

// Columns may fall only where a row starts. Counting both kinds of fall keeps the loops flat, however skewed
// the rows are.
bool rows_are_sorted(Task *task, const Storage *csr) {
    Indices offsets = host_read_indices(task, csr->offsets), columns = host_read_indices(task, csr->columns);
    if (task_failed(task))
        return false;
    uint64_t entries = csr->entries, rows = storage_lines(csr), falls = 0, falls_between_rows = 0;
#pragma omp parallel for num_threads(threads_for(entries)) reduction(+ : falls)
    for (uint64_t k = 1; k < entries; k++)
        falls += index_at(columns, k - 1) >= index_at(columns, k);
#pragma omp parallel for num_threads(threads_for(rows)) reduction(+ : falls_between_rows)
    for (uint64_t row = 0; row < rows; row++) {
        uint64_t start = index_at(offsets, row);
        if (start > 0 && start < index_at(offsets, row + 1))
            falls_between_rows += index_at(columns, start - 1) >= index_at(columns, start);
    }
    return falls == falls_between_rows;
}

// The row of each entry.
static void write_rows(Task *task, Indices to, const Storage *csr) {
    Indices offsets = host_read_indices(task, csr->offsets), listed = host_read_indices(task, csr->rows);
    if (task_failed(task))
        return;
    int parts = threads_for(csr->entries);
#pragma omp parallel for num_threads(parts)
    for (int part = 0; part < parts; part++) {
        Range range = range_part(csr->entries, parts, part);
        for (uint64_t k = range.begin, place = segment_of(offsets, storage_lines(csr), k); k < range.end;
             place++) {
            uint64_t row = listed.data ? index_at(listed, place) : place;
            for (uint64_t end = lesser(index_at(offsets, place + 1), range.end); k < end; k++)
                index_set(to, k, row);
        }
    }
}

Storage entries_as_tuples(Task *task, const Storage *csr) {
    Storage tuples = *csr;
    tuples.format = FORMAT_TUPLES;
    tuples.offsets = NULL;
    tuples.rows = task_indices(task, csr->entries, csr->row_count);
    write_rows(task, host_write_indices(task, tuples.rows), csr);
    return tuples;
}

static void write_values(Run to, Run from, uint64_t count) {
    int parts = threads_for(count);
#pragma omp parallel for num_threads(parts)
    for (int part = 0; part < parts; part++) {
        Range range = range_part(count, parts, part);
        values_copy(run_from(to, range.begin), run_from(from, range.begin), range.end - range.begin);
    }
}

void write_entries(Task *task, GrB_Index *rows, GrB_Index *columns, Run values, const Storage *csr) {
    if (storage_is_empty(csr))
        return;
    host_read(task, csr->offsets);
    host_read(task, csr->rows);
    Indices stored_columns = host_read_indices(task, columns ? csr->columns : NULL);
    Run stored_values = values.data ? host_read_values(task, csr) : (Run){0};
    if (task_failed(task))
        return;
    if (rows)
        write_rows(task, (Indices){rows, true}, csr);
    if (columns)
        list_copy(list_of_array(columns), list_of_indices(stored_columns), csr->entries);
    if (values.data)
        write_values(values, stored_values, csr->entries);
}
