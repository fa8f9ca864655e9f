// A matrix that is nearly empty cannot afford arrays over all its rows. So the few vertices that matter get
// consecutive numbers, which are their places in the rising list of ids, and a search runs on A(ids, ids).
#include "graph/paths/paths.h"

#include "base/pattern.h"

static GrB_Index number_of(const Numbering *numbering, GrB_Index id) {
    return lower_bound((Indices){numbering->ids, true}, 0, numbering->count, id);
}

static GrB_Info list_ids(Graph *g, Numbering *numbering, const PathQuery *query) {
    GrB_Index edges = g->edges, count = 2 * edges + query->source_count, *ids = NULL;
    bool *unused = NULL;
    TRY(graph_array(g, &ids, count + 1, sizeof *ids));
    TRY(graph_array(g, &unused, edges, sizeof *unused));
    TRY(GrB_Matrix_extractTuples(ids, ids + edges, unused, &edges, g->A));
    memcpy(ids + 2 * edges, query->sources, query->source_count * sizeof *ids);
    ids[count] = query->target;
    *numbering = (Numbering){ids, paths_sort_distinct(ids, count + (query->target != GN_NO_TARGET)), g->n};
    return GrB_SUCCESS;
}

GrB_Info paths_renumber(Graph *graph, Numbering *numbering, PathQuery *query) {
    GrB_Index *sources = NULL;
    TRY(list_ids(graph, numbering, query));
    TRY(graph_array(graph, &sources, query->source_count, sizeof *sources));
    for (GrB_Index k = 0; k < query->source_count; k++)
        sources[k] = number_of(numbering, query->sources[k]);
    query->sources = sources;
    query->target = query->target == GN_NO_TARGET ? GN_NO_TARGET : number_of(numbering, query->target);
    GrB_Matrix compact = NULL;
    graph->n = numbering->count;
    TRY(graph_matrix(graph, &compact, graph->weight_type, graph->n));
    TRY(GrB_extract(compact, NULL, NULL, graph->A, numbering->ids, graph->n, numbering->ids, graph->n, NULL));
    return graph_open(graph, compact);
}

// Replaces the vector by one in which each entry lies at its vertex's id.
static GrB_Info place_at_ids(Graph *g, GrB_Vector *v, GrB_Type type, const Numbering *numbering) {
    GrB_Vector numbered = *v;
    TRY(graph_vector(g, v, type));
    return GrB_assign(*v, NULL, NULL, numbered, numbering->ids, numbering->count, NULL);
}

static GrB_Info restore_parents(Graph *g, GrB_Vector *parent, const Numbering *numbering) {
    GrB_Index count = numbering->count, *tuples = NULL;
    TRY(graph_array(g, &tuples, count, 2 * sizeof *tuples));
    GrB_Index *children = tuples, *parents = tuples + count;
    TRY(GrB_Vector_extractTuples(children, parents, &count, *parent));
    for (GrB_Index k = 0; k < count; k++) {
        children[k] = numbering->ids[children[k]];
        parents[k] = numbering->ids[parents[k]];
    }
    TRY(graph_vector(g, parent, g->n <= INT32_MAX ? GrB_INT32 : GrB_INT64));
    return GrB_Vector_build_UINT64(*parent, children, parents, count, NULL);
}

GrB_Info paths_restore_ids(Graph *graph, GrB_Vector *distance, GrB_Vector *parent,
                           const Numbering *numbering) {
    GrB_Type type = NULL;
    graph->n = numbering->id_limit;
    TRY(GxB_Vector_type(&type, *distance));
    TRY(place_at_ids(graph, distance, type, numbering));
    return *parent ? restore_parents(graph, parent, numbering) : GrB_SUCCESS;
}
