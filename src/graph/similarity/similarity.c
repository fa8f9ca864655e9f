// Two vertices are alike if they have the same neighbours. Where row u of N lists those of u, the common ones
// are counted by  C = N plus.pair N',  and with the degrees d the scores are:
//
//     Jaccard  C(u,v) / (d(u) + d(v) - C(u,v))       overlap      C(u,v) / min(d(u), d(v))
//     cosine   C(u,v) / sqrt(d(u) d(v))              Adamic-Adar  N diag(1 / log d) N'
//
// The whole product may be far larger than the graph, so algo/similarity computes only the cells that are
// asked for, or keeps only the best of each row.
#include "api/operations/similarity_operations.h"
#include "api/struct_size.h"
#include "graph/vertices.h"

// N may be the graph's own matrix.
static GrB_Info towards_neighbours(Graph *g, GrB_Matrix *N, gn_neighbours neighbours) {
    *N = g->A;
    if (neighbours == GN_NEIGHBOURS_OUT || matrix_is_declared_symmetric(g->A))
        return GrB_SUCCESS;
    if (neighbours == GN_NEIGHBOURS_ALL)
        return graph_undirected(g, N);
    TRY(graph_pattern(g, N, g->A));
    return GrB_transpose(*N, NULL, NULL, *N, NULL);
}

static GrB_Info open_neighbours(Graph *g, GrB_Matrix *N, GrB_Matrix A, const gn_similarity_options *options) {
    TRY(check_struct_size(options->struct_size, sizeof *options, "GN_SIMILARITY_DEFAULTS"));
    if ((unsigned)options->measure > GN_ADAMIC_ADAR)
        return FAIL(GrB_INVALID_VALUE, "the measure %d is unknown", (int)options->measure);
    TRY(check_neighbours(options->neighbours));
    TRY(graph_open(g, A));
    TRY(graph_check_size(g));
    TRY(report_progress(0, 0));
    GrB_Matrix edges = NULL;
    TRY(towards_neighbours(g, &edges, options->neighbours));
    return graph_without_loops(g, N, edges);
}

static GrB_Info check_pairs(const Graph *g, GrB_Matrix pairs) {
    GrB_Index rows = 0, columns = 0;
    TRY(GrB_Matrix_nrows(&rows, pairs));
    TRY(GrB_Matrix_ncols(&columns, pairs));
    if (rows == g->n && columns == g->n)
        return GrB_SUCCESS;
    return FAIL(GrB_DIMENSION_MISMATCH, "the pairs are %" PRIu64 " x %" PRIu64 ", for %" PRIu64 " vertices",
                rows, columns, g->n);
}

static GrB_Info similarity(Graph *g, GrB_Matrix *result, GrB_Matrix A, GrB_Matrix pairs,
                           const gn_similarity_options *options) {
    GrB_Matrix N = NULL, P = NULL, S = NULL;
    GrB_Index count = 0, edges = 0;
    TRY(graph_expect_matrix(result));
    TRY(open_neighbours(g, &N, A, options));
    if (pairs) {
        TRY(check_pairs(g, pairs));
        TRY(graph_pattern(g, &P, pairs));
    } else if (options->neighbours == GN_NEIGHBOURS_OUT || matrix_is_declared_symmetric(A)) {
        P = N;
    } else {
        TRY(graph_without_loops(g, &P, A));
    }
    TRY(graph_matrix(g, &S, GrB_FP64, g->n));
    TRY(GrB_Matrix_nvals(&count, P));
    TRY(GrB_Matrix_nvals(&edges, N));
    if (count > 0 && edges > 0)
        TRY(submit_score_pairs(S, N, P, options->measure));
    else
        TRY(GrB_apply(S, NULL, NULL, GrB_SECOND_FP64, P, 0.0, NULL));
    if (matrix_is_declared_symmetric(P))
        matrix_mark_symmetric(S);
    return graph_hand_over_matrix(g, result, S);
}

static GrB_Info most_similar(Graph *g, GrB_Matrix *result, GrB_Matrix A, uint64_t k, const GrB_Index *sources,
                             GrB_Index source_count, const gn_similarity_options *options) {
    GrB_Matrix N = NULL, S = NULL;
    GrB_Vector chosen = NULL;
    GrB_Index edges = 0;
    TRY(graph_expect_matrix(result));
    TRY(open_neighbours(g, &N, A, options));
    TRY(graph_vertex_set(g, &chosen, sources, source_count));
    TRY(graph_matrix(g, &S, GrB_FP64, g->n));
    TRY(GrB_Matrix_nvals(&edges, N));
    if (edges > 0 && k > 0 && (sources == GrB_ALL || source_count > 0))
        TRY(submit_candidates(S, N, chosen, options->measure, k < g->n ? k : g->n));
    return graph_hand_over_matrix(g, result, S);
}

static const gn_similarity_options defaults = GN_SIMILARITY_DEFAULTS;

GrB_Info gn_similarity(GrB_Matrix *score, GrB_Matrix A, GrB_Matrix pairs,
                       const gn_similarity_options *options) {
    Graph graph = {0};
    return graph_close(&graph, __func__, similarity(&graph, score, A, pairs, options ? options : &defaults));
}

GrB_Info gn_most_similar(GrB_Matrix *score, GrB_Matrix A, uint64_t k, const GrB_Index *sources,
                         GrB_Index source_count, const gn_similarity_options *options) {
    Graph graph = {0};
    return graph_close(
        &graph, __func__,
        most_similar(&graph, score, A, k, sources, source_count, options ? options : &defaults));
}
