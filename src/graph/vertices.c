#include "graph/vertices.h"

GrB_Info graph_check_sources(const Graph *graph, const GrB_Index *sources, GrB_Index count) {
    if (!sources && count > 0)
        return FAIL(GrB_NULL_POINTER, "the list of sources is NULL; all vertices are GrB_ALL");
    for (GrB_Index k = 0; sources != GrB_ALL && k < count; k++)
        TRY(graph_check_source(graph, sources[k]));
    return GrB_SUCCESS;
}

GrB_Info graph_vertex_set(Graph *graph, GrB_Vector *set, const GrB_Index *sources, GrB_Index count) {
    GrB_Scalar truth = NULL;
    if (sources == GrB_ALL)
        return graph_full_vector(graph, set, GrB_BOOL, true);
    TRY(graph_check_sources(graph, sources, count));
    TRY(graph_vector(graph, set, GrB_BOOL));
    TRY(graph_scalar(graph, &truth, GrB_BOOL, true));
    return count > 0 ? GxB_Vector_build_Scalar(*set, sources, truth, count) : GrB_SUCCESS;
}

GrB_Info check_neighbours(gn_neighbours neighbours) {
    if ((unsigned)neighbours <= GN_NEIGHBOURS_IN)
        return GrB_SUCCESS;
    return FAIL(GrB_INVALID_VALUE, "the kind of neighbours %d is unknown", (int)neighbours);
}
