// The k-truss is the largest subgraph in which every edge is in at least k - 2 triangles (Cohen, 2008). A
// round counts each edge's triangles, as in  S<S> = S plus.pair S,  and drops the edges with too few.
// Dropping an edge never raises a count, so no edge of the truss is lost.
//
// Counting afresh pays only while a round drops many edges. After that algo/peel lowers the counts as the
// edges go, so a deep graph takes no more time than a shallow one.
#include "graph/structure/structure.h"

typedef struct {
    GrB_Matrix S;
    int32_t needed;
    bool is_counted;       // The values of S are the triangles of its edges,
    GrB_Index short_edges; // and so many of those have too few.
} Truss;

// Counts the triangles of the edges. If many fall short they are dropped, and the counts are then too high.
static GrB_Info count_and_drop(Graph *g, Truss *t, GrB_Matrix edges) {
    enum { WORTH_A_COUNT = 8 };
    GrB_Matrix closed = NULL, enough = NULL;
    GrB_Index before = 0, after = 0;
    size_t kept = g->owned_count;
    TRY(graph_matrix(g, &closed, GrB_INT32, g->n));
    TRY(graph_matrix(g, &enough, GrB_INT32, g->n));
    TRY(submit_triangles_at_edges(closed, edges));
    TRY(GrB_select(closed, NULL, NULL, GrB_VALUEGT_INT32, closed, 0, NULL));
    TRY(GrB_select(enough, NULL, NULL, GrB_VALUEGE_INT32, closed, t->needed, NULL));
    TRY(GrB_Matrix_nvals(&before, closed));
    TRY(GrB_Matrix_nvals(&after, enough));
    t->short_edges = after == 0 ? 0 : before - after;
    t->is_counted =
        t->short_edges == 0 || (t->short_edges <= before / WORTH_A_COUNT && 2 * before <= GRAPH_ENTRY_LIMIT);
    GrB_Matrix half = t->is_counted && after > 0 ? closed : enough;
    TRY(GrB_eWiseAdd(t->S, NULL, NULL, GrB_PLUS_INT32, half, half, GrB_DESC_T1));
    matrix_mark_symmetric(t->S);
    graph_release(g, kept);
    return GrB_SUCCESS;
}

static GrB_Info ktruss(Graph *g, GrB_Matrix *result, GrB_Matrix A, uint64_t k) {
    GrB_Matrix edges = NULL;
    Truss t = {.needed = k - 2 < INT32_MAX ? (int32_t)(k - 2) : INT32_MAX};
    Renumbering renumbering = {0};
    TRY(graph_expect_matrix(result));
    if (k < 3)
        return FAIL(GrB_INVALID_VALUE, "a truss's k is at least 3, and this is %" PRIu64, k);
    TRY(graph_open(g, A));
    GrB_Type type = g->index_type;
    TRY(graph_renumber(g, &renumbering));
    TRY(graph_undirected(g, &edges));
    TRY(graph_matrix(g, &t.S, GrB_INT32, g->n));
    t.is_counted = g->edges == 0;
    for (uint64_t round = 0; !t.is_counted; round++, edges = t.S) {
        TRY(report_progress(round, 0));
        TRY(count_and_drop(g, &t, edges));
    }
    if (t.short_edges > 0) {
        TRY(submit_peel_edges(t.S, t.S, (uint32_t)t.needed));
        TRY(GrB_select(t.S, NULL, NULL, GrB_VALUEGE_INT32, t.S, t.needed, NULL));
    }
    return graph_hand_over_edges(g, result, t.S, type, &renumbering);
}

GrB_Info gn_ktruss(GrB_Matrix *truss, GrB_Matrix A, uint64_t k) {
    Graph graph = {0};
    return graph_close(&graph, __func__, ktruss(&graph, truss, A, k));
}
