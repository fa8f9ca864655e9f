// This counts closed wedges on the host. Each thread marks one row at a time in a bitmap of its own.
#include "algo/wedges/wedges.h"

#include "algo/operations.h"
#include "algo/primitives/primitives.h"
#include "base/threads.h"
#include "core/task/host.h"

typedef struct {
    Pattern graph;
    Indices ends;           // The part of each row that counts ends here.
    uint64_t *marks, words; // Each thread has a bit for each column, in `words` words.
    _Atomic uint64_t count;
} Count;

static Indices ends_of_lower_parts(Scope *scope, const Storage *graph) {
    Pattern rows = host_pattern(scope, graph);
    Indices ends = host_write_indices(scope, scope_indices(scope, graph->row_count, graph->entries));
    if (scope_failed(scope))
        return ends;
    PARALLEL_FOR(row, rows.line_count, threads_for(4 * rows.line_count), schedule(static), {
        Range all = pattern_positions_in_line(rows, row);
        index_set(ends, row, lower_bound(rows.columns, all.begin, all.end, row));
    });
    return ends;
}

static Range counted_part(const Count *c, uint64_t row) {
    return c->ends.data ? (Range){index_at(c->graph.offsets, row), index_at(c->ends, row)}
                        : pattern_positions_in_line(c->graph, row);
}

static void count_rows(void *shared, Range rows, int thread) {
    Count *c = shared;
    Indices columns = c->graph.columns;
    uint64_t *marks = c->marks + (uint64_t)thread * c->words, count = 0;
    for (uint64_t i = rows.begin; i < rows.end; i++) {
        Range row = counted_part(c, i);
        for (uint64_t k = row.begin; k < row.end; k++)
            marks[index_at(columns, k) / 64] |= 1ULL << index_at(columns, k) % 64;
        for (uint64_t k = row.begin; k < row.end; k++)
            for (Range j = counted_part(c, index_at(columns, k)); j.begin < j.end; j.begin++)
                count += marks[index_at(columns, j.begin) / 64] >> index_at(columns, j.begin) % 64 & 1;
        for (uint64_t k = row.begin; k < row.end; k++)
            marks[index_at(columns, k) / 64] = 0;
    }
    c->count += count;
}

static Result run(Scope *scope, const Request *request) {
    Oriented o = wedges_orient(scope, request);
    uint64_t work = 8 * o.graph.entries + o.graph.row_count, words = divide_up(o.graph.row_count, 64);
    Buffer *marks = zeroed_buffer(scope, (uint64_t)threads_for(work) * words, sizeof(uint64_t));
    Count c = {.graph = host_pattern(scope, &o.graph), .marks = host_write(scope, marks), .words = words};
    if (!o.ranks)
        c.ends = ends_of_lower_parts(scope, &o.graph);
    if (!scope_failed(scope))
        threads_share(o.graph.row_count, work, count_rows, &c);
    return wedges_result(scope, c.count);
}

const Implementation wedges_cpu = {
    .name = "wedges_cpu",
    .description = "Counts closed wedges, with each row marked in a bitmap",
    .operation = OPERATION_WEDGES,
    .format = "csr",
    .backend = BACKEND_CPU,
    .cost = wedges_cost,
    .run = run,
};
