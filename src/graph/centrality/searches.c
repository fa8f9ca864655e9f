// These functions check what closeness and betweenness have in common.
#include "graph/centrality/searches.h"

#include "graph/vertices.h"

GrB_Info searches_open(Graph *g, CentralityParameters *wanted, GrB_Matrix A, const GrB_Index *sources,
                       GrB_Index count) {
    TRY(graph_open(g, A));
    TRY(graph_check_size(g));
    TRY(graph_check_sources(g, sources, count));
    wanted->sources = sources == GrB_ALL ? NULL : sources;
    wanted->source_count = sources == GrB_ALL ? g->n : count;
    return GrB_SUCCESS;
}

GrB_Info searches_use_lengths(Graph *g, CentralityParameters *wanted, double *unit, WeightRange range) {
    WeightSurvey lengths = {0};
    TRY(graph_check_weights(g, &lengths, range));
    if (lengths.greatest * (double)g->n * (double)wanted->source_count == INFINITY)
        return FAIL(GrB_INVALID_VALUE, "with a weight of %g, the sums of distances could overflow",
                    lengths.greatest);
    wanted->by_length = lengths.least < lengths.greatest;
    wanted->mean_length = fmin(lengths.sum / (double)g->edges, lengths.greatest);
    *unit = wanted->by_length || g->edges == 0 ? 1 : lengths.greatest;
    return GrB_SUCCESS;
}

GrB_Info count_other_sources(Graph *g, GrB_Vector *others, const CentralityParameters *wanted) {
    GrB_Index count = wanted->source_count;
    TRY(graph_full_vector(g, others, GrB_FP64, (double)count - (!wanted->sources && count > 0)));
    if (!wanted->sources || count == 0)
        return GrB_SUCCESS;
    GrB_Vector listings = NULL;
    double *ones = NULL;
    TRY(graph_vector(g, &listings, GrB_FP64));
    TRY(graph_array(g, &ones, count, sizeof *ones));
    for (GrB_Index k = 0; k < count; k++)
        ones[k] = 1;
    TRY(GrB_Vector_build(listings, wanted->sources, ones, count, GrB_PLUS_FP64));
    return GrB_assign(*others, NULL, GrB_MINUS_FP64, listings, GrB_ALL, g->n, NULL);
}
