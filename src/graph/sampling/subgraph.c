// The subgraph that a set of vertices induces is A(members, members). The other functions here choose such
// sets.
#include "api/struct_size.h"
#include "graph/vertices.h"

static GrB_Info subgraph(Graph *g, GrB_Matrix *result, GrB_Matrix A, GrB_Vector members) {
    GrB_Index size = 0, count = 0;
    GrB_Matrix S = NULL;
    TRY(graph_expect_matrix(result));
    TRY(graph_open(g, A));
    TRY(GrB_Vector_size(&size, members));
    if (size != g->n)
        return FAIL(GrB_DIMENSION_MISMATCH,
                    "the members have %" PRIu64 " positions, for %" PRIu64 " vertices", size, g->n);
    GrB_Index *list = NULL;
    TRY(GrB_Vector_nvals(&count, members));
    TRY(graph_matrix(g, &S, g->weight_type, count));
    TRY(GrB_Matrix_resize(S, count, count));
    if (count > 0 && count < g->n) {
        TRY(graph_array(g, &list, count, sizeof *list));
        TRY(GrB_Vector_extractTuples_BOOL(list, NULL, &count, members));
    }
    if (count > 0)
        TRY(GrB_extract(S, NULL, NULL, A, list ? list : GrB_ALL, count, list ? list : GrB_ALL, count, NULL));
    if (matrix_is_declared_symmetric(A))
        matrix_mark_symmetric(S);
    return graph_hand_over_matrix(g, result, S);
}

GrB_Info gn_subgraph(GrB_Matrix *part, GrB_Matrix A, GrB_Vector members) {
    Graph graph = {0};
    return graph_close(&graph, __func__, subgraph(&graph, part, A, members));
}

// Gives the caller a vector that is true wherever v has an entry.
static GrB_Info hand_over_members(Graph *g, GrB_Vector *result, GrB_Vector v) {
    GrB_Vector members = NULL;
    TRY(graph_vector(g, &members, GrB_BOOL));
    TRY(GrB_apply(members, NULL, NULL, GxB_ONE_BOOL, v, NULL));
    return graph_hand_over(g, result, members);
}

// ---- The ego network

// Where an edge goes both ways, the shorter counts.
static GrB_Info both_ways(Graph *g, GrB_Matrix *U, bool weighted) {
    if (!weighted || matrix_is_declared_symmetric(g->A))
        return graph_undirected(g, U);
    TRY(graph_matrix(g, U, GrB_FP64, g->n));
    return GrB_eWiseAdd(*U, NULL, NULL, GrB_MIN_FP64, g->A, g->A, GrB_DESC_T1);
}

static GrB_Info ego_network(Graph *g, GrB_Vector *result, GrB_Matrix A, GrB_Index centre,
                            const gn_ego_options *options) {
    GrB_Matrix edges = A;
    GrB_Vector distance = NULL;
    TRY(graph_expect(result));
    TRY(check_struct_size(options->struct_size, sizeof *options, "GN_EGO_DEFAULTS"));
    TRY(check_neighbours(options->neighbours));
    if (!(options->radius >= 0))
        return FAIL(GrB_INVALID_VALUE, "the radius must be at least 0, and is %g", options->radius);
    TRY(graph_open(g, A));
    TRY(graph_check_source(g, centre));
    if (options->weighted)
        TRY(graph_check_weights(g, &(WeightSurvey){0}, (WeightRange){0, INFINITY, "at least 0"}));
    if (options->neighbours == GN_NEIGHBOURS_ALL)
        TRY(both_ways(g, &edges, options->weighted));
    gn_path_options limits = GN_PATH_DEFAULTS;
    limits.cutoff = options->radius;
    limits.reverse = options->neighbours == GN_NEIGHBOURS_IN;
    TRY((options->weighted ? gn_sssp_from : gn_bfs_from)(&distance, NULL, edges, &centre, 1, &limits));
    GrB_Info status = hand_over_members(g, result, distance);
    GrB_free(&distance);
    return status;
}

GrB_Info gn_ego_network(GrB_Vector *members, GrB_Matrix A, GrB_Index centre, const gn_ego_options *options) {
    static const gn_ego_options defaults = GN_EGO_DEFAULTS;
    Graph graph = {0};
    return graph_close(&graph, __func__,
                       ego_network(&graph, members, A, centre, options ? options : &defaults));
}

// ---- The largest component

// Finds the least of the labels that most vertices have.
static GrB_Info commonest_label(Graph *g, int32_t *commonest, GrB_Vector label) {
    GrB_Vector ones = NULL, size = NULL;
    int32_t largest = 0;
    TRY(graph_full_vector(g, &ones, GrB_INT32, 1));
    TRY(graph_vector(g, &size, GrB_INT32));
    TRY(GxB_Vector_build_Vector(size, label, ones, GrB_PLUS_INT32, NULL));
    TRY(GrB_reduce(&largest, NULL, GrB_MAX_MONOID_INT32, size, NULL));
    TRY(GrB_select(size, NULL, NULL, GrB_VALUEEQ_INT32, size, largest, NULL));
    TRY(GrB_apply(size, NULL, NULL, GrB_ROWINDEX_INT32, size, 0, NULL));
    return GrB_reduce(commonest, NULL, GrB_MIN_MONOID_INT32, size, NULL);
}

static GrB_Info largest_component(Graph *g, GrB_Vector *result, GrB_Matrix A) {
    GrB_Vector label = NULL;
    int32_t commonest = 0;
    TRY(graph_expect(result));
    TRY(graph_open(g, A));
    TRY(graph_check_size(g));
    TRY(report_progress(0, 0));
    TRY(graph_vector(g, &label, GrB_INT32));
    if (g->n > 0) {
        TRY(submit_connect(label, A));
        TRY(commonest_label(g, &commonest, label));
    }
    TRY(GrB_select(label, NULL, NULL, GrB_VALUEEQ_INT32, label, commonest, NULL));
    return hand_over_members(g, result, label);
}

GrB_Info gn_largest_component(GrB_Vector *members, GrB_Matrix A) {
    Graph graph = {0};
    return graph_close(&graph, __func__, largest_component(&graph, members, A));
}
