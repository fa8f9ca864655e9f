// This transposes by a counting sort on the columns (Gustavson, ACM TOMS 1978). Each thread counts the
// columns of its range of entries, and then moves each entry straight to its position. Ranges are in order of
// row, so the result's rows are sorted. That beats the passes of a radix sort where the positions being
// written stay in the cache, as for a mesh.
#include "algo/operations.h"
#include "algo/primitives/primitives.h"
#include "base/threads.h"
#include "core/task/host.h"

// The counts of all threads may be this much larger than the matrix.
enum { COUNTS_PER_ENTRY = 4 };

typedef struct {
    Pattern pattern;
    uint32_t *columns;
    Mover values;
} Transposition;

// A share is a thread's entries, with a count for each column from their least to their greatest. In a mesh
// those columns are few.
typedef struct {
    Range entries, columns;
    uint32_t *counts;
} Share;

static Share share_of(Indices columns, Range entries) {
    uint64_t least = NOWHERE, greatest = 0;
    for (uint64_t k = entries.begin; k < entries.end; k++) {
        least = lesser(least, index_at(columns, k));
        greatest = greater(greatest, index_at(columns, k));
    }
    return (Share){entries, {least, greatest + 1}, NULL};
}

// Returns the number of counts.
static uint64_t find_shares(Share *shares, int parts, Pattern pattern, uint64_t entries) {
    // Finding the columns takes a pass over the entries, which only a large table repays.
    bool narrows = parts > 1 && pattern.column_count * (uint64_t)parts > entries;
    uint64_t counts = 0;
    PARALLEL_REDUCE(part, parts, parts, +, counts, {
        Range range = range_part(entries, parts, part);
        shares[part] =
            narrows ? share_of(pattern.columns, range) : (Share){range, {0, pattern.column_count}, NULL};
        counts += shares[part].columns.end - shares[part].columns.begin;
    });
    return counts;
}

// Makes one share for each thread, or fewer if their counts would take too much memory. Returns their number.
static int make_shares(Scope *scope, Share *shares, Pattern pattern, uint64_t entries) {
    if (scope_failed(scope))
        return 0;
    int parts = threads_for(entries);
    uint64_t counts = find_shares(shares, parts, pattern, entries);
    if (counts > COUNTS_PER_ENTRY * entries) {
        parts = (int)(COUNTS_PER_ENTRY * entries / pattern.column_count);
        counts = find_shares(shares, parts, pattern, entries);
    }
    uint32_t *table = scope_array(scope, counts, sizeof *table);
    for (int part = 0; table && part < parts; part++) {
        shares[part].counts = table;
        table += shares[part].columns.end - shares[part].columns.begin;
    }
    return table ? parts : 0;
}

static void count_share(Share share, Indices columns) {
    memset(share.counts, 0, (share.columns.end - share.columns.begin) * sizeof *share.counts);
    for (uint64_t k = share.entries.begin; k < share.entries.end; k++)
        share.counts[index_at(columns, k) - share.columns.begin]++;
}

static void move_share(Transposition transposition, Share share, Indices offsets) {
    Range range = share.entries;
    for (uint64_t k = range.begin, line = pattern_line(transposition.pattern, k); k < range.end; line++) {
        uint32_t row = (uint32_t)pattern_row_of(transposition.pattern, line);
        for (uint64_t end = lesser(index_at(transposition.pattern.offsets, line + 1), range.end); k < end;
             k++) {
            uint64_t column = index_at(transposition.pattern.columns, k),
                     position = index_at(offsets, column) + share.counts[column - share.columns.begin]++;
            transposition.columns[position] = row;
            move_value(transposition.values, position, k);
        }
    }
}

// In these columns, each count becomes the sum of those of the earlier shares, and the length that of all.
static void stack_counts(uint32_t *lengths, const Share *shares, int parts, Range columns) {
    memset(lengths + columns.begin, 0, (columns.end - columns.begin) * sizeof *lengths);
    for (int part = 0; part < parts; part++) {
        Share share = shares[part];
        for (Range k = range_meet(columns, share.columns); k.begin < k.end; k.begin++) {
            uint32_t *count = &share.counts[k.begin - share.columns.begin], before = lengths[k.begin];
            lengths[k.begin] += *count;
            *count = before;
        }
    }
}

// Each thread's counts become its first positions within the columns. Returns the columns' lengths.
static Buffer *count_columns(Scope *scope, const Share *shares, int parts, Pattern pattern) {
    enum { COLUMNS_AT_ONCE = 4096 };
    uint64_t size = pattern.column_count;
    Buffer *buffer = scope_buffer(scope, size, sizeof(uint32_t));
    uint32_t *lengths = host_write(scope, buffer);
    if (scope_failed(scope))
        return NULL;
    FOR_EACH_PART(part, parts, count_share(shares[part], pattern.columns));
    PARALLEL_FOR(strip, divide_up(size, COLUMNS_AT_ONCE), threads_for(size), schedule(static), {
        uint64_t first = strip * COLUMNS_AT_ONCE;
        stack_counts(lengths, shares, parts, (Range){first, lesser(first + COLUMNS_AT_ONCE, size)});
    });
    return buffer;
}

static Result run(Scope *scope, const Request *request) {
    const Storage *a = &request->a;
    uint64_t entries = a->entries, size = a->column_count;
    Transposition transposition = {.pattern = host_pattern(scope, a)};
    Share shares[THREAD_LIMIT];
    int parts = make_shares(scope, shares, transposition.pattern, entries);
    Storage result = storage_empty(a->type, size, a->row_count);
    result.entries = entries;
    result.offsets = scan(scope, count_columns(scope, shares, parts, transposition.pattern), entries);
    result.columns = scope_buffer(scope, entries, sizeof *transposition.columns);
    Indices offsets = host_read_indices(scope, result.offsets);
    transposition.columns = host_write(scope, result.columns);
    transposition.values = mover_into(scope, &result, a);
    if (scope_failed(scope))
        return (Result){0};
    FOR_EACH_PART(part, parts, move_share(transposition, shares[part], offsets));
    return result_of(result);
}

static bool accepts(const Request *request) {
    const Storage *a = &request->a;
    return a->format == FORMAT_CSR && !a->uncounted && a->row_count <= tuning.narrow_limit &&
           a->column_count <= COUNTS_PER_ENTRY * a->entries &&
           !rows_are_worth_listing(a->column_count, a->entries);
}

// Long rows are taken for a sign of scattered columns, once those outgrow the cache.
static Cost cost(const Request *request) {
    double entries = (double)request->a.entries, columns = (double)request->a.column_count;
    bool scatters = entries > 8 * columns && columns > 1 << 18;
    return (Cost){
        .bytes = 32 * entries + 24 * columns, .gathers = scatters ? 12 * entries : entries, .launches = 5};
}

const Implementation transpose_count_cpu = {
    .name = "transpose_count_cpu",
    .description = "A counting sort of the entries by column, in one pass",
    .operation = OPERATION_TRANSPOSE,
    .format = "csr",
    .backend = BACKEND_CPU,
    .accepts = accepts,
    .cost = cost,
    .run = run,
};
