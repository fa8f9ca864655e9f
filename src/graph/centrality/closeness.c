// Closeness measures how near the other vertices are to a vertex. Of the `others` among the sources, let
// `reach` have a path to it, and let `farness` be the sum of their distances. Then
//
//     closeness = reach / farness * reach / others      (Wasserman and Faust, 1994)
//     harmonic = the sum of 1 / distance                (Boldi and Vigna, 2014)
//
// The first is made of means, so a sample of the sources estimates it for every vertex (Eppstein and Wang,
// 2001).
#include "graph/centrality/searches.h"

#include "api/struct_size.h"

// Sets v = v / divisors, and to 0 where the divisor is 0.
static GrB_Info divide_or_zero(const Graph *g, GrB_Vector v, GrB_Vector divisors) {
    TRY(GrB_eWiseMult(v, NULL, NULL, GrB_DIV_FP64, v, divisors, NULL));
    return GrB_assign(v, divisors, NULL, 0, GrB_ALL, g->n, GrB_DESC_C);
}

static GrB_Info sum_distances(Graph *g, GrB_Vector *farness, GrB_Vector *reach, CentralityParameters *wanted,
                              bool is_outward) {
    TRY(graph_full_vector(g, farness, GrB_FP64, 0));
    TRY(graph_full_vector(g, reach, GrB_FP64, 0));
    if (g->edges == 0 || wanted->source_count == 0)
        return GrB_SUCCESS;
    GrB_Matrix edges = g->A, sums = NULL;
    if (is_outward)
        TRY(graph_reversed(g, &edges));
    TRY(graph_matrix(g, &sums, GrB_FP64, 2));
    TRY(submit_farness(sums, edges, wanted));
    TRY(GrB_Col_extract(*farness, NULL, NULL, sums, GrB_ALL, g->n, 0, GrB_DESC_T0));
    return GrB_Col_extract(*reach, NULL, NULL, sums, GrB_ALL, g->n, 1, GrB_DESC_T0);
}

static GrB_Info closeness(Graph *g, GrB_Vector *result, GrB_Matrix A, const GrB_Index *sources,
                          GrB_Index count, const gn_closeness_options *options) {
    CentralityParameters wanted = {0};
    GrB_Vector sum = NULL, reach = NULL, others = NULL, score = NULL;
    double unit = 1;
    TRY(graph_expect(result));
    TRY(check_struct_size(options->struct_size, sizeof *options, "GN_CLOSENESS_DEFAULTS"));
    TRY(searches_open(g, &wanted, A, sources, count));
    if (options->weighted)
        TRY(searches_use_lengths(g, &wanted, &unit, strengths));
    wanted.is_harmonic = options->harmonic;
    TRY(sum_distances(g, &sum, &reach, &wanted, options->outward));
    TRY(count_other_sources(g, &others, &wanted));
    TRY(graph_vector(g, &score, GrB_FP64));
    // If all lengths are 0, so are all distances, and those count for nothing.
    TRY(GrB_apply(score, NULL, NULL, GrB_TIMES_FP64, options->harmonic ? sum : reach, unit > 0 ? 1 / unit : 0,
                  NULL));
    if (!options->harmonic)
        TRY(divide_or_zero(g, score, sum));
    if (options->harmonic && options->is_sample) {
        TRY(GrB_apply(score, NULL, NULL, GrB_TIMES_FP64, score, (double)g->n - 1, NULL));
        TRY(divide_or_zero(g, score, others));
    } else if (!options->harmonic && !options->within_reach) {
        TRY(divide_or_zero(g, reach, others));
        TRY(GrB_eWiseMult(score, NULL, NULL, GrB_TIMES_FP64, score, reach, NULL));
    }
    return graph_hand_over(g, result, score);
}

GrB_Info gn_closeness(GrB_Vector *centrality, GrB_Matrix A, const GrB_Index *sources, GrB_Index source_count,
                      const gn_closeness_options *options) {
    static const gn_closeness_options defaults = GN_CLOSENESS_DEFAULTS;
    Graph graph = {0};
    return graph_close(
        &graph, __func__,
        closeness(&graph, centrality, A, sources, source_count, options ? options : &defaults));
}
