#include "graph/communities/search.h"

#include <math.h>

GrB_Info search_unit_weights(Graph *graph, GrB_Matrix *W) {
    TRY(graph_matrix(graph, W, GrB_UINT32, graph->n));
    return GrB_apply(*W, NULL, NULL, GxB_ONE_UINT32, graph->A, NULL);
}

GrB_Info search_both_ways(Graph *graph, GrB_Matrix W) {
    if (matrix_is_declared_symmetric(graph->A))
        return GrB_SUCCESS;
    return GrB_eWiseAdd(W, NULL, NULL, GrB_PLUS_UINT32, W, W, GrB_DESC_T1);
}

GrB_Info search_communities(Graph *graph, GrB_Vector *label, GrB_Matrix W, GrB_Vector out, GrB_Vector in,
                            CommunitySearch search) {
    TRY(graph_vector(graph, label, GrB_INT32));
    return graph->n > 0 ? submit_communities(*label, W, out, in, &search) : GrB_SUCCESS;
}

GrB_Info find_volumes(Graph *graph, VertexVolumes *volumes, GrB_Matrix W, GrB_Type type) {
    GrB_BinaryOp plus = type == GrB_FP64 ? GrB_PLUS_FP64 : GrB_PLUS_UINT32;
    GrB_Monoid sum = type == GrB_FP64 ? GrB_PLUS_MONOID_FP64 : GrB_PLUS_MONOID_UINT32;
    TRY(graph_full_vector(graph, &volumes->out, type, 0));
    TRY(GrB_reduce(volumes->out, NULL, plus, sum, W, NULL));
    if (!matrix_is_declared_symmetric(graph->A)) {
        TRY(graph_full_vector(graph, &volumes->in, type, 0));
        return GrB_reduce(volumes->in, NULL, plus, sum, W, GrB_DESC_T0);
    }
    GrB_Vector loops = NULL;
    TRY(graph_vector(graph, &loops, type));
    TRY(GxB_Vector_diag(loops, W, 0, NULL));
    return GrB_assign(volumes->out, NULL, plus, loops, GrB_ALL, graph->n, NULL);
}

GrB_Info check_resolution(double resolution) {
    if (isfinite(resolution) && resolution >= 0)
        return GrB_SUCCESS;
    return FAIL(GrB_INVALID_VALUE, "the resolution is %g, and must be finite and not negative", resolution);
}
