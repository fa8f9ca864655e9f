// Sorts each row of a CSR matrix on its own, while it is in the cache. A key has the column above the
// position in the row, so that the values move once.
#include "algo/copy/copy.h"

#include "algo/primitives/primitives.h"
#include "base/threads.h"
#include "core/host.h"

enum { INSERTED_ROW = 32, LEAST_DIGIT_BITS = 5, MOST_DIGIT_BITS = 11 };
// Between the threads' keys, which would otherwise share lines of the cache.
enum { KEYS_APART = 32 };

typedef struct {
    Pattern pattern;
    unsigned column_bits;
    uint64_t longest, *keys; // twice that many for each thread, and a gap
    uint32_t *columns;
    const char *from;
    char *to; // NULL if the values are iso
    size_t size;
} RowSort;

static const uint64_t *by_insertion(uint64_t *keys, uint64_t count) {
    for (uint64_t next = 1; next < count; next++) {
        uint64_t key = keys[next], place = next;
        for (; place > 0 && keys[place - 1] > key; place--)
            keys[place] = keys[place - 1];
        keys[place] = key;
    }
    return keys;
}

// From the least significant digit, with a table of counts that is no larger than the row.
static const uint64_t *by_radix(uint64_t *keys, uint64_t *spare, uint64_t count, unsigned key_bits) {
    uint64_t widest = greater(LEAST_DIGIT_BITS, lesser(MOST_DIGIT_BITS, bit_length(count) - 1));
    unsigned bits = (unsigned)divide_up(key_bits, divide_up(key_bits, widest));
    uint32_t next[1 << MOST_DIGIT_BITS], last = (1U << bits) - 1;
    for (unsigned shift = 32; shift < 32 + key_bits; shift += bits) {
        memset(next, 0, sizeof *next << bits);
        for (uint64_t k = 0; k < count; k++)
            next[keys[k] >> shift & last]++;
        for (uint32_t digit = 0, place = 0; digit <= last; digit++) {
            place += next[digit];
            next[digit] = place - next[digit];
        }
        for (uint64_t k = 0; k < count; k++)
            spare[next[keys[k] >> shift & last]++] = keys[k];
        uint64_t *sorted = spare;
        spare = keys;
        keys = sorted;
    }
    return keys;
}

static void sort_lines(void *shared, Range lines, int thread) {
    const RowSort s = *(const RowSort *)shared;
    uint64_t *keys = s.keys + (2 * s.longest + KEYS_APART) * (uint64_t)thread;
    for (uint64_t line = lines.begin; line < lines.end; line++) {
        Range row = pattern_positions_in_line(s.pattern, line);
        uint64_t count = row.end - row.begin;
        for (uint64_t k = 0; k < count; k++)
            keys[k] = index_at(s.pattern.columns, row.begin + k) << 32 | k;
        const uint64_t *sorted = count <= INSERTED_ROW
                                     ? by_insertion(keys, count)
                                     : by_radix(keys, keys + s.longest, count, s.column_bits);
        for (uint64_t k = 0; k < count; k++) {
            s.columns[row.begin + k] = (uint32_t)(sorted[k] >> 32);
            if (s.to)
                element_copy(s.to + (row.begin + k) * s.size,
                             s.from + (row.begin + (uint32_t)sorted[k]) * s.size, s.size);
        }
    }
}

static uint64_t longest_line(Pattern pattern) {
    uint64_t longest = 0;
#pragma omp parallel for num_threads(threads_for(pattern.line_count / 4)) reduction(max : longest)
    for (uint64_t line = 0; line < pattern.line_count; line++)
        longest = greater(longest, index_at(pattern.offsets, line + 1) - index_at(pattern.offsets, line));
    return longest;
}

static void run(Task *task) {
    Storage a = task->a, result = a;
    RowSort s = {.pattern = host_pattern(task, &a),
                 .column_bits = bit_length(a.column_count - 1),
                 .size = a.type->size};
    if (task_failed(task))
        return;
    s.longest = longest_line(s.pattern);
    // No more threads than the longest row leaves work for, which also bounds their memory.
    uint64_t work = lesser(a.entries, a.entries / greater(s.longest, 1) * tuning.grain);
    s.keys = task_array(task, (2 * s.longest + KEYS_APART) * (uint64_t)threads_for(work), sizeof *s.keys);
    result.owner = NULL;
    result.unsorted = false;
    result.columns = task_buffer(task, a.entries, sizeof *s.columns);
    result.values = a.iso ? a.values : task_buffer(task, a.entries, s.size);
    s.columns = host_write(task, result.columns);
    s.from = host_read(task, a.iso ? NULL : a.values);
    s.to = host_write(task, a.iso ? NULL : result.values);
    if (task_failed(task) || !s.keys)
        return;
    threads_share(s.pattern.line_count, work, sort_lines, &s);
    task->result = result;
}

static bool accepts(const Task *task) {
    const Storage *a = &task->a;
    return task->format == GN_CSR && !task->unlists && a->format == FORMAT_CSR && a->unsorted &&
           !a->uncounted && a->row_count > 1 && a->columns->element_size == sizeof(uint32_t);
}

static Cost cost(const Task *task) {
    return (Cost){.bytes = SORT_BYTES_PER_ENTRY / 2 * (double)task->a.entries, .launches = 2};
}

const Implementation copy_sort_rows_cpu = {
    .name = "copy_sort_rows_cpu",
    .description = "Sorts the rows of a CSR matrix one at a time",
    .operation = OPERATION_COPY,
    .format = "csr",
    .place = PLACE_CPU,
    .accepts = accepts,
    .cost = cost,
    .run = run,
};
