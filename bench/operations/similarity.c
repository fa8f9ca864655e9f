// gn_similarity and gn_most_similar, by Jaccard's measure, against counting the common neighbours.
#include "catalog.h"
#include "edge_support.h"
#include "graph_job.h"

static const uint64_t MAX_STEPS = (uint64_t)1 << 34;

static double jaccard(const Csr *A, uint32_t u, uint32_t v, double common) {
    return common / (csr_row_length(A, u) + csr_row_length(A, v) - common);
}

// ---- The edges

static void score_edges(GraphCall *call) {
    CHECK(gn_similarity(&call->matrix, call->graph, NULL, NULL));
}

void bench_similarity(const Arena *arena) {
    if (!is_undirected(arena) ||
        !is_affordable(arena, support_steps(&arena->graph), MAX_STEPS, "steps of intersecting"))
        return;
    Csr A = simple_graph(&arena->graph);
    find_supports(&A);
    for (uint32_t u = 0; u < A.size; u++)
        for (uint32_t k = A.offsets[u]; k < A.offsets[u + 1]; k++)
            A.values[k] = (float)jaccard(&A, u, A.columns[k], A.values[k]);
    compare_on_graph(arena, (GraphJob){.run = score_edges, .starts_afresh = true, .matrix = &A});
    csr_free(&A);
}

// ---- The best candidate of every 64th vertex

enum { SPACING = 64 };

typedef struct {
    GrB_Index *vertices, count;
} SourceList;

typedef struct {
    uint32_t vertex;
    double score;
} Match;

static bool is_better(const Csr *A, Match x, Match y) {
    return x.score > y.score || (x.score == y.score && csr_is_lighter(A, x.vertex, y.vertex));
}

// The counts are 0 before and after, and so is the score if there is no candidate.
static Match best_match(const Csr *A, uint32_t u, uint32_t *common) {
    Match best = {0};
    for (uint32_t k = A->offsets[u]; k < A->offsets[u + 1]; k++)
        for (uint32_t j = A->offsets[A->columns[k]]; j < A->offsets[A->columns[k] + 1]; j++)
            common[A->columns[j]]++;
    common[u] = 0;
    for (uint32_t k = A->offsets[u]; k < A->offsets[u + 1]; k++)
        common[A->columns[k]] = 0;
    for (uint32_t k = A->offsets[u]; k < A->offsets[u + 1]; k++) {
        for (uint32_t j = A->offsets[A->columns[k]]; j < A->offsets[A->columns[k] + 1]; j++) {
            uint32_t v = A->columns[j];
            Match match = {v, jaccard(A, u, v, common[v])};
            best = common[v] > 0 && is_better(A, match, best) ? match : best;
            common[v] = 0;
        }
    }
    return best;
}

static Csr plain_matches(const Csr *A, SourceList sources) {
    Match *matches = allocate(sources.count, sizeof *matches);
#pragma omp parallel
    {
        uint32_t *common = allocate(A->size, sizeof *common);
#pragma omp for schedule(dynamic)
        for (GrB_Index k = 0; k < sources.count; k++)
            matches[k] = best_match(A, (uint32_t)sources.vertices[k], common);
        free(common);
    }
    Csr best = csr_new(A->size, (uint32_t)sources.count);
    for (GrB_Index k = 0, next = 0; k < sources.count; k++) {
        best.columns[next] = matches[k].vertex;
        best.values[next] = (float)matches[k].score;
        next += best.offsets[sources.vertices[k] + 1] = matches[k].score > 0;
    }
    csr_sum_row_lengths(&best);
    free(matches);
    return best;
}

static void find_matches(GraphCall *call) {
    const SourceList *sources = call->data;
    CHECK(gn_most_similar(&call->matrix, call->graph, 1, sources->vertices, sources->count, NULL));
}

void bench_most_similar(const Arena *arena) {
    uint64_t wedges = 0;
    for (uint32_t v = 0; v < arena->graph.size; v++)
        wedges += (uint64_t)csr_row_length(&arena->graph, v) * csr_row_length(&arena->graph, v);
    if (!is_undirected(arena) || !is_affordable(arena, wedges / SPACING, MAX_STEPS, "paths of two edges"))
        return;
    SourceList sources = {.count = (arena->graph.size + SPACING - 1) / SPACING};
    sources.vertices = allocate(sources.count, sizeof(GrB_Index));
    for (GrB_Index k = 0; k < sources.count; k++)
        sources.vertices[k] = k * SPACING;
    Csr A = simple_graph(&arena->graph), best = plain_matches(&A, sources);
    compare_on_graph(
        arena, (GraphJob){.run = find_matches, .data = &sources, .starts_afresh = true, .matrix = &best});
    csr_free(&best);
    csr_free(&A);
    free(sources.vertices);
}
