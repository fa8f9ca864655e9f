#include "api/index_list.h"

#include "base/threads.h"

INLINE uint64_t copy_sized(IndexList to, size_t to_width, IndexList from, size_t from_width, Range range) {
    uint64_t largest = 0;
    to.width = to_width;
    from.width = from_width;
    for (uint64_t k = range.begin; k < range.end; k++) {
        uint64_t index = list_at(from, k);
        largest = greater(largest, index);
        list_set(to, k, index);
    }
    return largest;
}

INLINE uint64_t copy_part(IndexList to, IndexList from, Range range) {
    if (to.width == 4)
        return from.width == 4 ? copy_sized(to, 4, from, 4, range) : copy_sized(to, 4, from, 8, range);
    return from.width == 4 ? copy_sized(to, 8, from, 4, range) : copy_sized(to, 8, from, 8, range);
}

// Only without the largest index do compilers vectorise the loop.
void list_copy(IndexList to, IndexList from, uint64_t count) {
    int parts = threads_for(count);
#pragma omp parallel for num_threads(parts)
    for (int part = 0; part < parts; part++)
        copy_part(to, from, range_part(count, parts, part));
}

uint64_t list_copy_measuring(IndexList to, IndexList from, uint64_t count) {
    uint64_t largest = 0;
    int parts = threads_for(count);
#pragma omp parallel for num_threads(parts) reduction(max : largest)
    for (int part = 0; part < parts; part++)
        largest = greater(largest, copy_part(to, from, range_part(count, parts, part)));
    return largest;
}

uint64_t list_first_fall(IndexList list, uint64_t count, uint64_t step) {
    uint64_t first = NOWHERE;
#pragma omp parallel for num_threads(threads_for(count)) reduction(min : first)
    for (uint64_t k = 1; k < count; k++) {
        uint64_t before = list_at(list, k - 1), index = list_at(list, k);
        if (index < before || index - before < step)
            first = lesser(first, k);
    }
    return first;
}

uint64_t stored_rows(const Storage *csr) {
    return csr->rows ? csr->rows->count : csr->row_count;
}

// Columns may fall only where a row starts. Counting both kinds of fall keeps the loops flat, however skewed
// the rows are.
bool rows_are_sorted(Task *task, const Storage *csr) {
    Indices offsets = host_read_indices(task, csr->offsets), columns = host_read_indices(task, csr->columns);
    if (task_failed(task))
        return false;
    uint64_t entries = csr->entries, rows = stored_rows(csr), falls = 0, falls_between_rows = 0;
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

void write_rows(Task *task, Indices to, const Storage *csr) {
    Indices offsets = host_read_indices(task, csr->offsets), listed = host_read_indices(task, csr->rows);
    if (task_failed(task))
        return;
    int parts = threads_for(csr->entries);
#pragma omp parallel for num_threads(parts)
    for (int part = 0; part < parts; part++) {
        Range range = range_part(csr->entries, parts, part);
        for (uint64_t k = range.begin, place = segment_of(offsets, stored_rows(csr), k); k < range.end;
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
