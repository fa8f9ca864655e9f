// Betweenness is the sum, over the sources, of their dependencies on a vertex or an edge (Brandes, Journal of
// Mathematical Sociology, 2001). With paths(v) the number of shortest paths from a source to v, an edge on
// those paths has
//
//     dependency(v, w) = paths(v) / paths(w) * (1 + dependency(w))
//
// and a vertex has the sum of that over the edges that leave it.
#include "graph/centrality/searches.h"

#include <float.h>

#include "api/struct_size.h"

static const gn_betweenness_options defaults = GN_BETWEENNESS_DEFAULTS;

// Edges of length 0 could form a cycle, and so endless shortest paths.
static const WeightRange positive_and_finite = {DBL_TRUE_MIN, DBL_MAX, "positive and finite"};

static GrB_Info open_with(Graph *g, CentralityParameters *wanted, GrB_Matrix A, const GrB_Index *sources,
                          GrB_Index count, const gn_betweenness_options *options) {
    double unit = 1;
    TRY(check_struct_size(options->struct_size, sizeof *options, "GN_BETWEENNESS_DEFAULTS"));
    if ((unsigned)options->scale > GN_SCALE_NORMALIZED)
        return FAIL(GrB_INVALID_VALUE, "%d is not a scale of betweenness", (int)options->scale);
    TRY(searches_open(g, wanted, A, sources, count));
    return options->weighted ? searches_use_lengths(g, wanted, &unit, positive_and_finite) : GrB_SUCCESS;
}

// Returns what scales the mean over the sources, where `ends` vertices can end a path that counts.
static double scale_of_mean(const Graph *g, gn_betweenness_scale scale, double ends) {
    if (scale == GN_SCALE_NORMALIZED)
        return 1 / fmax(ends - 1, 1);
    return matrix_is_declared_symmetric(g->A) ? ends / 2 : ends;
}

// Unless the ends count, a source adds nothing to its own score, so that is a mean over the other sources.
static GrB_Info scale_vertices(Graph *g, GrB_Vector score, const CentralityParameters *wanted,
                               gn_betweenness_scale scale) {
    GrB_Vector sources = NULL;
    TRY(wanted->counts_ends ? graph_full_vector(g, &sources, GrB_FP64, (double)wanted->source_count)
                            : count_other_sources(g, &sources, wanted));
    TRY(GrB_apply(sources, NULL, NULL, GrB_MAX_FP64, sources, 1.0, NULL));
    TRY(GrB_apply(sources, NULL, NULL, GrB_DIV_FP64,
                  scale_of_mean(g, scale, (double)g->n - !wanted->counts_ends), sources, NULL));
    return GrB_eWiseMult(score, NULL, NULL, GrB_TIMES_FP64, score, sources, NULL);
}

static GrB_Info of_vertices(Graph *g, GrB_Vector *result, GrB_Matrix A, const GrB_Index *sources,
                            GrB_Index count, const gn_betweenness_options *options) {
    CentralityParameters wanted = {0};
    GrB_Vector score = NULL;
    TRY(graph_expect(result));
    TRY(open_with(g, &wanted, A, sources, count, options));
    wanted.counts_ends = options->endpoints;
    TRY(graph_full_vector(g, &score, GrB_FP64, 0));
    if (g->edges > 0 && wanted.source_count > 0)
        TRY(submit_dependency(score, A, &wanted));
    if (options->scale != GN_SCALE_NONE)
        TRY(scale_vertices(g, score, &wanted, options->scale));
    return graph_hand_over(g, result, score);
}

static GrB_Info of_edges(Graph *g, GrB_Matrix *result, GrB_Matrix A, const GrB_Index *sources,
                         GrB_Index count, const gn_betweenness_options *options) {
    CentralityParameters wanted = {.of_edges = true};
    GrB_Matrix score = NULL;
    TRY(graph_expect_matrix(result));
    TRY(open_with(g, &wanted, A, sources, count, options));
    TRY(graph_matrix(g, &score, GrB_FP64, g->n));
    if (g->edges > 0 && wanted.source_count > 0)
        TRY(submit_dependency(score, A, &wanted));
    else
        TRY(GrB_assign(score, A, NULL, 0, GrB_ALL, g->n, GrB_ALL, g->n, GrB_DESC_S));
    if (matrix_is_declared_symmetric(A))
        TRY(GrB_eWiseAdd(score, NULL, NULL, GrB_PLUS_FP64, score, score, GrB_DESC_T1));
    if (options->scale != GN_SCALE_NONE) {
        double factor = scale_of_mean(g, options->scale, (double)g->n) / fmax((double)wanted.source_count, 1);
        TRY(GrB_apply(score, NULL, NULL, GrB_TIMES_FP64, score, factor, NULL));
    }
    return graph_hand_over_matrix(g, result, score);
}

GrB_Info gn_betweenness(GrB_Vector *centrality, GrB_Matrix A, const GrB_Index *sources,
                        GrB_Index source_count) {
    Graph graph = {0};
    return graph_close(&graph, __func__,
                       of_vertices(&graph, centrality, A, sources, source_count, &defaults));
}

GrB_Info gn_vertex_betweenness(GrB_Vector *centrality, GrB_Matrix A, const GrB_Index *sources,
                               GrB_Index source_count, const gn_betweenness_options *options) {
    Graph graph = {0};
    return graph_close(
        &graph, __func__,
        of_vertices(&graph, centrality, A, sources, source_count, options ? options : &defaults));
}

GrB_Info gn_edge_betweenness(GrB_Matrix *centrality, GrB_Matrix A, const GrB_Index *sources,
                             GrB_Index source_count, const gn_betweenness_options *options) {
    Graph graph = {0};
    return graph_close(&graph, __func__,
                       of_edges(&graph, centrality, A, sources, source_count, options ? options : &defaults));
}
