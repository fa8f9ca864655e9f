// Sorts each row of a CSR matrix on its own, while it is in the cache: a short row by counting each column's
// rank, and a long row by radix sort. No row has a column twice, so the ranks are distinct. The offsets stay
// as they are.
#include "algo/copy/copy.h"

#include "algo/primitives/move.h"
#include "algo/primitives/pattern.h"
#include "algo/primitives/radix.h"
#include "base/simd.h"
#include "base/threads.h"
#include "core/task/host.h"

enum { LANES = 16, RANKED_ROW = 4 * LANES };

typedef struct {
    Pattern pattern;
    unsigned column_bits;
    uint64_t longest; // the length of the longest row
    uint64_t *keys;   // keys_per_thread for each
    uint32_t *columns;
    Mover values;
} RowSort;

INLINE uint64_t keys_per_thread(const RowSort *s) {
    return padded_for_thread(2 * s->longest, sizeof *s->keys);
}

INLINE void move_entry(const RowSort *s, uint64_t to, uint64_t from, uint32_t column) {
    s->columns[to] = column;
    move_value(s->values, to, from);
}

// An entry's rank is the number of smaller columns in its row. Counting takes no branch, and is done for
// LANES entries at once, some of which may lie past the row.
INLINE void sort_by_ranks(const RowSort *s, Range row) {
    const uint32_t *columns = s->pattern.columns.data;
    for (uint64_t first = row.begin; first < row.end; first += LANES) {
        uint32_t ranks[LANES] = {0};
        for (uint64_t k = row.begin; k < row.end; k++)
#pragma GCC unroll 1
            for (uint64_t lane = 0; lane < LANES; lane++)
                ranks[lane] += columns[k] < columns[first + lane];
        for (uint64_t k = first; k < lesser(first + LANES, row.end); k++)
            move_entry(s, row.begin + ranks[k - first], k, columns[k]);
    }
}

// A key has the column above the position in the row, so that the values move once.
INLINE void sort_by_keys(const RowSort *s, Range row, uint64_t *keys) {
    const uint32_t *columns = s->pattern.columns.data;
    uint64_t count = row.end - row.begin;
    for (uint64_t k = 0; k < count; k++)
        keys[k] = (uint64_t)columns[row.begin + k] << 32 | k;
    const uint64_t *sorted =
        sort_words((KeyedWords){keys, keys + s->longest, count}, 32, s->column_bits).words;
    for (uint64_t k = 0; k < count; k++)
        move_entry(s, row.begin + k, row.begin + (uint32_t)sorted[k], (uint32_t)(sorted[k] >> 32));
}

INLINE void sort_lines(const RowSort *shared, Range lines, int thread) {
    const RowSort s = *shared;
    uint64_t *keys = s.keys + keys_per_thread(&s) * (uint64_t)thread;
    uint64_t entries = index_at(s.pattern.offsets, s.pattern.line_count);
    for (uint64_t line = lines.begin; line < lines.end; line++) {
        Range row = pattern_positions_in_line(s.pattern, line);
        if (row.end - row.begin <= RANKED_ROW && row.end + LANES <= entries)
            sort_by_ranks(&s, row);
        else if (row.begin < row.end)
            sort_by_keys(&s, row, keys);
    }
}

SIMD_DEFINE(sort_lines, (void *shared, Range lines, int thread), sort_lines(shared, lines, thread))
static void (*const sorters[SIMD_LEVELS])(void *, Range, int) = SIMD_TABLE(sort_lines);

static Result run(Scope *scope, const Request *request) {
    Storage a = request->a, result = a;
    RowSort s = {.pattern = host_pattern(scope, &a),
                 .column_bits = bit_length(lesser(a.column_count - 1, UINT32_MAX) | 1)};
    if (scope_failed(scope))
        return (Result){0};
    s.longest = pattern_longest_line(s.pattern);
    // The longest row limits how many threads are useful. Using no more than that also bounds their memory.
    uint64_t work = lesser(a.entries, a.entries / greater(s.longest, 1) * tuning.grain);
    s.keys = scope_array(scope, keys_per_thread(&s) * (uint64_t)threads_for(work), sizeof *s.keys);
    result.owner = NULL;
    result.unsorted = false;
    result.columns = scope_buffer(scope, a.entries, sizeof *s.columns);
    s.columns = host_write(scope, result.columns);
    s.values = mover_into(scope, &result, &a);
    if (scope_failed(scope) || !s.keys)
        return (Result){0};
    threads_share(s.pattern.line_count, work, sorters[simd_level()], &s);
    return result_of(result);
}

static bool accepts(const Request *request) {
    const Storage *a = &request->a;
    return request->format == GN_FORMAT_CSR && !copy_parameters(request)->unlists &&
           a->format == FORMAT_CSR && a->unsorted && !a->uncounted &&
           a->columns->element_size == sizeof(uint32_t);
}

// One thread sorts each row, so a matrix with few rows leaves threads idle.
static Cost cost(const Request *request) {
    double idle = fmax(1, threads_for(request->a.entries) / (double)storage_lines(&request->a));
    return (Cost){.bytes = SORT_BYTES_PER_ENTRY / 2 * idle * (double)request->a.entries, .launches = 2};
}

const Implementation copy_sort_rows_cpu = {
    .name = "copy_sort_rows_cpu",
    .description = "Sorts the rows of a CSR matrix one at a time",
    .operation = OPERATION_COPY,
    .format = "csr",
    .backend = BACKEND_CPU,
    .accepts = accepts,
    .cost = cost,
    .run = run,
};
