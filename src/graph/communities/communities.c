// This prepares a graph for Leiden's or Louvain's method, which algo/communities/leiden.c describes. They add
// weights as 32-bit integers, so that their result does not depend on the order of the sums.
#include "graph/communities/search.h"

#include <float.h>
#include <math.h>

#include "api/struct_size.h"

// The rounded weights sum to less than this, even if each has been rounded up.
#define WEIGHT_BUDGET 0x1p31

// Returns a power of two, so that whole weights stay exact for as long as their sum fits.
static double scale_for(const Graph *g, const WeightSurvey *weights) {
    double room = 0.99 * (WEIGHT_BUDGET - (double)g->edges);
    double sum_bits =
        isfinite(weights->sum) ? log2(weights->sum) : log2(weights->greatest) + log2((double)g->edges);
    return exp2(fmin(floor(log2(room) - sum_bits), DBL_MAX_EXP - 1));
}

// W = max(1, round(scale * A)), without the edges that weigh nothing.
static GrB_Info round_weights(Graph *g, GrB_Matrix *W) {
    WeightSurvey weights = {0};
    TRY(graph_check_weights(g, &weights, strengths));
    if (g->edges == 0 || (weights.least == weights.greatest && weights.least > 0))
        return search_unit_weights(g, W);
    TRY(graph_matrix(g, W, GrB_UINT32, g->n));
    size_t kept = g->owned_count;
    GrB_Matrix real = NULL;
    TRY(graph_matrix(g, &real, GrB_FP64, g->n));
    if (weights.least == 0)
        TRY(GrB_select(real, NULL, NULL, GrB_VALUEGT_FP64, g->A, 0.0, NULL));
    TRY(GrB_apply(real, NULL, NULL, GrB_TIMES_FP64, weights.least == 0 ? real : g->A, scale_for(g, &weights),
                  NULL));
    TRY(GrB_apply(real, NULL, NULL, GrB_PLUS_FP64, real, 0.5, NULL));
    TRY(GrB_apply(*W, NULL, NULL, GrB_MAX_FP64, real, 1.0, NULL));
    graph_release(g, kept);
    return GrB_SUCCESS;
}

static GrB_Info check_options(const gn_community_options *options) {
    TRY(check_struct_size(options->struct_size, sizeof *options, "GN_COMMUNITY_DEFAULTS"));
    if (options->method != GN_LEIDEN && options->method != GN_LOUVAIN)
        return FAIL(GrB_INVALID_VALUE, "the method %d is neither GN_LEIDEN nor GN_LOUVAIN",
                    (int)options->method);
    return check_resolution(options->resolution);
}

static GrB_Info find_communities(Graph *g, GrB_Vector *result, GrB_Matrix A,
                                 const gn_community_options *options) {
    TRY(graph_expect(result));
    TRY(check_options(options));
    TRY(graph_open(g, A));
    TRY(graph_check_size(g));
    if (g->edges > INT32_MAX)
        return FAIL(GrB_INVALID_VALUE, "%" PRIu64 " entries are more than the limit of %d", g->edges,
                    INT32_MAX);
    GrB_Matrix W = NULL;
    GrB_Vector label = NULL;
    VertexVolumes volumes = {0};
    uint32_t volume = 0;
    TRY(options->weighted ? round_weights(g, &W) : search_unit_weights(g, &W));
    TRY(find_volumes(g, &volumes, W, GrB_UINT32));
    TRY(GrB_reduce(&volume, NULL, GrB_PLUS_MONOID_UINT32, volumes.out, NULL));
    TRY(search_both_ways(g, W));
    CommunitySearch search = {.method = options->method == GN_LEIDEN ? SEARCH_BY_LEIDEN : SEARCH_BY_LOUVAIN,
                              .seed = options->seed,
                              .most_iterations = volume > 0 ? options->iterations : 0,
                              .resolution = options->resolution,
                              .volume = volume,
                              .iterations = &(uint64_t){0}};
    TRY(search_communities(g, &label, W, volumes.out, volumes.in, search));
    return graph_hand_over(g, result, label);
}

GrB_Info gn_communities(GrB_Vector *community, GrB_Matrix A, const gn_community_options *options) {
    static const gn_community_options defaults = GN_COMMUNITY_DEFAULTS;
    Graph graph = {0};
    return graph_close(&graph, __func__,
                       find_communities(&graph, community, A, options ? options : &defaults));
}
