// This is direction-optimizing breadth-first search on the host, with the push and pull that search.cl
// describes. Each vertex is appended to one list when it is first reached, so every frontier is a contiguous
// segment of that list.
#include "algo/traverse/traverse.h"

#include "algo/primitives/primitives.h"
#include "algo/primitives/watched.h"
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
    prefetch_element(graph.columns.data, index_at(graph.offsets, vertex), graph.columns.wide);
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
        prefetch_element(out.offsets.data,
                         frontier[lesser(member + 2 * (uint64_t)ROWS_AHEAD, members.end - 1)],
                         out.offsets.wide);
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

// These are the arrays of a Search, in registers.
typedef struct {
    Pattern out;
    uint32_t *levels, *parents, *reached;
} Arrays;

// Appends the vertices that a row reaches, and returns the list's new length. A branch on each would often be
// mispredicted, but along a path it lets the next level start early.
INLINE uint64_t push_row(Arrays a, uint32_t from, uint32_t level, uint64_t count, bool branches) {
    for (Range row = pattern_positions_in_line(a.out, from); row.begin < row.end; row.begin++) {
        uint32_t to = (uint32_t)index_at(a.out.columns, row.begin), before = a.levels[to];
        uint32_t is_new = before == NO_VERTEX;
        if (branches && !is_new)
            continue;
        a.levels[to] = before < level ? before : level;
        // A parent is all ones until it is set.
        if (a.parents)
            a.parents[to] &= from | (is_new - 1);
        a.reached[count] = to;
        count += is_new;
    }
    return count;
}

INLINE void prefetch_beyond(Arrays a, uint32_t vertex) {
    prefetch_element(a.out.offsets.data, vertex + ELEMENTS_AHEAD, a.out.offsets.wide);
    prefetch_element(a.out.columns.data, index_at(a.out.offsets, vertex) + 2 * (uint64_t)ELEMENTS_AHEAD,
                     a.out.columns.wide);
    prefetch_element(a.levels, vertex + ELEMENTS_AHEAD, false);
    if (a.parents)
        prefetch_element(a.parents, vertex + ELEMENTS_AHEAD, false);
}

// Earlier frontiers are never read again, so the list keeps to memory that is in the cache.
INLINE Range rewound(uint32_t *list, Range frontier) {
    enum { CACHED_VERTICES = 1 << 14 };
    if (frontier.begin < CACHED_VERTICES)
        return frontier;
    memmove(list, list + frontier.begin, (frontier.end - frontier.begin) * sizeof *list);
    return (Range){0, frontier.end - frontier.begin};
}

// A deep graph has many small frontiers. One thread pushes them without atomics, until one has that many
// edges. It counts those in a loop of its own, which also fetches their rows.
INLINE void push_alone(Search *s, Arrays a, uint64_t most_edges) {
    enum { PATH_WIDTH = 2 };
    uint32_t level = s->level;
    Range frontier = s->frontier;
    uint64_t edges = s->next_edges, pushed = 0;
    do {
        uint64_t count = frontier.end;
        pushed += edges;
        level++;
        if (frontier.end - frontier.begin <= PATH_WIDTH)
            for (uint64_t member = frontier.begin; member < frontier.end; member++)
                count = push_row(a, a.reached[member], level, count, true);
        else
            for (uint64_t member = frontier.begin; member < frontier.end; member++) {
                prefetch_beyond(a, a.reached[member]);
                count = push_row(a, a.reached[member], level, count, false);
            }
        frontier = rewound(a.reached, (Range){frontier.end, count});
        edges = 0;
        for (uint64_t member = frontier.begin; member < frontier.end; member++) {
            Range row = pattern_positions_in_line(a.out, a.reached[member]);
            edges += row.end - row.begin;
            prefetch_row(a.out, a.reached[member]);
        }
    } while (edges < most_edges && !is_over(s, frontier, level));
    s->frontier = frontier;
    s->level = level;
    s->reached.count = frontier.end;
    s->next_edges = edges;
    s->edges_left -= pushed;
}

// The usual 32-bit indices get loops of their own. Inlined, they would run short of registers.
__attribute__((noinline)) static void push_small_frontiers(Search *s, uint64_t most_edges) {
    Pattern narrow = {.offsets.data = s->out.offsets.data, .columns.data = s->out.columns.data};
    if (s->out.offsets.wide || s->out.columns.wide)
        push_alone(s, (Arrays){s->out, s->levels, s->parents, s->reached.vertices}, most_edges);
    else if (s->parents)
        push_alone(s, (Arrays){narrow, s->levels, s->parents, s->reached.vertices}, most_edges);
    else
        push_alone(s, (Arrays){narrow, s->levels, NULL, s->reached.vertices}, most_edges);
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

static void search_on(Scope *scope, Search *s) {
    uint64_t most_edges = lesser(2 * threads_budget().grain, s->out.column_count / 4 + 1);
    s->frontier = (Range){0, s->reached.count};
    while (!is_over(s, s->frontier, s->level) && scope_goes_on(scope, s->reached.count, 0))
        if (s->next_edges >= most_edges)
            share_level(s);
        else
            push_small_frontiers(s, most_edges);
}

static Result run(Scope *scope, const Request *request) {
    Storage graph = traverse_graph(scope, request), in = traverse_in_edges(scope, request, &graph);
    Storage result = traverse_result(scope, request, BUILTIN(INT32), 1);
    const PathQuery *query = &traverse_parameters(request)->query;
    uint64_t vertices = request->a.row_count;
    fill(scope, result.values, &(uint32_t){NO_VERTEX});
    Buffer *parents =
        traverse_parameters(request)->parents ? scope_buffer(scope, vertices, sizeof(uint32_t)) : NULL;
    if (parents)
        fill(scope, parents, &(uint32_t){NO_VERTEX});
    Search s = {.out = host_pattern(scope, &graph),
                .in = host_pattern(scope, &in),
                .levels = host_write(scope, result.values),
                .parents = host_write(scope, parents),
                .target = query->target,
                .depth = traverse_cutoff(request, result.type),
                .edges_left = graph.entries,
                .reached.vertices = scope_array(scope, vertices + 1, sizeof(uint32_t))};
    if (scope_failed(scope))
        return (Result){0};
    start(&s, query);
    search_on(scope, &s);
    result = traverse_finish(scope, &result);
    traverse_give_parents(scope, request, parents, &result);
    return result_of(result);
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
