// This is direction-optimizing breadth-first search on the host, with the push and pull that search.cl
// describes. Each vertex is appended to one list when it is first reached, so every frontier is a contiguous
// segment of that list.
#include "algo/traverse/traverse.h"

#include "algo/primitives/primitives.h"
#include "algo/traverse/atomic_word.h"
#include "algo/traverse/round.h"
#include "base/threads.h"
#include "core/task/host.h"

typedef struct {
    Pattern out, in; // `in` is the transpose, which may be missing.
    uint32_t *levels, *parents, level;
    uint64_t target, depth;
    VertexList reached;
    Range frontier;              // It is this part of the list,
    _Atomic uint64_t next_edges; // and has this many edges.
    uint64_t edges_left;         // The earlier frontiers have all but this many.
} Search;

// Records a vertex that has just been reached, and returns its number of edges.
static uint64_t reach(const Search *s, Pending *pending, uint32_t vertex, uint32_t parent) {
    if (s->parents)
        s->parents[vertex] = parent;
    pending_add(pending, vertex);
    Range row = pattern_positions_in_line(s->out, vertex);
    return row.end - row.begin;
}

INLINE void prefetch_row(Pattern graph, uint32_t vertex) {
    __builtin_prefetch((const uint32_t *)graph.columns.data +
                       (index_at(graph.offsets, vertex) << graph.columns.wide));
}

// Few edges lead to a vertex that has no level. They are marked without a branch, so that the reads overlap.
static void push(void *search, Range members, int thread) {
    enum { ROWS_AHEAD = 8, WORD_BITS = 64 };
    (void)thread;
    Search *s = search;
    Pattern out = s->out;
    const uint32_t *frontier = s->reached.vertices + s->frontier.begin;
    uint32_t *levels = s->levels;
    uint64_t edges = 0;
    Pending pending;
    pending_start(&pending, &s->reached);
    for (uint64_t member = members.begin; member < members.end; member++) {
        __builtin_prefetch(
            (const uint32_t *)out.offsets.data +
            ((uint64_t)frontier[lesser(member + 2 * ROWS_AHEAD, members.end - 1)] << out.offsets.wide));
        prefetch_row(out, frontier[lesser(member + ROWS_AHEAD, members.end - 1)]);
        for (Range row = pattern_positions_in_line(out, frontier[member]); row.begin < row.end;
             row.begin += WORD_BITS) {
            uint64_t marks = 0;
            for (uint64_t k = row.begin, bit = 1, end = lesser(row.end, k + WORD_BITS); k < end;
                 k++, bit *= 2)
                marks |= bit & -(uint64_t)(word_read(&levels[index_at(out.columns, k)]) == NO_VERTEX);
            for (; marks; marks &= marks - 1) {
                uint32_t to = (uint32_t)index_at(out.columns, row.begin + (uint64_t)__builtin_ctzll(marks));
                if (word_compare_swap(&levels[to], NO_VERTEX, s->level + 1) == NO_VERTEX)
                    edges += reach(s, &pending, to, frontier[member]);
            }
        }
    }
    pending_flush(&pending);
    s->next_edges += edges;
}

static void pull(void *search, Range vertices, int thread) {
    (void)thread;
    Search *s = search;
    Pattern in = s->in;
    uint32_t *levels = s->levels, level = s->level;
    uint64_t edges = 0;
    Pending pending;
    pending_start(&pending, &s->reached);
    for (uint64_t to = vertices.begin; to < vertices.end; to++) {
        if (word_read(&levels[to]) != NO_VERTEX)
            continue;
        Range row = pattern_positions_in_line(in, to);
        while (row.begin < row.end && word_read(&levels[index_at(in.columns, row.begin)]) != level)
            row.begin++;
        if (row.begin < row.end) {
            word_write(&levels[to], level + 1);
            edges += reach(s, &pending, (uint32_t)to, (uint32_t)index_at(in.columns, row.begin));
        }
    }
    pending_flush(&pending);
    s->next_edges += edges;
}

static void start(Search *s, const PathQuery *query) {
    Pending pending;
    pending_start(&pending, &s->reached);
    for (uint64_t k = 0; k < query->source_count; k++) {
        uint32_t source = (uint32_t)query->sources[k];
        s->levels[source] = 0;
        s->next_edges += reach(s, &pending, source, source);
    }
    pending_flush(&pending);
}

INLINE bool is_over(const Search *s, Range frontier, uint32_t level) {
    return frontier.begin == frontier.end || level >= s->depth ||
           (s->target != NOWHERE && s->levels[s->target] != NO_VERTEX);
}

// A deep graph has many small frontiers. One thread pushes them without atomics, until one has that many
// edges. It counts those in a loop of its own, which also fetches their rows.
INLINE void push_alone(Search *s, Pattern out, uint64_t most_edges) {
    uint32_t *levels = s->levels, *parents = s->parents, *reached = s->reached.vertices, level = s->level;
    Range frontier = s->frontier;
    uint64_t edges = s->next_edges, pushed = 0;
    do {
        uint64_t count = frontier.end;
        pushed += edges;
        level++;
        for (uint64_t member = frontier.begin; member < frontier.end; member++) {
            uint32_t from = reached[member];
            for (Range row = pattern_positions_in_line(out, from); row.begin < row.end; row.begin++) {
                uint32_t to = (uint32_t)index_at(out.columns, row.begin);
                if (levels[to] != NO_VERTEX)
                    continue;
                levels[to] = level;
                reached[count++] = to;
                if (parents)
                    parents[to] = from;
            }
        }
        frontier = (Range){frontier.end, count};
        edges = 0;
        for (uint64_t member = frontier.begin; member < frontier.end; member++) {
            edges += index_at(out.offsets, reached[member] + 1) - index_at(out.offsets, reached[member]);
            prefetch_row(out, reached[member]);
        }
    } while (edges < most_edges && !is_over(s, frontier, level));
    s->frontier = frontier;
    s->level = level;
    s->reached.count = frontier.end;
    s->next_edges = edges;
    s->edges_left -= pushed;
}

static void share_level(Search *s) {
    uint64_t vertices = s->out.column_count, members = s->frontier.end - s->frontier.begin;
    uint64_t edges = atomic_exchange(&s->next_edges, 0);
    if (pattern_is_sparse(s->in) && should_pull(edges, s->edges_left, tuning.pull_share, edges, vertices))
        threads_share(vertices, vertices + edges, pull, s);
    else
        threads_share(members, edges + 4 * members, push, s);
    s->edges_left -= edges;
    s->frontier = (Range){s->frontier.end, s->reached.count};
    s->level++;
}

// The usual 32-bit indices get a loop of their own.
static void search_on(Search *s) {
    uint64_t most_edges = lesser(2 * threads_budget().grain, s->out.column_count / 4 + 1);
    Pattern narrow = {.offsets.data = s->out.offsets.data, .columns.data = s->out.columns.data};
    s->frontier = (Range){0, s->reached.count};
    while (!is_over(s, s->frontier, s->level))
        if (s->next_edges >= most_edges)
            share_level(s);
        else if (s->out.offsets.wide || s->out.columns.wide)
            push_alone(s, s->out, most_edges);
        else
            push_alone(s, narrow, most_edges);
}

static Result run(Scope *scope, const Request *request) {
    Storage graph = traverse_graph(scope, request), in = traverse_in_edges(scope, request, &graph);
    Storage result = traverse_result(scope, request, BUILTIN(INT32), request->output.row_count);
    const PathQuery *query = &traverse_parameters(request)->query;
    uint64_t vertices = request->a.row_count;
    fill(scope, result.values, &(uint32_t){NO_VERTEX});
    Search s = {.out = host_pattern(scope, &graph),
                .in = host_pattern(scope, &in),
                .levels = host_write(scope, result.values),
                .target = query->target,
                .depth = traverse_cutoff(request, result.type),
                .edges_left = graph.entries,
                .reached.vertices = scope_array(scope, vertices, sizeof(uint32_t))};
    if (scope_failed(scope))
        return (Result){0};
    s.parents = result.row_count == 2 ? s.levels + vertices : NULL;
    start(&s, query);
    search_on(&s);
    return result_of(traverse_finish(scope, &result));
}

const Implementation search_cpu = {
    .name = "search_cpu",
    .description = "Breadth-first search that pushes or pulls each level, on one thread while it is thin",
    .operation = OPERATION_SEARCH,
    .format = "csr",
    .backend = BACKEND_CPU,
    .cost = search_cost,
    .run = run,
};
