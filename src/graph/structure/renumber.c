// An analysis that needs arrays over the vertices numbers those of a nearly empty graph afresh, in the same
// order. Its time and memory then depend on the edges alone.
#include "graph/structure/structure.h"

GrB_Info graph_renumber(Graph *graph, Renumbering *renumbering) {
    *renumbering = (Renumbering){.former_n = graph->n};
    if (graph_is_compact(graph))
        return GrB_SUCCESS;
    GrB_Matrix A = graph->A, S = NULL, subgraph = NULL;
    GrB_Vector has_neighbours = NULL;
    GrB_Index count = 0;
    TRY(graph_simple(graph, &S));
    TRY(graph_vector(graph, &has_neighbours, GrB_BOOL));
    TRY(GrB_reduce(has_neighbours, NULL, NULL, GrB_LOR_MONOID_BOOL, S, NULL));
    TRY(GrB_Vector_nvals(&count, has_neighbours));
    TRY(graph_array(graph, &renumbering->vertices, count, sizeof(GrB_Index)));
    TRY(GrB_Vector_extractTuples_BOOL(renumbering->vertices, NULL, &count, has_neighbours));
    graph->n = count;
    TRY(graph_check_size(graph));
    TRY(graph_matrix(graph, &subgraph, graph->weight_type, count));
    TRY(GrB_extract(subgraph, NULL, NULL, A, renumbering->vertices, count, renumbering->vertices, count,
                    NULL));
    if (matrix_is_declared_symmetric(A))
        matrix_mark_symmetric(subgraph);
    return graph_open(graph, subgraph);
}

GrB_Info graph_hand_over_edges(Graph *graph, GrB_Matrix *result, GrB_Matrix S, GrB_Type type,
                               const Renumbering *renumbering) {
    GrB_Matrix edges = S;
    if (renumbering->vertices) {
        GrB_Index *vertices = renumbering->vertices, count = graph->n;
        graph->n = renumbering->former_n;
        TRY(graph_matrix(graph, &edges, type, graph->n));
        TRY(GrB_assign(edges, NULL, NULL, S, vertices, count, vertices, count, NULL));
    }
    matrix_mark_symmetric(edges);
    return graph_hand_over_matrix(graph, result, edges);
}
