// Extracts with rising picks of columns, as for a subgraph. An array maps each column to its new number, and
// the picked rows are filtered through it: once to count, and once to copy. The map keeps the order of
// columns, so sorted rows stay sorted.
#include "algo/extract/extract.h"
#include "algo/operations.h"
#include "algo/primitives/primitives.h"
#include "base/threads.h"
#include "core/task/host.h"

#define UNPICKED UINT32_MAX
// The map is used only if the matrix has at most this many columns for each entry.
enum { COLUMNS_PER_ENTRY = 16 };

typedef struct {
    Pattern source;
    Picks rows;
    const uint32_t *map;
    Indices offsets; // of the result; at first its rows' lengths
    uint32_t *columns;
    Mover values;
} Filter;

static const uint32_t *map_of(Scope *scope, const Selection *selection, uint64_t size) {
    Buffer *buffer = scope_buffer(scope, size, sizeof(uint32_t));
    fill(scope, buffer, &(uint32_t){UNPICKED});
    uint32_t *map = host_write(scope, buffer);
    Picks picks = host_picks(scope, selection);
    if (scope_failed(scope))
        return NULL;
    PARALLEL_FOR(k, selection->count, threads_for(selection->count), schedule(static),
                 map[pick_at(picks, k)] = (uint32_t)k);
    return map;
}

static void count_rows(void *shared, Range rows, int thread) {
    (void)thread;
    const Filter f = *(const Filter *)shared;
    const uint32_t *columns = f.source.columns.data;
    for (uint64_t row = rows.begin; row < rows.end; row++) {
        uint64_t count = 0;
        for (Range k = pattern_positions(f.source, pick_at(f.rows, row)); k.begin < k.end; k.begin++)
            count += f.map[columns[k.begin]] != UNPICKED;
        index_set(f.offsets, row, count);
    }
}

// The loop needs no branch: it overwrites a slot until a picked column moves it on to the next.
static void copy_rows(void *shared, Range rows, int thread) {
    (void)thread;
    const Filter f = *(const Filter *)shared;
    const uint32_t *columns = f.source.columns.data;
    for (uint64_t row = rows.begin; row < rows.end; row++) {
        uint64_t k = pattern_positions(f.source, pick_at(f.rows, row)).begin;
        for (uint64_t slot = index_at(f.offsets, row), end = index_at(f.offsets, row + 1); slot < end; k++) {
            uint32_t column = f.columns[slot] = f.map[columns[k]];
            move_value(f.values, slot, k);
            slot += column != UNPICKED;
        }
    }
}

static double entries_visited(const Request *request) {
    return (double)request->a.entries * (double)request_region(request)->rows.count /
           (double)request->a.row_count;
}

static Result run(Scope *scope, const Request *request) {
    Storage csr = request->a, result = extract_empty_result(request);
    uint64_t rows = result.row_count, work = rows + work_of_estimate(entries_visited(request));
    Buffer *lengths = scope_indices(scope, rows, result.column_count);
    Filter f = {.source = host_pattern(scope, &csr),
                .rows = host_picks(scope, &request_region(request)->rows),
                .map = map_of(scope, &request_region(request)->columns, csr.column_count),
                .offsets = host_write_indices(scope, lengths)};
    if (scope_failed(scope))
        return (Result){0};
    threads_share(rows, work, count_rows, &f);
    result.entries = host_sum(scope, lengths);
    if (result.entries == 0)
        return result_of(result);
    result.unsorted = csr.unsorted;
    result.offsets = scan(scope, lengths, result.entries);
    result.columns = scope_buffer(scope, result.entries, sizeof *f.columns);
    f.offsets = host_read_indices(scope, result.offsets);
    f.columns = host_write(scope, result.columns);
    f.values = mover_into(scope, &result, &csr);
    if (scope_failed(scope))
        return (Result){0};
    threads_share(rows, work, copy_rows, &f);
    return result_of(result);
}

static bool accepts(const Request *request) {
    const Storage *a = &request->a;
    const Region *region = request_region(request);
    return a->format == FORMAT_CSR && !a->rows && a->columns->element_size == sizeof(uint32_t) &&
           a->column_count / COLUMNS_PER_ENTRY <= a->entries && a->column_count < UNPICKED &&
           region->columns.is_rising && region_has_no_band(region);
}

static Cost cost(const Request *request) {
    const Region *region = request_region(request);
    return (Cost){.bytes = 24 * entries_visited(request) +
                           4 * ((double)request->a.column_count + (double)region->columns.count),
                  .gathers = 2 * (double)region->rows.count,
                  .launches = 6};
}

const Implementation extract_mapped_cpu = {
    .name = "extract_mapped_cpu",
    .description = "Filters the picked rows through an array of the columns' new numbers",
    .operation = OPERATION_EXTRACT,
    .format = "csr",
    .backend = BACKEND_CPU,
    .accepts = accepts,
    .cost = cost,
    .run = run,
};
