// Breadth-first search repeats  seen<frontier> = depth;  frontier<!seen> = frontier * A. After d products the
// frontier holds exactly the vertices at distance d from the sources. Where arrays over all vertices are
// affordable, the whole loop runs as one operation, which algo/traverse implements.
#include "graph/paths/paths.h"

#include <math.h>

// Nothing here says whether to push or to pull. The dispatcher decides that for each product.
static GrB_Info search_by_products(Graph *g, GrB_Vector level, GrB_Vector parent, GrB_Matrix M,
                                   const PathQuery *query) {
    // Each member of the frontier holds the vertex that reached it.
    GrB_Vector frontier = NULL;
    TRY(paths_start(g, &frontier, GrB_INT64, query));
    TRY(GrB_apply(frontier, NULL, NULL, GrB_ROWINDEX_INT64, frontier, 0, NULL));
    for (GrB_Index depth = 0, size = 1; size > 0; depth++) {
        TRY(report_progress(depth, 0));
        TRY(GrB_assign(level, frontier, NULL, depth, GrB_ALL, g->n, GrB_DESC_S));
        if (parent)
            TRY(GrB_assign(parent, frontier, NULL, frontier, GrB_ALL, g->n, GrB_DESC_S));
        bool has_arrived = false;
        TRY(paths_has_target(&has_arrived, frontier, query));
        if (has_arrived || (double)depth + 1 > query->cutoff)
            break;
        TRY(GrB_vxm(frontier, level, NULL, GxB_ANY_SECONDI_INT64, frontier, M, GrB_DESC_RSC));
        TRY(GrB_Vector_nvals(&size, frontier));
    }
    return GrB_SUCCESS;
}

GrB_Info paths_search(Graph *graph, GrB_Vector *level, GrB_Vector *parent, GrB_Matrix M, PathQuery query) {
    TRY(graph_vector(graph, level, graph->index_type));
    if (parent)
        TRY(graph_vector(graph, parent, graph->index_type));
    if (graph_is_compact(graph))
        return submit_search(*level, parent ? *parent : NULL, M, &query);
    return search_by_products(graph, *level, parent ? *parent : NULL, M, &query);
}

static GrB_Info bfs(Graph *g, GrB_Vector *levels, GrB_Vector *parents, GrB_Matrix A, const GrB_Index *sources,
                    GrB_Index count, const gn_path_options *options) {
    GrB_Vector level = NULL, parent = NULL;
    PathQuery query = {0};
    if (levels)
        *levels = NULL;
    if (parents)
        *parents = NULL;
    TRY(paths_open(g, &query, A, sources, count, &options));
    if (options->reverse)
        TRY(paths_reverse(g));
    query.cutoff = fmin(query.cutoff, (double)options->depth);
    TRY(paths_search(g, &level, parents ? &parent : NULL, g->A, query));
    graph_hand_over(g, levels, level);
    return graph_hand_over(g, parents, parent);
}

GrB_Info gn_bfs(GrB_Vector *level, GrB_Vector *parent, GrB_Matrix A, GrB_Index source) {
    Graph graph = {0};
    return graph_close(&graph, __func__, bfs(&graph, level, parent, A, &source, 1, NULL));
}

GrB_Info gn_bfs_from(GrB_Vector *level, GrB_Vector *parent, GrB_Matrix A, const GrB_Index *sources,
                     GrB_Index source_count, const gn_path_options *options) {
    Graph graph = {0};
    return graph_close(&graph, __func__, bfs(&graph, level, parent, A, sources, source_count, options));
}
