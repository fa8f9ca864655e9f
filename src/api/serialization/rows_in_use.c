// Each thread counts the rows in use in its part, and so learns where to write them.
#include "api/serialization/rows_in_use.h"

#include "base/threads.h"

static uint64_t count_rows_in_use(Indices offsets, Range range) {
    uint64_t count = 0;
    for (uint64_t row = range.begin; row < range.end; row++)
        count += index_at(offsets, row) < index_at(offsets, row + 1);
    return count;
}

// before[part] becomes the number of rows in use in the earlier parts, and before[parts] their total.
static void tally_rows(uint64_t *before, int parts, Indices offsets, uint64_t rows) {
    before[0] = 0;
#pragma omp parallel for num_threads(parts)
    for (int part = 0; part < parts; part++)
        before[part + 1] = count_rows_in_use(offsets, range_part(rows, parts, part));
    for (int part = 0; part < parts; part++)
        before[part + 1] += before[part];
}

uint64_t rows_in_use_count(Indices offsets, uint64_t lines) {
    uint64_t before[THREAD_LIMIT + 1];
    int parts = threads_for(lines);
    tally_rows(before, parts, offsets, lines);
    return before[parts];
}

void rows_in_use_write(IndexList new_rows, IndexList new_offsets, Indices offsets, Indices listed,
                       uint64_t lines) {
    uint64_t before[THREAD_LIMIT + 1];
    int parts = threads_for(lines);
    tally_rows(before, parts, offsets, lines);
#pragma omp parallel for num_threads(parts)
    for (int part = 0; part < parts; part++) {
        Range range = range_part(lines, parts, part);
        for (uint64_t row = range.begin, position = before[part]; row < range.end; row++)
            if (index_at(offsets, row) < index_at(offsets, row + 1)) {
                list_set(new_rows, position, listed.data ? index_at(listed, row) : row);
                list_set(new_offsets, position++, index_at(offsets, row));
            }
    }
    list_set(new_offsets, before[parts], index_at(offsets, lines));
}
