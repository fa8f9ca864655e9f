// These analyses label each vertex with the least vertex of its component.
//
// Weak components are the fixed point of  least = min(least, least min.first (A + A')).  That loop would take
// as many passes as the graph is deep, so the union-find of algo/traverse/forest.h finds them instead. In a
// strong component every vertex reaches every other, and algo/strong finds those.
#include "graph/structure/structure.h"

static GrB_Info components(Graph *g, GrB_Vector *result, GrB_Matrix A, bool follows_directions) {
    GrB_Vector least = NULL;
    TRY(graph_expect(result));
    TRY(graph_open(g, A));
    TRY(graph_check_size(g));
    TRY(report_progress(0, 0));
    TRY(graph_vector(g, &least, GrB_INT32));
    if (follows_directions && g->edges > 0 && !matrix_is_declared_symmetric(A))
        TRY(submit_strong_components(least, A));
    else if (g->n > 0)
        TRY(submit_connect(least, A));
    return graph_hand_over(g, result, least);
}

GrB_Info gn_components(GrB_Vector *component, GrB_Matrix A) {
    Graph graph = {0};
    return graph_close(&graph, __func__, components(&graph, component, A, false));
}

GrB_Info gn_strong_components(GrB_Vector *component, GrB_Matrix A) {
    Graph graph = {0};
    return graph_close(&graph, __func__, components(&graph, component, A, true));
}
