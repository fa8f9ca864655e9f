// This sums distances on the host. Without lengths, up to 64 breadth-first searches share each pass as the
// bits of a word (Then and others, VLDB 2014). A level is  arriving<!seen> = frontier or.first A,  and it
// pulls along the in-edges once the frontier has a large share of the edges. With lengths, each source has a
// search of its own.
#include "algo/centrality/dijkstra.h"
#include "algo/centrality/paths.h"
#include "algo/centrality/workers.h"
#include "base/simd.h"
#include "core/task/host.h"

enum { WORD_BITS = 64, FEW_SEARCHES = 4, BYTES_PER_VERTEX = 36 };

// ---- By the number of edges

typedef struct {
    Pattern out, in;
    bool is_harmonic;
    uint64_t *seen, *arriving; // Each vertex has a bit for each search.
    uint32_t *frontier, *next; // A level reads the vertices of one list, and writes those of the other.
    uint64_t *frontier_bits;
    uint32_t *reached;
    uint64_t width; // The next pass takes up to this many searches.
} BitSearch;

typedef struct {
    uint64_t size, edges;
    uint64_t searches; // These searches have a vertex in the frontier.
} Frontier;

static void clear_bits(void *state) {
    BitSearch *s = state;
    memset(s->seen, 0, s->out.line_count * sizeof(uint64_t));
    memset(s->arriving, 0, s->out.line_count * sizeof(uint64_t));
}

// A push and a pull both fill `next` and `arriving`, and return the length of that list.
INLINE uint64_t push(const BitSearch *s, Frontier frontier) {
    uint64_t size = 0;
    for (uint64_t member = 0; member < frontier.size; member++) {
        Range row = pattern_positions_in_line(s->out, s->frontier[member]);
        uint64_t bits = s->frontier_bits[member];
        for (uint64_t k = row.begin; k < row.end; k++) {
            uint32_t to = (uint32_t)index_at(s->out.columns, k);
            uint64_t fresh = bits & ~s->seen[to], earlier = s->arriving[to];
            s->arriving[to] = earlier | fresh;
            s->next[size] = to;
            size += (uint64_t)(fresh != 0) & (uint64_t)(earlier == 0);
        }
    }
    return size;
}

// A search that has seen a vertex's neighbour, and not the vertex, has that neighbour in its frontier.
INLINE uint64_t pull(const BitSearch *s, Frontier frontier) {
    uint64_t size = 0;
    for (uint32_t to = 0; to < s->in.line_count; to++) {
        uint64_t lacking = frontier.searches & ~s->seen[to], left = lacking;
        Range row = pattern_positions_in_line(s->in, to);
        for (uint64_t k = row.begin; left && k < row.end; k++)
            left &= ~s->seen[index_at(s->in.columns, k)];
        s->arriving[to] = lacking & ~left;
        s->next[size] = to;
        size += left != lacking;
    }
    return size;
}

// Makes a frontier of the arrivals, each of which adds that term to its vertex's sum.
INLINE Frontier settle(BitSearch *s, uint64_t size, uint64_t *reached, double term, double *sums) {
    Frontier frontier = {.size = size};
    uint32_t *vertices = s->next;
    s->next = s->frontier;
    s->frontier = vertices;
    for (uint64_t member = 0; member < size; member++) {
        uint32_t vertex = vertices[member];
        uint64_t bits = s->frontier_bits[member] = s->arriving[vertex];
        Range row = pattern_positions_in_line(s->out, vertex);
        s->reached[*reached] = vertex;
        *reached += s->seen[vertex] == 0;
        s->seen[vertex] |= bits;
        s->arriving[vertex] = 0;
        sums[vertex] += term * __builtin_popcountll(bits);
        frontier.edges += row.end - row.begin;
        frontier.searches |= bits;
    }
    return frontier;
}

// Returns how many searches shared a visit to a vertex, on average.
INLINE double pass(BitSearch s, const uint32_t *sources, uint64_t count, double *sums) {
    enum { PULL_SHARE = 8 };
    uint64_t vertices = s.out.line_count, all = index_at(s.out.offsets, vertices) + vertices;
    uint64_t size = 0, reached = 0, visits = 0, arrivals = 0;
    double *reach = sums + vertices;
    for (uint64_t k = 0; k < count; k++) {
        s.next[size] = sources[k];
        size += s.arriving[sources[k]] == 0;
        s.arriving[sources[k]] |= UINT64_C(1) << k;
        reach[sources[k]]--;
    }
    for (uint64_t level = 0; size > 0; level++) {
        visits += size;
        Frontier frontier = settle(&s, size, &reached, farness_term((double)level, s.is_harmonic), sums);
        size = frontier.edges * PULL_SHARE > all ? pull(&s, frontier) : push(&s, frontier);
    }
    for (uint64_t k = 0; k < reached; k++) {
        int searches = __builtin_popcountll(s.seen[s.reached[k]]);
        reach[s.reached[k]] += searches;
        arrivals += (uint64_t)searches;
        s.seen[s.reached[k]] = 0;
    }
    return (double)arrivals / (double)visits;
}

// Searches from far apart in a deep graph share next to nothing, and many at once only overflow the caches.
INLINE void search_bits(BitSearch *s, const uint32_t *sources, uint64_t count, double *sums) {
    for (uint64_t first = 0, width = 0; first < count; first += width) {
        width = lesser(s->width, count - first);
        s->width = pass(*s, sources + first, width, sums) > 1.1 ? WORD_BITS : FEW_SEARCHES;
    }
}

// The wide level counts bits in one instruction.
SIMD_DEFINE(search_bits, (void *state, const uint32_t *sources, uint64_t count, double *sums),
            search_bits(state, sources, count, sums))

static Result run_bits(Scope *scope, const Searches *s) {
    static void (*const searches[SIMD_LEVELS])(void *, const uint32_t *, uint64_t, double *) =
        SIMD_TABLE(search_bits);
    Workers workers;
    workers_hire(scope, &workers, s, BYTES_PER_VERTEX * s->vertices);
    workers.batch = lesser(WORD_BITS, divide_up(greater(s->source_count, 1), (uint64_t)workers.count));
    BitSearch *states = scope_array(scope, (uint64_t)workers.count, sizeof *states);
    // The lists are written without a branch, and so one place past their end.
    for (int worker = 0; worker < workers.count && !scope_failed(scope); worker++)
        states[worker] = (BitSearch){.out = host_pattern(scope, &s->out),
                                     .in = host_pattern(scope, &s->in),
                                     .is_harmonic = s->wanted->is_harmonic,
                                     .width = searches_may_be_deep(&s->out) ? FEW_SEARCHES : WORD_BITS,
                                     .seen = worker_array(scope, s->vertices, sizeof(uint64_t)),
                                     .arriving = worker_array(scope, s->vertices, sizeof(uint64_t)),
                                     .frontier = worker_array(scope, s->vertices + 1, sizeof(uint32_t)),
                                     .next = worker_array(scope, s->vertices + 1, sizeof(uint32_t)),
                                     .frontier_bits = worker_array(scope, s->vertices, sizeof(uint64_t)),
                                     .reached = worker_array(scope, s->vertices + 1, sizeof(uint32_t))};
    return workers_run(scope, &workers, s,
                       (WorkerJob){states, sizeof *states, clear_bits, searches[simd_level()]});
}

// ---- By length

typedef struct {
    Dijkstra dijkstra;
    bool is_harmonic;
} LengthSearch;

static void clear_lengths(void *state) {
    dijkstra_clear(&((LengthSearch *)state)->dijkstra);
}

static void search_lengths(void *state, const uint32_t *sources, uint64_t count, double *sums) {
    (void)count;
    const LengthSearch *s = state;
    const Dijkstra *d = &s->dijkstra;
    double *reach = sums + d->graph.line_count;
    uint64_t reached = dijkstra_search(d, sources[0]);
    for (uint64_t k = 0; k < reached; k++) {
        uint32_t vertex = d->order[k];
        sums[vertex] += farness_term(d->distances[vertex], s->is_harmonic);
        reach[vertex] += k > 0;
        d->distances[vertex] = INFINITY;
    }
}

static Result run_lengths(Scope *scope, const Searches *s) {
    Workers workers;
    workers_hire(scope, &workers, s, DIJKSTRA_BYTES_PER_VERTEX * s->vertices);
    LengthSearch *states = scope_array(scope, (uint64_t)workers.count, sizeof *states);
    for (int worker = 0; worker < workers.count && !scope_failed(scope); worker++)
        states[worker] = (LengthSearch){dijkstra_new(scope, s), s->wanted->is_harmonic};
    return workers_run(scope, &workers, s,
                       (WorkerJob){states, sizeof *states, clear_lengths, search_lengths});
}

static Result run(Scope *scope, const Request *request) {
    bool by_length = centrality_parameters(request)->by_length;
    Searches s = searches_prepare(scope, request, !by_length);
    return by_length ? run_lengths(scope, &s) : run_bits(scope, &s);
}

const Implementation farness_cpu = {
    .name = "farness_cpu",
    .description = "Distances from many sources, by 64 searches in a word or by Dijkstra's method",
    .operation = OPERATION_FARNESS,
    .format = "csr",
    .backend = BACKEND_CPU,
    .cost = searches_cost_on_host,
    .run = run,
};
