// These loops copy and check lists of indices. Each pair of widths gets a loop of its own.
#include "api/operations/index_list.h"

#include "base/simd.h"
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

// Only the wide instructions compare 64-bit numbers.
SIMD_DEFINE(measure_part, (IndexList to, IndexList from, Range range, uint64_t *largest),
            *largest = greater(*largest, copy_part(to, from, range)))
static __typeof__(&measure_part_baseline) const measurers[SIMD_LEVELS] = SIMD_TABLE(measure_part);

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
                    measurers[simd_level()](to, from, range_part(count, parts, part), &largest));
    return largest;
}

INLINE bool falls_at(IndexList list, uint64_t k, uint64_t step) {
    uint64_t before = list_at(list, k - 1), index = list_at(list, k);
    return (index < before) | (index - before < step);
}

INLINE uint64_t count_falls(IndexList list, size_t width, Range range, uint64_t step) {
    uint64_t falls = 0;
    list.width = width;
    for (uint64_t k = greater(range.begin, 1); k < range.end; k++)
        falls += falls_at(list, k, step);
    return falls;
}

SIMD_DEFINE(add_falls, (IndexList list, Range range, uint64_t step, uint64_t *falls),
            *falls += list.width == 4 ? count_falls(list, 4, range, step) : count_falls(list, 8, range, step))
static __typeof__(&add_falls_baseline) const fall_counters[SIMD_LEVELS] = SIMD_TABLE(add_falls);

uint64_t list_count_falls(IndexList list, uint64_t count, uint64_t step) {
    uint64_t falls = 0;
    int parts = threads_for(count / 4);
    PARALLEL_REDUCE(part, parts, parts, +, falls,
                    fall_counters[simd_level()](list, range_part(count, parts, part), step, &falls));
    return falls;
}

// A fall is an error, so the quick count comes first.
uint64_t list_first_fall(IndexList list, uint64_t count, uint64_t step) {
    if (list_count_falls(list, count, step) == 0)
        return NOWHERE;
    uint64_t first = 1;
    while (!falls_at(list, first, step))
        first++;
    return first;
}
