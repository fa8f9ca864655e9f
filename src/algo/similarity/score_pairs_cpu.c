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

// ---- Common neighbours

INLINE void set_marks(uint64_t *marks, Indices columns, Range row) {
    for (uint64_t k = row.begin; k < row.end; k++)
        marks[index_at(columns, k) / 64] |= 1ULL << index_at(columns, k) % 64;
}

INLINE void clear_marks(uint64_t *marks, Indices columns, Range row) {
    for (uint64_t k = row.begin; k < row.end; k++)
        marks[index_at(columns, k) / 64] = 0;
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

// ---- Blocks of pairs

enum { BLOCK_PAIRS = 256, PAIRS_AHEAD = 8 };

// These are pairs that do not leave their score to their mirror.
typedef struct {
    size_t count;
    uint64_t positions[BLOCK_PAIRS];
    uint32_t rows[BLOCK_PAIRS];
} PairBlock;

// Degrees decide, and then the vertices themselves.
INLINE uint64_t precedence(Pattern graph, uint64_t vertex) {
    return degree_in(graph, vertex) << 32 | vertex;
}

// Lists the pairs at these positions, the first of which is in that row or a later one. Nothing branches on a
// degree or on the end of a row, since neither can be foreseen.
INLINE void list_pairs(PairBlock *block, const PairScoring *p, uint64_t *row, Range positions) {
    uint32_t starts[BLOCK_PAIRS] = {0};
    uint64_t u = *row, count = 0;
    for (; index_at(p->pairs.offsets, *row + 1) < positions.end; ++*row)
        starts[index_at(p->pairs.offsets, *row + 1) - positions.begin]++;
    for (uint64_t k = positions.begin; k < positions.end; k++) {
        u += starts[k - positions.begin];
        block->positions[count] = k;
        block->rows[count] = (uint32_t)u;
        count += !p->is_symmetric ||
                 precedence(p->graph, index_at(p->pairs.columns, k)) <= precedence(p->graph, u);
    }
    block->count = count;
}

INLINE void prefetch_row(Pattern graph, uint64_t vertex) {
    Range row = pattern_positions_in_line(graph, vertex);
    index_prefetch(graph.columns, row.begin);
    index_prefetch(graph.columns, (row.begin + row.end) / 2);
    index_prefetch(graph.columns, row.end);
}

// The scores start as 0, which most of them stay in a sparse graph.
INLINE void score_pair(const PairScoring *p, const uint64_t *marks, uint64_t u, uint64_t position) {
    uint64_t v = index_at(p->pairs.columns, position);
    Range u_row = pattern_positions_in_line(p->graph, u), v_row = pattern_positions_in_line(p->graph, v);
    uint64_t common = is_worth_galloping(u_row, v_row) ? common_by_search(p, u_row, v_row)
                                                       : common_by_marks(p, marks, v_row);
    if (common == 0)
        return;
    double score = score_of(p->scoring, common, u_row.end - u_row.begin, v_row.end - v_row.begin);
    p->scores[position] = score;
    if (p->is_symmetric)
        p->scores[bisect(p->pairs.columns, pattern_positions_in_line(p->pairs, v), u)] = score;
}

static void score_rows(void *shared, Range rows, int thread) {
    const PairScoring p = *(const PairScoring *)shared;
    uint64_t *marks = p.marks + (uint64_t)thread * p.words, end = index_at(p.pairs.offsets, rows.end);
    uint64_t row = rows.begin, marked = NOWHERE;
    Range marked_row = {0, 0};
    PairBlock block = {0};
    for (uint64_t first = index_at(p.pairs.offsets, row); first < end; first += BLOCK_PAIRS) {
        list_pairs(&block, &p, &row, (Range){first, lesser(first + BLOCK_PAIRS, end)});
        for (size_t k = 0; k < block.count; k++) {
            prefetch_row(p.graph, index_at(p.pairs.columns,
                                           block.positions[lesser(k + PAIRS_AHEAD, block.count - 1)]));
            if (block.rows[k] != marked) {
                clear_marks(marks, p.graph.columns, marked_row);
                marked = block.rows[k];
                marked_row = pattern_positions_in_line(p.graph, marked);
                set_marks(marks, p.graph.columns, marked_row);
            }
            score_pair(&p, marks, marked, block.positions[k]);
        }
    }
    clear_marks(marks, p.graph.columns, marked_row);
}

static Result run(Scope *scope, const Request *request) {
    ScoredGraph graph = scored_graph(scope, request);
    Storage pairs = pairs_to_score(scope, request);
    fill(scope, pairs.values, &(double){0});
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
    share_watched(scope, vertices, work, score_rows, &p);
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
