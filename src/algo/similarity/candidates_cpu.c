// This finds each vertex's best candidates on the host, by the method of candidates.h. A thread sums the
// shares in an array over all ranks, and keeps the best so far in a heap.
#include "algo/similarity/similarity.h"

#include "algo/primitives/filter.h"
#include "algo/primitives/primitives.h"
#include "base/prefetch.h"
#include "base/threads.h"

// ---- The best candidates so far

typedef struct {
    Candidate candidate;
    uint64_t common;
} Kept;

// Every child precedes its parent, so the root is the one to beat. The heap fills from its leaves, which
// needs few comparisons, and its vacant places have no score.
typedef struct {
    Kept *places;
    uint64_t size, vacant;
} Heap;

INLINE void heap_add(Heap *best, Kept kept) {
    Kept *heap = best->places;
    best->vacant -= best->vacant > 0;
    uint64_t parent = best->vacant, size = best->size;
    for (uint64_t child = 2 * parent + 1; child < size; parent = child, child = 2 * child + 1) {
        child += child + 1 < size && candidate_precedes(heap[child].candidate, heap[child + 1].candidate);
        if (!candidate_precedes(kept.candidate, heap[child].candidate))
            break;
        heap[parent] = heap[child];
    }
    heap[parent] = kept;
}

// A score never rises with the degree, nor as the sum falls. So most vertices lose without being scored.
INLINE void offer(Heap *best, const Neighbourhoods *n, uint32_t u, uint32_t rank, uint64_t common) {
    const Kept *root = best->places;
    if (common <= root->common && rank > root->candidate.rank)
        return;
    Candidate candidate = candidate_of(n, u, rank, common);
    if (candidate_precedes(candidate, root->candidate) && is_stranger(n, u, rank))
        heap_add(best, (Kept){candidate, common});
}

// ---- One attempt

typedef struct {
    Indices sums;   // by rank. They are 0 between attempts, and wide if there are shares
    uint32_t *seen; // the ranks whose sums are not 0
    Kept *heap;
} Workspace;

// Returns the number of ranks seen. Only u itself holds a neighbour whose share is 0.
INLINE uint64_t sum_heads(Indices sums, uint32_t *seen, const Neighbourhoods *n, Attempt attempt) {
    Range row = pattern_positions_in_line(n->neighbours, attempt.vertex);
    for (uint64_t k = row.begin; k < row.end; k++)
        index_prefetch(n->holders.columns, index_at(n->holders.offsets, index_at(n->neighbours.columns, k)));
    uint64_t count = 0;
    for (uint64_t k = row.begin; k < row.end; k++) {
        uint64_t w = index_at(n->neighbours.columns, k), share = share_of(n->scoring, w);
        for (Range head = head_of(n, w, attempt.cut); share > 0 && head.begin < head.end; head.begin++) {
            uint64_t rank = index_at(n->holders.columns, head.begin), sum = index_at(sums, rank);
            seen[count] = (uint32_t)rank;
            count += sum == 0;
            index_set(sums, rank, sum + share);
        }
    }
    return count;
}

static bool try_attempt(Workspace space, uint64_t room, const Neighbourhoods *n, Attempt attempt) {
    for (uint64_t k = 0; k < room; k++)
        space.heap[k] = (Kept){{NO_SCORE, 0}, 0};
    Heap best = {space.heap, room, room};
    uint64_t count = sum_heads(space.sums, space.seen, n, attempt);
    for (uint64_t k = 0; k < count; k++) {
        uint32_t rank = space.seen[k];
        uint64_t common = index_at(space.sums, rank) + common_in_tails(n, attempt, rank);
        index_set(space.sums, rank, 0);
        offer(&best, n, attempt.vertex, rank, common);
    }
    return attempt_succeeds(n, attempt, space.heap->candidate);
}

// ---- All vertices

typedef struct {
    Neighbourhoods n;
    const uint8_t *is_chosen;
    uint64_t wanted;
    Indices rooms;
    Workspace *spaces; // for each thread
    Pattern result;
    double *scores;
    uint8_t *flags;
} Search;

static void measure_rooms(void *shared, Range vertices, int thread) {
    (void)thread;
    const Search *s = shared;
    for (uint64_t u = vertices.begin; u < vertices.end; u++)
        index_set(s->rooms, u,
                  !s->is_chosen || s->is_chosen[u] ? room_for_candidates(&s->n, u, s->wanted) : 0);
}

static void find_best(Workspace space, uint64_t room, const Neighbourhoods *n, uint32_t u) {
    for (uint64_t budget = FIRST_BUDGET;; budget *= BUDGET_GROWTH) {
        Attempt attempt = attempt_within(n, u, budget);
        if (attempt.seen > 0 && try_attempt(space, room, n, attempt))
            return;
    }
}

static void search_rows(void *shared, Range vertices, int thread) {
    const Search s = *(const Search *)shared;
    Workspace space = s.spaces[thread];
    for (uint64_t u = vertices.begin; u < vertices.end; u++) {
        uint64_t first = index_at(s.result.offsets, u), room = degree_in(s.result, u);
        if (room > 0)
            find_best(space, room, &s.n, (uint32_t)u);
        for (uint64_t k = 0; k < room; k++) {
            Kept kept = space.heap[k];
            index_set(s.result.columns, first + k, index_at(s.n.by_rank, kept.candidate.rank));
            s.scores[first + k] = kept.candidate.score;
            s.flags[first + k] = kept.common > 0;
        }
    }
}

static Workspace *workspaces(Scope *scope, int threads, const Search *s) {
    uint64_t vertices = s->n.neighbours.line_count;
    size_t sum_size = s->n.scoring.shares ? sizeof(uint64_t) : sizeof(uint32_t);
    Workspace *spaces = scope_array(scope, (uint64_t)threads, sizeof *spaces);
    for (int thread = 0; spaces && thread < threads; thread++)
        spaces[thread] =
            (Workspace){host_write_indices(scope, zeroed_buffer(scope, vertices, sum_size)),
                        scope_array(scope, vertices + 1, sizeof(uint32_t)),
                        scope_array(scope, padded_for_thread(s->wanted, sizeof(Kept)), sizeof(Kept))};
    return spaces;
}

static Result run(Scope *scope, const Request *request) {
    const SimilarityParameters *parameters = similarity_parameters(request);
    ScoredGraph graph = scored_graph(scope, request);
    Ranking ranking = candidates_ranking(scope, request, &graph);
    uint64_t vertices = request->a.row_count, work = vertices + 64 * request->a.entries;
    Buffer *rooms = scope_buffer(scope, vertices, sizeof(uint32_t)), *flags = NULL;
    Search s = {.n = {host_pattern(scope, &graph.neighbours), host_pattern(scope, &ranking.holders),
                      host_read_indices(scope, ranking.by_rank),
                      host_read_indices(scope, ranking.degree_by_rank), scoring_on_host(scope, &graph)},
                .is_chosen = host_read(scope, ranking.is_chosen),
                .wanted = parameters->wanted,
                .rooms = host_write_indices(scope, rooms)};
    if (scope_failed(scope))
        return (Result){0};
    threads_share(vertices, 4 * vertices, measure_rooms, &s);
    Storage result = candidates_allocate(scope, request, rooms, &flags);
    if (storage_is_empty(&result))
        return result_of(result);
    s.spaces = workspaces(scope, threads_for(work), &s);
    s.result = (Pattern){.offsets = host_read_indices(scope, result.offsets),
                         .columns = host_write_indices(scope, result.columns)};
    s.scores = host_write(scope, result.values);
    s.flags = host_write(scope, flags);
    share_watched(scope, vertices, work, search_rows, &s);
    return result_of(entries_flagged(scope, &result, flags));
}

const Implementation candidates_cpu = {
    .name = "candidates_cpu",
    .description = "Keeps each vertex's most similar strangers, from sums in an array over all vertices",
    .operation = OPERATION_CANDIDATES,
    .format = "csr",
    .backend = BACKEND_CPU,
    .cost = candidates_cost,
    .run = run,
};
