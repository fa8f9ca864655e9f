// In label propagation every vertex repeatedly takes the commonest label among its neighbours (Raghavan,
// Albert and Kumara, Physical Review E, 2007). Here all vertices change at once, and the least label wins a
// tie.
#include "graph/communities/search.h"

static GrB_Info propagate(Graph *g, GrB_Vector *result, GrB_Matrix A, CommunitySearch search) {
    GrB_Matrix W = NULL;
    GrB_Vector label = NULL;
    TRY(graph_expect(result));
    TRY(graph_open(g, A));
    TRY(graph_check_size(g));
    TRY(search_unit_weights(g, &W));
    TRY(search_both_ways(g, W));
    TRY(search_communities(g, &label, W, NULL, NULL, search));
    return graph_hand_over(g, result, label);
}

GrB_Info gn_label_propagation(GrB_Vector *label, uint64_t *iterations, GrB_Matrix A,
                              uint64_t max_iterations) {
    Graph graph = {0};
    uint64_t count = 0;
    CommunitySearch search = {
        .method = SEARCH_BY_LABELS, .most_iterations = max_iterations, .iterations = &count};
    GrB_Info status = propagate(&graph, label, A, search);
    if (iterations)
        *iterations = count;
    return graph_close(&graph, __func__, status);
}
