// These loops copy and check lists of indices. Each pair of widths gets a loop of its own.
#include "api/operations/index_list.h"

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

// This copy does not track the largest index, so that compilers can vectorise it.
void list_copy(IndexList to, IndexList from, uint64_t count) {
    int parts = threads_for(count);
    FOR_EACH_PART(part, parts, copy_part(to, from, range_part(count, parts, part)));
}

uint64_t list_copy_alone(IndexList to, IndexList from, uint64_t count) {
    return copy_part(to, from, (Range){0, count});
}

uint64_t list_copy_measuring(IndexList to, IndexList from, uint64_t count) {
    uint64_t largest = 0;
    int parts = threads_for(count);
    PARALLEL_REDUCE(part, parts, parts, max, largest,
                    largest = greater(largest, copy_part(to, from, range_part(count, parts, part))));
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
