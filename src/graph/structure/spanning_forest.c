// A spanning forest joins each weak component by a tree. algo/spanning picks the edges of the lightest or the
// heaviest, each in one direction, and the forest is those together with their transposes.
#include "graph/structure/structure.h"

// An undirected graph offers each edge only once.
static GrB_Info choose_edges(Graph *g, GrB_Matrix chosen, bool is_greatest) {
    GrB_Matrix candidates = g->A;
    GrB_Index count = 0;
    if (matrix_is_declared_symmetric(g->A)) {
        TRY(GrB_select(chosen, NULL, NULL, GrB_TRIU, g->A, 1, NULL));
        candidates = chosen;
    }
    TRY(GrB_Matrix_nvals(&count, candidates));
    if (count > GRAPH_ENTRY_LIMIT)
        return FAIL(GrB_INVALID_VALUE, "%" PRIu64 " edges are more than the limit of %" PRIu64, count,
                    GRAPH_ENTRY_LIMIT);
    TRY(report_progress(0, 0));
    return count > 0 && g->n > 1 ? submit_spanning_forest(chosen, candidates, is_greatest) : GrB_SUCCESS;
}

static GrB_Info spanning_forest(Graph *g, GrB_Matrix *result, GrB_Matrix A, bool is_greatest) {
    GrB_Matrix forest = NULL, chosen = NULL;
    WeightSurvey weights = {0};
    Renumbering renumbering = {0};
    TRY(graph_expect_matrix(result));
    TRY(graph_open(g, A));
    TRY(graph_check_weights(g, &weights, (WeightRange){-INFINITY, INFINITY, "a number"}));
    TRY(graph_renumber(g, &renumbering));
    TRY(graph_matrix(g, &chosen, g->weight_type, g->n));
    TRY(choose_edges(g, chosen, is_greatest));
    // No edge was chosen both ways, so the mask keeps the two sets apart.
    TRY(graph_matrix(g, &forest, g->weight_type, g->n));
    TRY(GrB_transpose(forest, NULL, NULL, chosen, NULL));
    TRY(GrB_assign(forest, chosen, NULL, chosen, GrB_ALL, g->n, GrB_ALL, g->n, GrB_DESC_S));
    return graph_hand_over_edges(g, result, forest, g->weight_type, &renumbering);
}

GrB_Info gn_spanning_forest(GrB_Matrix *forest, GrB_Matrix A, bool greatest) {
    Graph graph = {0};
    return graph_close(&graph, __func__, spanning_forest(&graph, forest, A, greatest));
}
