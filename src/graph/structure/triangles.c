// These analyses count triangles, in the whole graph and at each vertex.
//
// The count is the sum of  C<U> = U plus.pair U,  where U has each edge once and no cycle, so that each
// triangle is found exactly once. algo/wedges finds that sum without storing the product, and can credit each
// triangle to its vertices.
#include "graph/structure/structure.h"

// Gives each vertex the sum of the edges between its neighbours, where an edge counts for each direction that
// it has. W(u, v) counts those, and U has each pair once. The result is the row sums of  C<W> = W plus.second
// U.
static GrB_Info count_links(Graph *g, GrB_Vector links) {
    GrB_Matrix W = NULL, U = NULL, C = NULL;
    GrB_Vector degree = NULL;
    TRY(graph_both_ways(g, &W, 1));
    TRY(GrB_select(W, NULL, NULL, GrB_OFFDIAG, W, 0, NULL));
    TRY(gn_matrix_convert(W, GN_FORMAT_CSR, NULL));
    TRY(graph_degrees(g, &degree, W));
    TRY(graph_oriented(g, &U, W, degree));
    TRY(graph_matrix(g, &C, GrB_UINT32, g->n));
    TRY(GrB_mxm(C, W, NULL, GxB_PLUS_SECOND_UINT32, W, U, GrB_DESC_S));
    return GrB_reduce(links, NULL, GrB_PLUS_INT64, GrB_PLUS_MONOID_INT64, C, NULL);
}

// The graph is symmetric. A vertex has no more triangles than the graph has edges, so 32 bits usually do.
static GrB_Info count_at_vertices(Graph *g, GrB_Vector *triangles) {
    TRY(graph_full_vector(g, triangles, GrB_INT64, 0));
    if (g->edges / 2 <= UINT32_MAX)
        return g->edges > 0 ? submit_triangles_at_vertices(*triangles, g->A) : GrB_SUCCESS;
    TRY(count_links(g, *triangles));
    return GrB_apply(*triangles, NULL, NULL, GrB_DIV_INT64, *triangles, 2, NULL);
}

// The result is d(d - 1) for a vertex with d neighbours.
static GrB_Info count_ordered_pairs(Graph *g, GrB_Vector *pairs, GrB_Matrix S) {
    GrB_Vector degree = NULL;
    TRY(graph_neighbour_counts(g, &degree, S));
    TRY(graph_vector(g, pairs, GrB_INT64));
    TRY(GrB_apply(*pairs, NULL, NULL, GrB_MINUS_INT64, degree, 1, NULL));
    return GrB_eWiseMult(*pairs, NULL, NULL, GrB_TIMES_INT64, *pairs, degree, NULL);
}

// ---- Triangles and transitivity

static GrB_Info triangles(Graph *g, GrB_Vector *result, uint64_t *count, double *transitivity, GrB_Matrix A) {
    GrB_Matrix S = NULL;
    GrB_Vector at_vertex = NULL, pairs = NULL;
    Renumbering renumbering = {0};
    uint64_t total = 0;
    double all_pairs = 0;
    TRY(graph_open(g, A));
    TRY(result ? graph_check_size(g) : graph_renumber(g, &renumbering));
    TRY(graph_undirected(g, &S));
    TRY(graph_open(g, S));
    TRY(report_progress(0, 0));
    if (result) {
        TRY(count_at_vertices(g, &at_vertex));
        TRY(GrB_reduce(&total, NULL, GrB_PLUS_MONOID_INT64, at_vertex, NULL));
        total /= 3;
    } else if (g->edges > 0) {
        TRY(count_closed_wedges(&total, S));
    }
    if (transitivity && total > 0) {
        TRY(count_ordered_pairs(g, &pairs, S));
        // The sum is at most the square of the edges. Integers keep it on a device without fp64.
        GrB_Monoid sum = g->edges <= INT32_MAX ? GrB_PLUS_MONOID_INT64 : GrB_PLUS_MONOID_FP64;
        TRY(GrB_reduce(&all_pairs, NULL, sum, pairs, NULL));
        *transitivity = 6 * (double)total / all_pairs;
    }
    if (count)
        *count = total;
    return graph_hand_over(g, result, at_vertex);
}

GrB_Info gn_triangles(GrB_Vector *at_vertex, uint64_t *count, double *transitivity, GrB_Matrix A) {
    Graph graph = {0};
    if (at_vertex)
        *at_vertex = NULL;
    if (count)
        *count = 0;
    if (transitivity)
        *transitivity = 0;
    return graph_close(&graph, __func__, triangles(&graph, at_vertex, count, transitivity, A));
}

GrB_Info gn_triangle_count(uint64_t *count, GrB_Matrix A) {
    Graph graph = {0};
    if (!count)
        return graph_close(&graph, __func__, FAIL(GrB_NULL_POINTER, "the pointer to the count is NULL"));
    *count = 0;
    return graph_close(&graph, __func__, triangles(&graph, NULL, count, NULL, A));
}

// ---- Clustering coefficients
//
// A vertex's local clustering coefficient is the share of the d(d - 1) possible links among its d neighbours
// that exist. In an undirected graph each triangle is two links.

static GrB_Info clustering(Graph *g, GrB_Vector *result, GrB_Matrix A) {
    GrB_Matrix S = NULL;
    GrB_Vector links = NULL, pairs = NULL, share = NULL;
    TRY(graph_expect(result));
    TRY(graph_open(g, A));
    TRY(graph_check_size(g));
    TRY(graph_undirected(g, &S));
    TRY(report_progress(0, 0));
    if (S == A || g->edges == 0) {
        TRY(count_at_vertices(g, &links));
        TRY(GrB_apply(links, NULL, NULL, GrB_TIMES_INT64, links, 2, NULL));
    } else {
        TRY(graph_full_vector(g, &links, GrB_INT64, 0));
        TRY(count_links(g, links));
    }
    // A vertex without pairs has no links either, and gets 0 / 1.
    TRY(count_ordered_pairs(g, &pairs, S));
    TRY(GrB_apply(pairs, NULL, NULL, GrB_MAX_INT64, pairs, 1, NULL));
    TRY(graph_vector(g, &share, GrB_FP64));
    TRY(GrB_eWiseMult(share, NULL, NULL, GrB_DIV_FP64, links, pairs, NULL));
    return graph_hand_over(g, result, share);
}

GrB_Info gn_clustering_coefficient(GrB_Vector *coefficient, GrB_Matrix A) {
    Graph graph = {0};
    return graph_close(&graph, __func__, clustering(&graph, coefficient, A));
}
