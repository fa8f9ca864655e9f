// The modularity of a partition is the share of the weight that lies inside its communities, less the share
// that would if the edges joined their ends at random (Newman and Girvan, 2004; Leicht and Newman, 2008):
//
//     Q = inside / m - resolution * the sum over communities of (out / m) * (in / m)
//
// Here m is the volume of all vertices, and `out` and `in` are those of a community.
#include "graph/communities/search.h"

#include <math.h>

#include "base/type.h"

// Gives the communities as GrB_INT64, and the limit that they are below.
static GrB_Info check_partition(Graph *g, GrB_Vector *label, GrB_Index *limit, GrB_Vector community) {
    GrB_Index size = 0, entries = 0;
    GrB_Type type = NULL;
    int64_t least = 0, greatest = 0;
    TRY(GrB_Vector_size(&size, community));
    TRY(GrB_Vector_nvals(&entries, community));
    TRY(GxB_Vector_type(&type, community));
    if (size != g->n)
        return FAIL(GrB_DIMENSION_MISMATCH,
                    "the partition has %" PRIu64 " positions for %" PRIu64 " vertices", size, g->n);
    if (!scalar_is_integer(type->code))
        return FAIL(GrB_DOMAIN_MISMATCH, "the communities must be integers");
    if (entries < size)
        return FAIL(GrB_INVALID_VALUE, "%" PRIu64 " of the vertices have no community", size - entries);
    TRY(graph_vector(g, label, GrB_INT64));
    TRY(GrB_apply(*label, NULL, NULL, GrB_IDENTITY_INT64, community, NULL));
    TRY(GrB_reduce(&least, NULL, GrB_MIN_MONOID_INT64, *label, NULL));
    TRY(GrB_reduce(&greatest, NULL, GrB_MAX_MONOID_INT64, *label, NULL));
    if (least < 0 || greatest > (int64_t)GrB_INDEX_MAX)
        return FAIL(GrB_INVALID_VALUE, "a community must be a number from 0 to GrB_INDEX_MAX");
    *limit = (GrB_Index)greatest + 1;
    return GrB_SUCCESS;
}

// W = A / greatest, so that no sum overflows.
static GrB_Info relative_weights(Graph *g, GrB_Matrix *W, bool is_weighted) {
    WeightSurvey weights = {0};
    TRY(graph_matrix(g, W, GrB_FP64, g->n));
    if (!is_weighted)
        return GrB_apply(*W, NULL, NULL, GxB_ONE_FP64, g->A, NULL);
    TRY(graph_check_weights(g, &weights, strengths));
    return GrB_apply(*W, NULL, NULL, GrB_DIV_FP64, g->A, weights.greatest > 0 ? weights.greatest : 1, NULL);
}

// Gives a column with the volume of each community, where P(c, v) says that v is in c.
static GrB_Info sum_by_community(Graph *g, GrB_Vector *sums, GrB_Matrix P, GrB_Index limit,
                                 GrB_Vector volume) {
    TRY(graph_vector(g, sums, GrB_FP64));
    TRY(GrB_Vector_resize(*sums, limit));
    return GrB_mxv(*sums, NULL, NULL, GxB_PLUS_SECOND_FP64, P, volume, NULL);
}

// Gives the sum over communities of out * in.
static GrB_Info sum_products(Graph *g, double *sum, VertexVolumes volumes, GrB_Vector label,
                             GrB_Index limit) {
    GrB_Vector vertex = NULL, out = NULL, in = NULL;
    GrB_Matrix P = NULL;
    GrB_Scalar truth = NULL;
    TRY(graph_vector(g, &vertex, GrB_INT32));
    TRY(GrB_apply(vertex, NULL, NULL, GrB_ROWINDEX_INT32, label, 0, NULL));
    TRY(graph_scalar(g, &truth, GrB_BOOL, 1));
    TRY(graph_matrix(g, &P, GrB_BOOL, limit));
    TRY(GxB_Matrix_build_Scalar_Vector(P, label, vertex, truth, NULL));
    TRY(sum_by_community(g, &out, P, limit, volumes.out));
    if (volumes.in)
        TRY(sum_by_community(g, &in, P, limit, volumes.in));
    TRY(GrB_eWiseMult(out, NULL, NULL, GrB_TIMES_FP64, out, in ? in : out, NULL));
    return GrB_reduce(sum, NULL, GrB_PLUS_MONOID_FP64, out, NULL);
}

static GrB_Info measure(Graph *g, double *modularity, GrB_Matrix A, GrB_Vector community, double resolution,
                        bool is_weighted) {
    if (!modularity)
        return FAIL(GrB_NULL_POINTER, "the pointer to the result is NULL");
    GrB_Matrix W = NULL;
    GrB_Vector label = NULL;
    GrB_Index limit = 0;
    VertexVolumes volumes = {0};
    double m = 0, between = 0, products = 0;
    TRY(check_resolution(resolution));
    TRY(graph_open(g, A));
    TRY(graph_check_size(g));
    TRY(check_partition(g, &label, &limit, community));
    TRY(relative_weights(g, &W, is_weighted));
    TRY(find_volumes(g, &volumes, W, GrB_FP64));
    TRY(GrB_reduce(&m, NULL, GrB_PLUS_MONOID_FP64, volumes.out, NULL));
    if (m > 0) {
        TRY(weigh_cut_edges(&between, W, label));
        TRY(sum_products(g, &products, volumes, label, limit));
    }
    *modularity = m > 0 ? 1 - between / m - resolution * (products / m / m) : 0;
    return GrB_SUCCESS;
}

GrB_Info gn_modularity(double *modularity, GrB_Matrix A, GrB_Vector community, double resolution,
                       bool weighted) {
    Graph graph = {0};
    return graph_close(&graph, __func__, measure(&graph, modularity, A, community, resolution, weighted));
}
