// These analyses count triangles, in the whole graph, at each vertex and at each edge.
#include "graph/graph.h"

// ---- The number of triangles
//
// This counts triangles as the sum of  C<U> = U plus.pair U,  where U has each edge once and no cycle, so
// that each triangle is found exactly once. Where arrays over all vertices are affordable, algo/wedges
// finds that sum without storing the product.

static GrB_Info count_by_product(Graph *g, uint64_t *count, GrB_Matrix S) {
    GrB_Matrix U = NULL;
    TRY(graph_matrix(g, &U, GrB_UINT64, g->n));
    TRY(GrB_apply(U, NULL, NULL, GxB_ONE_UINT64, S, NULL));
    TRY(GrB_select(U, NULL, NULL, GrB_TRIU, U, 1, NULL));
    TRY(GrB_mxm(U, U, NULL, GxB_PLUS_PAIR_UINT64, U, U, GrB_DESC_RS));
    return GrB_reduce(count, NULL, GrB_PLUS_MONOID_UINT64, U, NULL);
}

static GrB_Info triangles(Graph *g, uint64_t *count, GrB_Matrix A) {
    GrB_Matrix S = NULL;
    if (!count)
        return FAIL(GrB_NULL_POINTER, "the pointer to the count is NULL");
    *count = 0;
    TRY(graph_open(g, A));
    TRY(graph_undirected(g, &S));
    return g->edges > 0 && graph_is_compact(g) ? count_closed_wedges(count, S)
                                               : count_by_product(g, count, S);
}

GrB_Info gn_triangle_count(uint64_t *count, GrB_Matrix A) {
    Graph graph = {0};
    return graph_close(&graph, __func__, triangles(&graph, count, A));
}

// ---- Clustering coefficients
//
// A vertex's local clustering coefficient is the share of the possible edges among its d neighbours that
// exist. W(u, v) counts the edges between two vertices, and U has each of those pairs once. The coefficient
// is then a row's sum in  C<W> = W plus.second U,  divided by d(d - 1).

static GrB_Info clustering(Graph *g, GrB_Vector *result, GrB_Matrix A) {
    GrB_Matrix W = NULL, U = NULL, C = NULL;
    GrB_Vector degree = NULL, links = NULL, pairs = NULL, coefficient = NULL;
    TRY(graph_expect(result));
    TRY(graph_open(g, A));
    TRY(graph_check_size(g));
    TRY(graph_full_vector(g, &coefficient, GrB_FP64, 0));
    if (g->edges == 0)
        return graph_hand_over(g, result, coefficient);
    TRY(graph_both_ways(g, &W, 1));
    TRY(GrB_select(W, NULL, NULL, GrB_OFFDIAG, W, 0, NULL));
    TRY(gn_matrix_convert(W, GN_FORMAT_CSR, NULL));
    TRY(graph_degrees(g, &degree, W));
    TRY(graph_oriented(g, &U, W, degree));

    TRY(graph_matrix(g, &C, GrB_UINT32, g->n));
    TRY(graph_vector(g, &links, GrB_INT64));
    TRY(GrB_mxm(C, W, NULL, GxB_PLUS_SECOND_UINT32, W, U, GrB_DESC_S));
    TRY(GrB_reduce(links, NULL, NULL, GrB_PLUS_MONOID_INT64, C, NULL));

    TRY(graph_vector(g, &pairs, GrB_INT64));
    TRY(GrB_apply(pairs, NULL, NULL, GrB_MINUS_INT64, degree, 1, NULL));
    TRY(GrB_eWiseMult(pairs, NULL, NULL, GrB_TIMES_INT64, pairs, degree, NULL));
    TRY(GrB_eWiseMult(coefficient, NULL, GrB_PLUS_FP64, GrB_DIV_FP64, links, pairs, NULL));
    return graph_hand_over(g, result, coefficient);
}

GrB_Info gn_clustering_coefficient(GrB_Vector *coefficient, GrB_Matrix A) {
    Graph graph = {0};
    return graph_close(&graph, __func__, clustering(&graph, coefficient, A));
}

// ---- The k-truss
//
// The k-truss is the largest subgraph in which every edge is in at least k - 2 triangles (Cohen, 2008). The
// loop counts each edge's triangles by  C<C> = C plus.pair C,  and drops the edges with too few, until none
// is dropped. Dropping an edge never raises a count, so no edge of the truss is lost.

static GrB_Info ktruss(Graph *g, GrB_Matrix *result, GrB_Matrix A, uint64_t k) {
    GrB_Matrix edges = NULL, C = NULL;
    if (!result)
        return FAIL(GrB_NULL_POINTER, "the pointer to the result is NULL");
    *result = NULL;
    if (k < 3)
        return FAIL(GrB_INVALID_VALUE, "a truss's k is at least 3, and this is %" PRIu64, k);
    TRY(graph_open(g, A));
    TRY(graph_simple(g, &edges));
    TRY(graph_matrix(g, &C, g->index_type, g->n));
    GrB_Semiring plus_pair = g->index_type == GrB_INT32 ? GxB_PLUS_PAIR_INT32 : GxB_PLUS_PAIR_INT64;
    for (GrB_Index before = 1, after = 0; after < before; edges = C) {
        TRY(GrB_mxm(C, edges, NULL, plus_pair, edges, edges, GrB_DESC_RS));
        // An edge in no triangle has gone already, and takes none from another.
        TRY(GrB_Matrix_nvals(&before, C));
        TRY(GrB_select(C, NULL, NULL, GrB_VALUEGE_UINT64, C, k - 2, NULL));
        TRY(GrB_Matrix_nvals(&after, C));
        matrix_mark_symmetric(C);
    }
    graph_disown(g, C);
    *result = C;
    return GrB_SUCCESS;
}

GrB_Info gn_ktruss(GrB_Matrix *truss, GrB_Matrix A, uint64_t k) {
    Graph graph = {0};
    return graph_close(&graph, __func__, ktruss(&graph, truss, A, k));
}
