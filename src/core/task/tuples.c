#include "core/task/tuples.h"

#include "base/threads.h"
#include "core/task/host.h"

enum { EXCEEDS_LIMIT = 1, DOES_NOT_RISE = 2 };

// Copies a range of the indices, and returns the flags of what it has seen among them.
static unsigned narrow(Indices to, const uint64_t *from, Range range, uint64_t limit) {
    bool exceeds = false, falls = false;
    uint64_t least = range.begin > 0 ? from[range.begin - 1] + 1 : 0;
    for (uint64_t k = range.begin; k < range.end; k++) {
        uint64_t index = from[k];
        exceeds |= index >= limit;
        falls |= index < least;
        least = index + 1;
        index_set(to, k, index);
    }
    return (exceeds ? EXCEEDS_LIMIT : 0U) | (falls ? DOES_NOT_RISE : 0U);
}

// One pass copies the list, checks it, and finds whether it rises.
static Selection copy_indices(Scope *scope, const uint64_t *list, uint64_t count, uint64_t limit,
                              const char *what) {
    Buffer *buffer = scope_indices(scope, count, limit);
    Indices indices = host_write_indices(scope, buffer);
    if (scope_failed(scope))
        return selection_of_list(buffer, false);
    int parts = threads_for(count);
    unsigned seen = 0;
    PARALLEL_REDUCE(part, parts, parts, |, seen,
                    seen |= narrow(indices, list, range_part(count, parts, part), limit));
    for (uint64_t k = 0; (seen & EXCEEDS_LIMIT) && k < count && !scope_failed(scope); k++)
        if (list[k] >= limit)
            scope_check(scope, FAIL(GrB_INDEX_OUT_OF_BOUNDS,
                                    "%s %" PRIu64 " at position %" PRIu64 " is not below %" PRIu64, what,
                                    list[k], k, limit));
    return selection_of_list(buffer, seen == 0);
}

static bool increase_strictly(const uint64_t *rows, const uint64_t *columns, Range range) {
    for (uint64_t k = greater(range.begin, 1); k < range.end; k++)
        if (rows && rows[k - 1] != rows[k] ? rows[k - 1] > rows[k] : columns[k - 1] >= columns[k])
            return false;
    return true;
}

static bool lists_increase(const uint64_t *rows, const uint64_t *columns, uint64_t count) {
    int parts = threads_for(count);
    bool increase = true;
    PARALLEL_REDUCE(part, parts, parts, &, increase,
                    increase &= increase_strictly(rows, columns, range_part(count, parts, part)));
    return increase;
}

Selection selection_from_list(Scope *scope, const uint64_t *list, uint64_t count, uint64_t limit,
                              const char *what) {
    Selection copy = copy_indices(scope, list, count, limit, what);
    if (!copy.is_rising)
        return copy;
    return count == 0 || list[count - 1] - list[0] == count - 1
               ? selection_of_range(count ? list[0] : 0, count)
               : copy;
}

// An array equals itself shifted by one element exactly when all its elements are the same.
static bool are_all_equal(Run values, Range range) {
    uint64_t begin = greater(range.begin, 1);
    return values.iso || begin >= range.end ||
           memcmp(run_element(&values, begin - 1), run_element(&values, begin),
                  (range.end - begin) * values.type->size) == 0;
}

Storage tuples_from_lists(Scope *scope, Storage shape, const uint64_t *rows, const uint64_t *columns,
                          Run values, uint64_t count) {
    Storage tuples = storage_empty(shape.type, shape.row_count, shape.column_count);
    if (count == 0)
        return tuples;
    tuples.format = FORMAT_TUPLES;
    tuples.entries = count;
    tuples.rows = rows ? copy_indices(scope, rows, count, shape.row_count, "row").list : NULL;
    tuples.columns = copy_indices(scope, columns, count, shape.column_count, rows ? "column" : "index").list;
    if (scope_failed(scope))
        return tuples;

    int parts = threads_for(count);
    bool iso = true;
    PARALLEL_REDUCE(part, parts, parts, &, iso, iso &= are_all_equal(values, range_part(count, parts, part)));
    tuples.unsorted = !lists_increase(rows, columns, count);
    tuples.iso = iso;

    uint64_t value_count = iso ? 1 : count;
    tuples.values = scope_buffer(scope, value_count, tuples.type->size);
    Run copy = {.data = host_write(scope, tuples.values), .type = tuples.type};
    if (scope_failed(scope))
        return tuples;
    FOR_EACH_PART(part, parts, {
        Range range = range_part(value_count, parts, part);
        values_copy(run_from(copy, range.begin), run_from(values, range.begin), range.end - range.begin);
    });
    return tuples;
}
