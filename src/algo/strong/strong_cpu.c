// This finds strong components on the host by Tarjan's depth-first search (SIAM J. Comput., 1972), which
// takes one thread a single pass on any graph. A shallow graph usually has one giant component, which all
// threads find first: it is the vertices that a hub reaches, and that reach the hub.
#include "algo/strong/strong.h"

#include "algo/peel/peel.h"
#include "algo/peel/peeling.h"
#include "algo/primitives/primitives.h"
#include "algo/traverse/edges.h"
#include "algo/traverse/traverse.h"
#include "base/threads.h"

// A vertex's *state* is 0 until it is visited, then its place on the stack of open vertices counted from 1,
// and at last its label with this bit. So a settled vertex never lowers a minimum of places.
#define SETTLED 0x80000000u

// ---- The giant component

typedef struct {
    Pattern graph;
    const uint32_t *reached; // These are the stamps of the search from the hub.
    _Atomic uint8_t *returns;
    _Atomic uint64_t found, edges_read;
} Giant;

static uint32_t find_hub(Pattern graph) {
    uint64_t hub = 0, most = 0;
    for (uint64_t vertex = 0; vertex < graph.line_count; vertex++) {
        Range row = pattern_positions_in_line(graph, vertex);
        hub = row.end - row.begin > most ? vertex : hub;
        most = greater(most, row.end - row.begin);
    }
    return (uint32_t)hub;
}

static const uint32_t *reached_from(Scope *scope, const Storage *graph, uint32_t hub) {
    enum { THIN_ROUNDS = 32 };
    PeelJob job = {*graph, scope_buffer(scope, graph->row_count, sizeof(uint32_t)), .patience = THIN_ROUNDS};
    fill(scope, job.counts, &(uint32_t){1});
    uint32_t *counts = host_write(scope, job.counts);
    if (counts)
        counts[hub] = 0;
    return host_read(scope, peel(scope, &job));
}

// A vertex returns to the hub if one of its edges leads to a vertex that does. This needs no transpose.
static void sweep(void *giant, Range vertices, int thread) {
    (void)thread;
    Giant *g = giant;
    Pattern graph = g->graph;
    _Atomic uint8_t *returns = g->returns;
    uint64_t found = 0, edges_read = 0;
    for (uint64_t vertex = vertices.begin; vertex < vertices.end; vertex++) {
        if (g->reached[vertex] == STANDING || atomic_load_explicit(&returns[vertex], memory_order_relaxed))
            continue;
        Range row = pattern_positions_in_line(graph, vertex);
        uint64_t k = row.begin;
        while (k < row.end &&
               !atomic_load_explicit(&returns[index_at(graph.columns, k)], memory_order_relaxed))
            k++;
        edges_read += k - row.begin;
        found += k < row.end;
        atomic_store_explicit(&returns[vertex], k < row.end, memory_order_relaxed);
    }
    g->found += found;
    g->edges_read += edges_read;
}

// It settles nothing if the graph turns out to be deep.
static void settle_giant(Scope *scope, const Storage *graph, Pattern pattern, uint32_t *states) {
    enum { MOST_PASSES = 4 };
    uint64_t vertices = graph->row_count, size = vertices + graph->entries;
    uint32_t hub = find_hub(pattern), least = 0;
    Giant g = {.graph = pattern,
               .reached = reached_from(scope, graph, hub),
               .returns = host_write(scope, zeroed_buffer(scope, vertices, 1))};
    if (!g.reached || scope_failed(scope))
        return;
    g.returns[hub] = true;
    for (uint64_t sweeps = 1; sweeps == 1 || g.found > 0; sweeps++) {
        if (sweeps * vertices + g.edges_read > MOST_PASSES * size)
            return;
        g.found = 0;
        threads_share(vertices, size, sweep, &g);
    }
    while (!g.returns[least])
        least++;
    PARALLEL_FOR(vertex, vertices, threads_for(vertices), schedule(static),
                 states[vertex] = g.returns[vertex] ? least | SETTLED : 0);
}

// ---- Depth-first search

// The search has left this vertex by an edge, and has so many more to follow. `low` is the least place that
// it is known to reach.
typedef struct {
    uint32_t vertex, edges_left, low;
} Frame;

typedef struct {
    Pattern graph;
    uint32_t *states, *open;
    Frame *frames;
} Search;

// The vertices from that place on make a component.
INLINE void settle(const Search *s, uint32_t place, uint32_t open_count) {
    uint32_t least = s->open[place - 1];
    for (uint32_t k = place; k < open_count; k++)
        least = (uint32_t)lesser(least, s->open[k]);
    for (uint32_t k = place - 1; k < open_count; k++)
        s->states[s->open[k]] = least | SETTLED;
}

INLINE void search_from(const Search *s, uint32_t vertex) {
    uint32_t open_count = 0, depth = 0, low = 0;
    Range row = {0};
    for (bool descends = true;;) {
        if (descends) {
            s->open[open_count++] = vertex;
            low = s->states[vertex] = open_count;
            row = pattern_positions_in_line(s->graph, vertex);
        }
        for (; row.begin < row.end && s->states[index_at(s->graph.columns, row.begin)] != 0; row.begin++)
            low = (uint32_t)lesser(low, s->states[index_at(s->graph.columns, row.begin)]);
        descends = row.begin < row.end;
        if (descends) {
            s->frames[depth++] = (Frame){vertex, (uint32_t)(row.end - row.begin - 1), low};
            vertex = (uint32_t)index_at(s->graph.columns, row.begin);
            continue;
        }
        if (low == s->states[vertex]) {
            settle(s, low, open_count);
            open_count = low - 1;
        }
        if (depth == 0)
            return;
        Frame parent = s->frames[--depth];
        vertex = parent.vertex;
        low = (uint32_t)lesser(low, parent.low);
        row.end = index_at(s->graph.offsets, vertex + 1);
        row.begin = row.end - parent.edges_left;
    }
}

static Result run(Scope *scope, const Request *request) {
    enum { SHALLOW_DEGREE = 4 };
    Storage graph = traverse_graph(scope, request);
    uint64_t vertices = request->a.row_count;
    Buffer *labels = zeroed_buffer(scope, vertices, sizeof(uint32_t));
    const Search s = {host_pattern(scope, &graph), host_write(scope, labels),
                      scope_array(scope, vertices, sizeof(uint32_t)),
                      scope_array(scope, vertices, sizeof(Frame))};
    if (!scope_failed(scope) && graph.entries >= SHALLOW_DEGREE * vertices)
        settle_giant(scope, &graph, s.graph, s.states);
    if (scope_failed(scope))
        return (Result){0};
    for (uint32_t vertex = 0; vertex < vertices; vertex++)
        if (s.states[vertex] == 0)
            search_from(&s, vertex);
    PARALLEL_FOR(vertex, vertices, threads_for(vertices), schedule(static), s.states[vertex] &= ~SETTLED);
    return result_of(vertex_values(BUILTIN(INT32), labels));
}

static Cost cost(const Request *request) {
    double edges = (double)request->a.entries, vertices = (double)request->a.row_count;
    return (Cost){.bytes = 8 * edges + 48 * vertices, .gathers = edges + 8 * vertices, .launches = 16};
}

const Implementation strong_cpu = {
    .name = "strong_cpu",
    .description = "Tarjan's search, after all threads have found the giant component",
    .operation = OPERATION_STRONG,
    .format = "csr",
    .backend = BACKEND_CPU,
    .cost = cost,
    .run = run,
};

const OperationEntry operation_strong = {
    .name = "strong",
    .plan = plan_as_given,
    .only_moves = true,
    .parameters_size = PARAMETERS_SIZE(StrongParameters),
};
