// These passes over a CSR storage divide the work by entries, so that long rows do not unbalance the threads.
#include "api/transfer/entries.h"

#include "api/operations/index_list.h"
#include "base/threads.h"

uint64_t falls_between_rows(Scope *scope, const Storage *csr) {
    Indices offsets = host_read_indices(scope, csr->offsets),
            columns = host_read_indices(scope, csr->columns);
    if (scope_failed(scope) || csr->entries == 0)
        return 0;
    uint64_t rows = storage_lines(csr), last = csr->entries - 1, falls = 0;
    PARALLEL_REDUCE(row, rows, threads_for(rows), +, falls, {
        // Empty rows are hard to predict, and a branch on them would keep the reads from overlapping.
        uint64_t start = index_at(offsets, row),
                 has_fall = (start > 0) & (start < index_at(offsets, row + 1));
        uint64_t first = lesser(start, last);
        falls += has_fall & (index_at(columns, first - has_fall) >= index_at(columns, first));
    });
    return falls;
}

// Columns may fall only where a row starts. Counting both kinds of fall keeps the loops flat, however skewed
// the rows are.
bool rows_are_sorted(Scope *scope, const Storage *csr) {
    uint64_t allowed = falls_between_rows(scope, csr);
    Indices columns = host_read_indices(scope, csr->columns);
    return !scope_failed(scope) && list_count_falls(list_of_indices(columns), csr->entries, 1) == allowed;
}

// Returns just the part of the pattern that gives each entry's row.
static Pattern host_rows(Scope *scope, const Storage *csr) {
    return (Pattern){.offsets = host_read_indices(scope, csr->offsets),
                     .rows = host_read_indices(scope, csr->rows),
                     .line_count = storage_lines(csr)};
}

static void write_rows(Indices to, Pattern pattern, Range entries) {
    for (uint64_t k = entries.begin, line = pattern_line(pattern, k); k < entries.end; line++) {
        uint64_t row = pattern_row_of(pattern, line);
        for (uint64_t end = lesser(index_at(pattern.offsets, line + 1), entries.end); k < end; k++)
            index_set(to, k, row);
    }
}

Storage entries_as_tuples(Scope *scope, const Storage *csr) {
    Storage tuples = *csr;
    tuples.format = FORMAT_TUPLES;
    tuples.offsets = NULL;
    tuples.rows = scope_indices(scope, csr->entries, csr->row_count);
    Indices rows = host_write_indices(scope, tuples.rows);
    Pattern pattern = host_rows(scope, csr);
    if (scope_failed(scope))
        return tuples;
    int parts = threads_for(csr->entries);
    FOR_EACH_PART(part, parts, write_rows(rows, pattern, range_part(csr->entries, parts, part)));
    return tuples;
}

void write_entries(Scope *scope, GrB_Index *rows, GrB_Index *columns, Run values, const Storage *csr) {
    if (storage_is_empty(csr))
        return;
    Pattern pattern = host_rows(scope, csr);
    Indices stored_columns = host_read_indices(scope, columns ? csr->columns : NULL);
    Run stored_values = values.data ? host_read_values(scope, csr) : (Run){0};
    if (scope_failed(scope))
        return;
    int parts = threads_for(csr->entries);
    FOR_EACH_PART(part, parts, {
        Range range = range_part(csr->entries, parts, part);
        if (rows)
            write_rows((Indices){rows, true}, pattern, range);
        for (uint64_t k = range.begin; columns && k < range.end; k++)
            columns[k] = index_at(stored_columns, k);
        if (values.data)
            values_copy(run_from(values, range.begin), run_from(stored_values, range.begin),
                        range.end - range.begin);
    });
}
