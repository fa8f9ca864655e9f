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
    VertexList reached;
    const uint32_t *frontier;
    _Atomic uint64_t next_edges;
} Search;

// Records a vertex that has just been reached, and returns its number of edges.
static uint64_t reach(const Search *s, Pending *pending, uint32_t vertex, uint32_t parent) {
    if (s->parents)
        s->parents[vertex] = parent;
    pending_add(pending, vertex);
    Range row = pattern_positions_in_line(s->out, vertex);
    return row.end - row.begin;
}

static void push(void *search, Range members, int thread) {
    (void)thread;
    Search *s = search;
    Pattern out = s->out;
    uint32_t *levels = s->levels;
    uint64_t edges = 0;
    Pending pending;
    pending_start(&pending, &s->reached);
    for (uint64_t member = members.begin; member < members.end; member++) {
        uint32_t from = s->frontier[member];
        Range row = pattern_positions_in_line(out, from);
        for (uint64_t k = row.begin; k < row.end; k++) {
            uint32_t to = (uint32_t)index_at(out.columns, k);
            if (word_read(&levels[to]) == NO_VERTEX &&
                word_compare_swap(&levels[to], NO_VERTEX, s->level + 1) == NO_VERTEX)
                edges += reach(s, &pending, to, from);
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

static void search_from(Search *s, uint32_t source, uint64_t vertices, uint64_t edges_left) {
    Pending pending;
    pending_start(&pending, &s->reached);
    s->levels[source] = 0;
    s->next_edges = reach(s, &pending, source, source);
    pending_flush(&pending);
    for (uint64_t begin = 0, end = 1; begin < end; begin = end, end = s->reached.count, s->level++) {
        uint64_t edges = atomic_exchange(&s->next_edges, 0);
        s->frontier = s->reached.vertices + begin;
        if (pattern_is_sparse(s->in) && should_pull(edges, edges_left, tuning.pull_share, edges, vertices))
            threads_share(vertices, vertices + edges, pull, s);
        else
            threads_share(end - begin, edges + 4 * (end - begin), push, s);
        edges_left -= edges;
    }
}

static Result run(Scope *scope, const Request *request) {
    Storage graph = traverse_graph(scope, request), in = traverse_in_edges(scope, request, &graph);
    Storage result = traverse_result(scope, request, BUILTIN(INT32), request->output.row_count);
    uint64_t vertices = request->a.row_count;
    fill(scope, result.values, &(uint32_t){NO_VERTEX});
    Search s = {.out = host_pattern(scope, &graph),
                .in = host_pattern(scope, &in),
                .levels = host_write(scope, result.values),
                .reached.vertices = scope_array(scope, vertices, sizeof(uint32_t))};
    if (scope_failed(scope))
        return (Result){0};
    s.parents = result.row_count == 2 ? s.levels + vertices : NULL;
    search_from(&s, (uint32_t)traverse_parameters(request)->source, vertices, graph.entries);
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
