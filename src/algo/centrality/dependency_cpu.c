// This is Brandes's algorithm on the host. A search first lists its *arcs*, which are the edges on shortest
// paths, in order of the distance of their tails. A pass along that list then counts the paths, and a pass
// back sums the dependencies:
//
//     paths(to) += paths(from)
//     dependency(from) += paths(from) / paths(to) * (1 + dependency(to))
//
// Neither pass looks at any other edge, and neither branches.
#include "algo/centrality/dijkstra.h"
#include "algo/centrality/paths.h"
#include "algo/centrality/workers.h"
#include "core/task/host.h"

typedef struct {
    uint32_t from, to;
} Arc;

typedef struct {
    PathCount paths;
    double dependency;
} Tally;

static const uint32_t unreached = UINT32_MAX;

// A list is written without a branch, and so one place past its end.
typedef struct {
    const CentralityParameters *wanted;
    Pattern out, in;   // Without the transpose, no level pulls.
    Dijkstra dijkstra; // It serves a search by length, and `levels` serves any other.
    uint32_t *levels, *order;
    Tally *tallies;
    Arc *arcs;
    uint64_t *positions; // They place the arcs in the graph, if the edges are to be scored.
    uint64_t reached, arc_count;
} Search;

static void clear(void *state) {
    const Search *s = state;
    memset(s->tallies, 0, s->out.line_count * sizeof(Tally));
    if (s->wanted->by_length)
        dijkstra_clear(&s->dijkstra);
    else
        memset(s->levels, UINT8_MAX, s->out.line_count * sizeof(uint32_t));
}

// ---- Listing the arcs

INLINE void list_arc_if(Search *s, bool is_arc, uint32_t from, uint32_t to, uint64_t position) {
    s->arcs[s->arc_count] = (Arc){from, to};
    if (s->positions)
        s->positions[s->arc_count] = position;
    s->arc_count += is_arc;
}

INLINE void push(Search *s, Range frontier, uint32_t level) {
    uint64_t first_arc = s->arc_count;
    for (uint64_t member = frontier.begin; member < frontier.end; member++) {
        uint32_t from = s->order[member];
        Range row = pattern_positions_in_line(s->out, from);
        for (uint64_t k = row.begin; k < row.end; k++) {
            uint32_t to = (uint32_t)index_at(s->out.columns, k);
            list_arc_if(s, s->levels[to] == unreached, from, to, k);
        }
    }
    for (uint64_t k = first_arc; k < s->arc_count; k++) {
        uint32_t to = s->order[s->reached] = s->arcs[k].to;
        s->reached += s->levels[to] == unreached;
        s->levels[to] = level + 1;
    }
}

INLINE void pull(Search *s, uint32_t level) {
    for (uint32_t to = 0; to < s->in.line_count; to++) {
        if (s->levels[to] != unreached)
            continue;
        uint64_t first_arc = s->arc_count;
        Range row = pattern_positions_in_line(s->in, to);
        for (uint64_t k = row.begin; k < row.end; k++) {
            uint32_t from = (uint32_t)index_at(s->in.columns, k);
            list_arc_if(s, s->levels[from] == level, from, to, k);
        }
        if (s->arc_count > first_arc) {
            s->levels[to] = level + 1;
            s->order[s->reached++] = to;
        }
    }
}

INLINE uint64_t edges_of(const Search *s, Range members) {
    uint64_t edges = 0;
    for (uint64_t member = members.begin; member < members.end; member++) {
        Range row = pattern_positions_in_line(s->out, s->order[member]);
        edges += row.end - row.begin;
    }
    return edges;
}

// A level needs all its arcs, so a pull pays only once it has fewer edges to read than a push.
INLINE void list_by_levels(Search *s, uint32_t source) {
    uint64_t vertices = s->out.line_count, edges_left = index_at(s->out.offsets, vertices);
    s->levels[source] = 0;
    s->order[s->reached++] = source;
    Range frontier = {0, 1};
    for (uint32_t level = 0; frontier.begin < frontier.end; level++) {
        uint64_t edges = edges_of(s, frontier);
        edges_left -= edges;
        if (pattern_is_sparse(s->in) && edges_left + vertices < 2 * edges)
            pull(s, level);
        else
            push(s, frontier, level);
        frontier = (Range){frontier.end, s->reached};
    }
}

// The arcs are those of the offers that were never beaten.
INLINE void list_by_lengths(Search *s, uint32_t source) {
    const Dijkstra *d = &s->dijkstra;
    s->reached = dijkstra_search(d, source);
    for (uint64_t member = 0, offer = 0; member < s->reached; member++)
        for (uint32_t from = s->order[member]; offer < d->offer_ends[member]; offer++) {
            uint64_t k = d->offers[offer];
            uint32_t to = (uint32_t)index_at(s->out.columns, k);
            list_arc_if(s, extend_path(d->distances[from], d->lengths[k]) == d->distances[to], from, to, k);
        }
}

// ---- Passing along them

INLINE void sweep(const Search *s, uint32_t source, double *sums) {
    s->tallies[source].paths.mantissa = 1;
    for (uint64_t k = 0; k < s->arc_count; k++) {
        const PathCount *paths = &s->tallies[s->arcs[k].from].paths;
        path_count_add(&s->tallies[s->arcs[k].to].paths, paths->mantissa, paths->scale);
    }
    for (uint64_t k = s->arc_count; k-- > 0;) {
        Tally *from = &s->tallies[s->arcs[k].from];
        const Tally *to = &s->tallies[s->arcs[k].to];
        double dependency = edge_dependency(&from->paths, &to->paths, to->dependency);
        from->dependency += dependency;
        if (s->positions)
            sums[s->positions[k]] += dependency;
    }
}

INLINE void sum_and_clear(const Search *s, uint32_t vertex, bool is_source, double *sums) {
    if (!s->positions)
        sums[vertex] += vertex_dependency(s->tallies[vertex].dependency, is_source, s->wanted->counts_ends);
    s->tallies[vertex] = (Tally){0};
    if (s->wanted->by_length)
        s->dijkstra.distances[vertex] = INFINITY;
    else
        s->levels[vertex] = unreached;
}

static void search(void *state, const uint32_t *sources, uint64_t count, double *sums) {
    (void)count;
    Search s = *(Search *)state;
    if (s.wanted->by_length)
        list_by_lengths(&s, sources[0]);
    else
        list_by_levels(&s, sources[0]);
    sweep(&s, sources[0], sums);
    // Where a search has reached much of the graph, it is faster to pass over all vertices in order.
    enum { DENSE_SHARE = 4 };
    bool is_dense = s.reached * DENSE_SHARE > s.out.line_count;
    for (uint32_t k = 0; k < (is_dense ? s.out.line_count : s.reached); k++) {
        uint32_t vertex = is_dense ? k : s.order[k];
        if (s.tallies[vertex].paths.mantissa > 0)
            sum_and_clear(&s, vertex, vertex == sources[0], sums);
    }
}

static Search search_new(Scope *scope, const Searches *all) {
    uint64_t vertices = all->vertices, arcs = all->out.entries + 1;
    Search s = {.wanted = all->wanted,
                .out = host_pattern(scope, &all->out),
                .in = host_pattern(scope, &all->in),
                .tallies = worker_array(scope, vertices, sizeof(Tally)),
                .arcs = worker_array(scope, arcs, sizeof(Arc)),
                .positions = all->wanted->of_edges ? worker_array(scope, arcs, sizeof(uint64_t)) : NULL};
    if (all->wanted->by_length) {
        s.dijkstra = dijkstra_new(scope, all);
        s.dijkstra.offers = worker_array(scope, arcs, sizeof(uint64_t));
        s.dijkstra.offer_ends = worker_array(scope, vertices, sizeof(uint64_t));
        s.order = s.dijkstra.order;
    } else {
        s.levels = worker_array(scope, vertices, sizeof(uint32_t));
        s.order = worker_array(scope, vertices + 1, sizeof(uint32_t));
    }
    return s;
}

static Result run(Scope *scope, const Request *request) {
    const CentralityParameters *wanted = centrality_parameters(request);
    Searches s = searches_prepare(scope, request, !wanted->by_length && !wanted->of_edges);
    // At most half the edges of an undirected graph are arcs, and seldom more of a directed one.
    uint64_t arc_bytes = s.out.entries / 2 * (sizeof(Arc) + (wanted->of_edges ? sizeof(uint64_t) : 0));
    Workers workers;
    workers_hire(scope, &workers, &s, arc_bytes + s.vertices * (sizeof(Tally) + DIJKSTRA_BYTES_PER_VERTEX));
    Search *states = scope_array(scope, (uint64_t)workers.count, sizeof *states);
    for (int worker = 0; worker < workers.count && !scope_failed(scope); worker++)
        states[worker] = search_new(scope, &s);
    return workers_run(scope, &workers, &s, (WorkerJob){states, sizeof *states, clear, search});
}

const Implementation dependency_cpu = {
    .name = "dependency_cpu",
    .description =
        "Brandes's algorithm with a thread for each source, over a list of the edges on shortest paths",
    .operation = OPERATION_DEPENDENCY,
    .format = "csr",
    .backend = BACKEND_CPU,
    .cost = searches_cost_on_host,
    .run = run,
};
