// This scores pairs on the host. A thread marks the neighbours of u in a bitmap, and looks up those of each v
// that is paired with u. Of two pairs that mirror each other, the one that looks up fewer scores both.
#include "algo/similarity/similarity.h"

#include "algo/primitives/primitives.h"
#include "base/prefetch.h"
#include "base/threads.h"

typedef struct {
    Pattern graph, pairs;
    Scoring scoring;
    bool is_symmetric;
    double *scores;
    uint64_t *marks, words; // Each thread has a bit for each vertex, in `words` words.
} PairScoring;

static void toggle_marks(uint64_t *marks, Indices columns, Range row) {
    for (uint64_t k = row.begin; k < row.end; k++)
        marks[index_at(columns, k) / 64] ^= 1ULL << index_at(columns, k) % 64;
}

INLINE uint64_t is_marked(const uint64_t *marks, uint64_t vertex) {
    return marks[vertex / 64] >> vertex % 64 & 1;
}

INLINE uint64_t common_by_marks(const PairScoring *p, const uint64_t *marks, Range row) {
    Indices columns = p->graph.columns;
    const uint64_t *shares = p->scoring.shares;
    uint64_t common = 0;
    for (uint64_t k = row.begin; !shares && k < row.end; k++)
        common += is_marked(marks, index_at(columns, k));
    // An unmarked neighbour reads the first share, which is in the cache, so that the loop needs no branch.
    for (uint64_t k = row.begin; shares && k < row.end; k++) {
        uint64_t w = index_at(columns, k), keep = 0 - is_marked(marks, w);
        common += shares[w & keep] & keep;
    }
    return common;
}

static uint64_t common_by_search(const PairScoring *p, Range short_row, Range long_row) {
    Indices columns = p->graph.columns;
    uint64_t common = 0;
    for (uint64_t k = short_row.begin; k < short_row.end; k++) {
        uint64_t w = index_at(columns, k);
        long_row.begin = gallop(columns, long_row.begin, long_row.end, w);
        if (long_row.begin < long_row.end && index_at(columns, long_row.begin) == w)
            common += share_of(p->scoring, w);
    }
    return common;
}

// The offsets of a row are fetched first, and its columns once those have come.
INLINE void prefetch_rows(const PairScoring *p, uint64_t position, uint64_t end) {
    enum { OFFSETS_AHEAD = 16, COLUMNS_AHEAD = 8, PER_CACHE_LINE = 16 };
    if (position + OFFSETS_AHEAD >= end)
        return;
    index_prefetch(p->graph.offsets, index_at(p->pairs.columns, position + OFFSETS_AHEAD));
    uint64_t first = index_at(p->graph.offsets, index_at(p->pairs.columns, position + COLUMNS_AHEAD));
    index_prefetch(p->graph.columns, first);
    index_prefetch(p->graph.columns, first + PER_CACHE_LINE);
}

INLINE void score_row(const PairScoring *p, const uint64_t *marks, uint64_t u, uint64_t end) {
    Range u_row = pattern_positions_in_line(p->graph, u), pairs = pattern_positions_in_line(p->pairs, u);
    uint64_t u_degree = u_row.end - u_row.begin;
    for (uint64_t k = pairs.begin; k < pairs.end; k++) {
        prefetch_rows(p, k, end);
        uint64_t v = index_at(p->pairs.columns, k);
        Range v_row = pattern_positions_in_line(p->graph, v);
        uint64_t v_degree = v_row.end - v_row.begin;
        if (p->is_symmetric && (v_degree > u_degree || (v_degree == u_degree && v > u)))
            continue;
        uint64_t common = is_worth_galloping(u_row, v_row) ? common_by_search(p, u_row, v_row)
                                                           : common_by_marks(p, marks, v_row);
        p->scores[k] = score_of(p->scoring, common, u_degree, v_degree);
        if (p->is_symmetric)
            p->scores[pattern_rank(p->pairs, pattern_positions_in_line(p->pairs, v), u)] = p->scores[k];
    }
}

static void score_rows(void *shared, Range rows, int thread) {
    const PairScoring p = *(const PairScoring *)shared;
    uint64_t *marks = p.marks + (uint64_t)thread * p.words, end = index_at(p.pairs.offsets, rows.end);
    for (uint64_t u = rows.begin; u < rows.end; u++) {
        if (degree_in(p.pairs, u) == 0)
            continue;
        toggle_marks(marks, p.graph.columns, pattern_positions_in_line(p.graph, u));
        score_row(&p, marks, u, end);
        toggle_marks(marks, p.graph.columns, pattern_positions_in_line(p.graph, u));
    }
}

static Result run(Scope *scope, const Request *request) {
    ScoredGraph graph = scored_graph(scope, request);
    Storage pairs = pairs_to_score(scope, request);
    uint64_t vertices = request->a.row_count, work = vertices + 16 * pairs.entries;
    uint64_t words = padded_for_thread(divide_up(vertices, 64), sizeof(uint64_t));
    Buffer *marks = zeroed_buffer(scope, (uint64_t)threads_for(work) * words, sizeof(uint64_t));
    PairScoring p = {.graph = host_pattern(scope, &graph.neighbours),
                     .pairs = host_pattern(scope, &pairs),
                     .scoring = scoring_on_host(scope, &graph),
                     .is_symmetric = pairs_are_symmetric(request),
                     .scores = host_write(scope, pairs.values),
                     .marks = host_write(scope, marks),
                     .words = words};
    share_watched(scope, similarity_parameters(request)->report, vertices, work, score_rows, &p);
    return result_of(pairs);
}

const Implementation score_pairs_cpu = {
    .name = "score_pairs_cpu",
    .description = "Scores pairs of vertices, with the neighbours of one marked in a bitmap",
    .operation = OPERATION_SCORE_PAIRS,
    .format = "csr",
    .backend = BACKEND_CPU,
    .cost = score_pairs_cost,
    .run = run,
};
