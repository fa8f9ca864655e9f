// This counts closed wedges on the host. Each thread marks one row at a time in a bitmap of its own.
#include "algo/wedges/wedges.h"

#include "algo/operations.h"
#include "algo/primitives/primitives.h"
#include "algo/primitives/watched.h"
#include "algo/traverse/edges.h"
#include "base/threads.h"
#include "core/task/host.h"

typedef struct {
    Pattern graph;
    Indices ends;           // The part of each row that counts ends here.
    uint64_t *marks, words; // Each thread has a bit for each column, in `words` words.
    _Atomic uint64_t count;
    Credit credit;
    uint32_t *credits;
    uint32_t *shares; // Each thread sums the credits of its row here first, by column.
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

INLINE Range counted_part(const Count *c, uint64_t row) {
    return c->ends.data ? (Range){index_at(c->graph.offsets, row), index_at(c->ends, row)}
                        : pattern_positions_in_line(c->graph, row);
}

INLINE bool is_marked(const uint64_t *marks, uint64_t column) {
    return marks[column / 64] >> column % 64 & 1;
}

INLINE void add_credit(uint32_t *credit, uint64_t triangles) {
    if (triangles > 0)
        __atomic_fetch_add(credit, (uint32_t)triangles, __ATOMIC_RELAXED);
}

// The closed wedges are listed a block at a time, since a branch on each would often be mispredicted.
INLINE uint64_t credit_middle(const Count *c, Indices columns, Range middle, const uint64_t *marks,
                              uint32_t *shares) {
    uint64_t closed[BLOCK], total = 0;
    while (middle.begin < middle.end) {
        uint64_t count = 0;
        for (uint64_t end = lesser(middle.begin + BLOCK, middle.end); middle.begin < end; middle.begin++) {
            closed[count] = middle.begin;
            count += is_marked(marks, index_at(columns, middle.begin));
        }
        for (uint64_t k = 0; k < count; k++)
            // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): all below the count are written.
            shares[index_at(columns, closed[k])]++;
        for (uint64_t k = 0; c->credit == CREDIT_EDGES && k < count; k++)
            add_credit(&c->credits[closed[k]], 1);
        total += count;
    }
    return total;
}

INLINE void pass_on_shares(const Count *c, Indices columns, Range row, uint32_t *shares) {
    for (uint64_t k = row.begin; k < row.end; k++) {
        uint64_t column = index_at(columns, k);
        add_credit(&c->credits[c->credit == CREDIT_EDGES ? k : column], shares[column]);
        shares[column] = 0;
    }
}

// The middle rows lie anywhere, so the first of them are fetched early.
INLINE void prefetch_middles(const Count *c, Indices columns, Range row) {
    enum { MOST_ROWS = 32 };
    for (uint64_t k = row.begin; k < lesser(row.begin + MOST_ROWS, row.end); k++)
        prefetch_row(c->graph.offsets, columns, index_at(columns, k));
}

INLINE uint64_t count_row(const Count *c, Indices columns, Range row, uint64_t *marks, uint32_t *shares) {
    uint64_t count = 0;
    if (row.end - row.begin > LOW_DEGREE / 2)
        prefetch_middles(c, columns, row);
    for (uint64_t k = row.begin; k < row.end; k++)
        marks[index_at(columns, k) / 64] |= 1ULL << index_at(columns, k) % 64;
    for (uint64_t k = row.begin; k < row.end; k++) {
        Range middle = counted_part(c, index_at(columns, k));
        uint64_t closed = shares ? credit_middle(c, columns, middle, marks, shares) : 0;
        for (; !shares && middle.begin < middle.end; middle.begin++)
            closed += is_marked(marks, index_at(columns, middle.begin));
        if (shares && closed > 0)
            shares[index_at(columns, k)] += (uint32_t)closed;
        count += closed;
    }
    for (uint64_t k = row.begin; k < row.end; k++)
        marks[index_at(columns, k) / 64] = 0;
    if (shares && count > 0)
        pass_on_shares(c, columns, row, shares);
    return count;
}

static void count_rows(void *shared, Range rows, int thread) {
    Count *c = shared;
    Indices columns = c->graph.columns, narrow = {columns.data, false};
    uint64_t *marks = c->marks + (uint64_t)thread * c->words, total = 0;
    uint32_t *shares = c->shares ? c->shares + (uint64_t)thread * c->graph.line_count : NULL;
    for (uint64_t i = rows.begin; i < rows.end; i++) {
        Range row = counted_part(c, i);
        if (row.end - row.begin < 2)
            continue;
        uint64_t count = columns.wide ? count_row(c, columns, row, marks, shares)
                                      : count_row(c, narrow, row, marks, shares);
        if (c->credit == CREDIT_VERTICES)
            add_credit(&c->credits[i], count);
        total += count;
    }
    c->count += total;
}

static Result run(Scope *scope, const Request *request) {
    Oriented o = wedges_orient(scope, request);
    uint64_t vertices = o.graph.row_count, work = 8 * o.graph.entries + vertices;
    uint64_t threads = (uint64_t)threads_for(work), words = divide_up(vertices, 64);
    Buffer *marks = zeroed_buffer(scope, threads * words, sizeof(uint64_t));
    Buffer *credits = wedges_credits(scope, &o);
    Count c = {.graph = host_pattern(scope, &o.graph),
               .marks = host_write(scope, marks),
               .words = words,
               .credit = o.credit,
               .credits = host_write(scope, credits)};
    if (credits)
        c.shares = host_write(scope, zeroed_buffer(scope, threads * vertices, sizeof(uint32_t)));
    if (!o.ranks)
        c.ends = ends_of_lower_parts(scope, &o.graph);
    share_watched(scope, vertices, work, count_rows, &c);
    return wedges_result(scope, &o, c.count, credits);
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
