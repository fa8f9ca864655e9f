// This finds core numbers by peeling. With k the least degree that is left, it removes the vertices of degree
// at most k, gives them the core number k, and lowers their neighbours' degrees by  removed plus.pair S. That
// repeats until no degree is k or less, and what is left is the (k + 1)-core. A graph may take thousands of
// such rounds, so algo/peel runs them all as one task.
#include "graph/structure/structure.h"

static GrB_Info kcore(Graph *g, GrB_Vector *result, GrB_Matrix A) {
    GrB_Matrix S = NULL;
    GrB_Vector core = NULL;
    TRY(graph_expect(result));
    TRY(graph_open(g, A));
    TRY(graph_check_size(g));
    TRY(graph_undirected(g, &S));
    TRY(report_progress(0, 0));
    TRY(graph_full_vector(g, &core, GrB_INT32, 0));
    if (g->edges > 0)
        TRY(submit_core_numbers(core, S));
    return graph_hand_over(g, result, core);
}

GrB_Info gn_kcore(GrB_Vector *core, GrB_Matrix A) {
    Graph graph = {0};
    return graph_close(&graph, __func__, kcore(&graph, core, A));
}
