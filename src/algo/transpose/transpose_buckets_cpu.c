// This transposes by a counting sort on the columns in two levels, for columns that are scattered too widely
// for one. The first level moves each entry to the *bucket* of its column's high bits, which is a range of
// the result's own arrays. Few enough buckets are open that their ends stay in the cache. The second level
// copies one bucket aside, and moves its entries back in order of their columns' low bits.
//
// Both levels are stable, so the result's rows are sorted.
#include "algo/operations.h"
#include "algo/primitives/primitives.h"
#include "base/cache_line.h"
#include "base/threads.h"

enum { MOST_LOW_BITS = 16, MOST_BUCKETS = 1024 };

typedef struct {
    Pattern pattern;
    unsigned low_bits;
    uint64_t buckets;
    uint64_t *next;   // Each part of the entries has a row of positions, one in each bucket.
    uint64_t *starts; // of the buckets, and of what would follow the last
    uint16_t *lows;   // the low bits of each entry's column, after the first level
    Indices offsets;
    uint32_t *rows;
    Mover values;
} Transposition;

// A thread uses this for one bucket at a time.
typedef struct {
    uint64_t *next;
    uint32_t *rows;
    char *values;
} Scratch;

// A bucket should have a grain or two of entries.
static unsigned count_low_bits(const Storage *a) {
    uint64_t buckets = greater(1, lesser(a->entries / tuning.grain / 2, MOST_BUCKETS));
    return (unsigned)lesser(bit_length((a->column_count - 1) / buckets), MOST_LOW_BITS);
}

static void count_part(const Transposition *t, uint64_t *counts, Range entries) {
    const uint32_t *columns = t->pattern.columns.data;
    unsigned low_bits = t->low_bits;
    memset(counts, 0, t->buckets * sizeof *counts);
    for (uint64_t k = entries.begin; k < entries.end; k++)
        counts[columns[k] >> low_bits]++;
}

// The processor does not foresee so many streams of stores, so each fetches its next cache line.
INLINE void distribute(Transposition t, uint64_t *next, Range entries, size_t size) {
    const uint32_t *columns = t.pattern.columns.data, low_mask = (1U << t.low_bits) - 1;
    for (uint64_t k = entries.begin, line = pattern_line(t.pattern, k); k < entries.end; line++) {
        uint32_t row = (uint32_t)pattern_row_of(t.pattern, line);
        for (uint64_t end = lesser(index_at(t.pattern.offsets, line + 1), entries.end); k < end; k++) {
            uint64_t position = next[columns[k] >> t.low_bits]++;
            __builtin_prefetch((char *)&t.lows[position] + CACHE_LINE, true);
            __builtin_prefetch((char *)&t.rows[position] + CACHE_LINE, true);
            t.lows[position] = (uint16_t)(columns[k] & low_mask);
            t.rows[position] = row;
            if (size == 0)
                continue;
            __builtin_prefetch(t.values.to + position * size + CACHE_LINE, true);
            element_copy(t.values.to + position * size, t.values.from + k * size, size);
        }
    }
}

static size_t moved_size(const Transposition *t) {
    return t->values.to ? t->values.size : 0;
}

static void distribute_part(const Transposition *t, uint64_t *next, Range entries) {
    switch (moved_size(t)) {
    case 0: distribute(*t, next, entries, 0); break;
    case 4: distribute(*t, next, entries, 4); break;
    case 8: distribute(*t, next, entries, 8); break;
    default: distribute(*t, next, entries, moved_size(t)); break;
    }
}

static void fill_buckets(const Transposition *t, uint64_t entries, int parts) {
    FOR_EACH_PART(part, parts,
                  count_part(t, t->next + (uint64_t)part * t->buckets, range_part(entries, parts, part)));
    t->starts[t->buckets] = offsets_from_counts(t->next, t->buckets, parts);
    memcpy(t->starts, t->next, t->buckets * sizeof *t->starts);
    FOR_EACH_PART(
        part, parts,
        distribute_part(t, t->next + (uint64_t)part * t->buckets, range_part(entries, parts, part)));
}

INLINE void move_back(Transposition t, Scratch own, Range entries, size_t size) {
    for (uint64_t k = 0; k < entries.end - entries.begin; k++) {
        uint64_t position = entries.begin + own.next[t.lows[entries.begin + k]]++;
        t.rows[position] = own.rows[k];
        if (size > 0)
            element_copy(t.values.to + position * size, own.values + k * size, size);
    }
}

static void sort_bucket(const Transposition *t, Scratch own, uint64_t bucket) {
    Range entries = {t->starts[bucket], t->starts[bucket + 1]};
    uint64_t first = bucket << t->low_bits, count = entries.end - entries.begin;
    uint64_t columns = lesser((uint64_t)1 << t->low_bits, t->pattern.column_count - first);
    memset(own.next, 0, columns * sizeof *own.next);
    for (uint64_t k = entries.begin; k < entries.end; k++)
        own.next[t->lows[k]]++;
    offsets_from_counts(own.next, columns, 1);
    for (uint64_t low = 0; low < columns; low++)
        index_set(t->offsets, first + low, entries.begin + own.next[low]);
    memcpy(own.rows, t->rows + entries.begin, count * sizeof *own.rows);
    if (t->values.to)
        memcpy(own.values, t->values.to + entries.begin * t->values.size, count * t->values.size);
    switch (moved_size(t)) {
    case 0: move_back(*t, own, entries, 0); break;
    case 4: move_back(*t, own, entries, 4); break;
    case 8: move_back(*t, own, entries, 8); break;
    default: move_back(*t, own, entries, moved_size(t)); break;
    }
}

// The largest bucket limits how many threads are useful. Using no more than that also bounds their memory.
static void sort_buckets(Scope *scope, const Transposition *t, uint64_t entries) {
    uint64_t largest = 1;
    for (uint64_t bucket = 0; bucket < t->buckets; bucket++)
        largest = greater(largest, t->starts[bucket + 1] - t->starts[bucket]);
    int threads = (int)lesser((uint64_t)threads_for(entries), divide_up(entries, largest));
    uint64_t columns = padded_for_thread((uint64_t)1 << t->low_bits, sizeof(uint64_t));
    Scratch all = {scope_array(scope, (uint64_t)threads * columns, sizeof *all.next),
                   scope_array(scope, (uint64_t)threads * largest, sizeof *all.rows),
                   scope_array(scope, (uint64_t)threads * largest, greater(moved_size(t), 1))};
    if (scope_failed(scope))
        return;
    PARALLEL_FOR(bucket, t->buckets, threads, schedule(dynamic), {
        uint64_t thread = (uint64_t)thread_among(threads);
        Scratch own = {all.next + thread * columns, all.rows + thread * largest,
                       all.values + thread * largest * moved_size(t)};
        sort_bucket(t, own, bucket);
    });
    index_set(t->offsets, t->pattern.column_count, entries);
}

static Result run(Scope *scope, const Request *request) {
    const Storage *a = &request->a;
    Storage result = storage_empty(a->type, a->column_count, a->row_count);
    result.entries = a->entries;
    result.offsets = scope_indices(scope, result.row_count + 1, result.entries);
    result.columns = scope_buffer(scope, result.entries, sizeof(uint32_t));
    int parts = threads_for(a->entries);
    Transposition t = {.pattern = host_pattern(scope, a),
                       .low_bits = count_low_bits(a),
                       .lows = scope_array(scope, a->entries, sizeof *t.lows),
                       .offsets = host_write_indices(scope, result.offsets),
                       .rows = host_write(scope, result.columns),
                       .values = mover_into(scope, &result, a)};
    t.buckets = ((a->column_count - 1) >> t.low_bits) + 1;
    t.next = scope_array(scope, (uint64_t)parts * t.buckets, sizeof *t.next);
    t.starts = scope_array(scope, t.buckets + 1, sizeof *t.starts);
    if (scope_failed(scope))
        return (Result){0};
    fill_buckets(&t, a->entries, parts);
    sort_buckets(scope, &t, a->entries);
    return result_of(result);
}

static bool accepts(const Request *request) {
    const Storage *a = &request->a;
    return a->format == FORMAT_CSR && !a->uncounted && a->row_count <= tuning.narrow_limit &&
           a->columns->element_size == sizeof(uint32_t) &&
           !rows_are_worth_listing(a->column_count, a->entries);
}

static Cost cost(const Request *request) {
    return (Cost){.bytes = 56 * (double)request->a.entries + 24 * (double)request->a.column_count,
                  .launches = 5};
}

const Implementation transpose_buckets_cpu = {
    .name = "transpose_buckets_cpu",
    .description = "A counting sort of the entries by column, in two levels that each stay in the cache",
    .operation = OPERATION_TRANSPOSE,
    .format = "csr",
    .backend = BACKEND_CPU,
    .accepts = accepts,
    .cost = cost,
    .run = run,
};
