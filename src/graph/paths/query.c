// These functions check what a search is asked for, and read a route off the tree that it has found.
#include "graph/paths/paths.h"

#include <math.h>
#include <stdlib.h>

#include "api/struct_size.h"

static int compare_vertices(const void *left, const void *right) {
    GrB_Index x = *(const GrB_Index *)left, y = *(const GrB_Index *)right;
    return (x > y) - (x < y);
}

GrB_Index paths_sort_distinct(GrB_Index *vertices, GrB_Index count) {
    qsort(vertices, count, sizeof *vertices, compare_vertices);
    GrB_Index kept = 1;
    for (GrB_Index k = 1; k < count; k++)
        if (vertices[k] != vertices[kept - 1])
            vertices[kept++] = vertices[k];
    return kept;
}

static GrB_Info list_sources(Graph *g, PathQuery *query, const GrB_Index *sources, GrB_Index count) {
    if (!sources)
        return FAIL(GrB_NULL_POINTER, "the pointer to the sources is NULL");
    if (count == 0 || sources == GrB_ALL)
        return FAIL(GrB_INVALID_VALUE, "a search needs a list of at least one source");
    for (GrB_Index k = 0; k < count; k++)
        TRY(graph_check_source(g, sources[k]));
    GrB_Index *sorted = NULL;
    TRY(graph_array(g, &sorted, count, sizeof *sorted));
    memcpy(sorted, sources, count * sizeof *sorted);
    query->sources = sorted;
    query->source_count = paths_sort_distinct(sorted, count);
    return GrB_SUCCESS;
}

GrB_Info paths_open(Graph *graph, PathQuery *query, GrB_Matrix A, const GrB_Index *sources, GrB_Index count,
                    const gn_path_options **options) {
    static const gn_path_options defaults = GN_PATH_DEFAULTS;
    const gn_path_options *given = *options = *options ? *options : &defaults;
    TRY(graph_open(graph, A));
    TRY(check_struct_size(given->struct_size, sizeof *given, "GN_PATH_DEFAULTS"));
    if (given->target != GN_NO_TARGET && given->target >= graph->n)
        return FAIL(GrB_INVALID_INDEX, "target %" PRIu64 " is not below the %" PRIu64 " vertices",
                    given->target, graph->n);
    if (!(given->cutoff >= 0))
        return FAIL(GrB_INVALID_VALUE, "the cutoff is %g, and must be 0 or more", given->cutoff);
    query->target = given->target;
    query->cutoff = given->cutoff;
    TRY(list_sources(graph, query, sources, count));
    return report_progress(0, 0);
}

GrB_Info paths_reverse(Graph *graph) {
    GrB_Matrix reversed = NULL;
    TRY(graph_reversed(graph, &reversed));
    return graph_open(graph, reversed);
}

GrB_Info paths_start(Graph *graph, GrB_Vector *frontier, GrB_Type type, const PathQuery *query) {
    TRY(graph_vector(graph, frontier, type));
    for (GrB_Index k = 0; k < query->source_count; k++)
        TRY(GrB_Vector_setElement(*frontier, 0, query->sources[k]));
    return GrB_SUCCESS;
}

GrB_Info paths_has_target(bool *answer, GrB_Vector v, const PathQuery *query) {
    GrB_Info status =
        query->target == GN_NO_TARGET ? GrB_NO_VALUE : GxB_Vector_isStoredElement(v, query->target);
    *answer = status == GrB_SUCCESS;
    return status == GrB_NO_VALUE ? GrB_SUCCESS : status;
}

// ---- Routes

// Replaces the vertex by its parent.
static GrB_Info step_back(GrB_Index *vertex, GrB_Vector parent) {
    GrB_Info status = GrB_Vector_extractElement_UINT64(vertex, parent, *vertex);
    return status == GrB_NO_VALUE || status == GrB_INVALID_INDEX
               ? FAIL(GrB_INVALID_VALUE, "the parents are no tree: %" PRIu64 " has none", *vertex)
               : status;
}

static GrB_Info count_route(GrB_Index *length, GrB_Vector parent, GrB_Index target) {
    GrB_Index most = 0;
    TRY(GrB_Vector_nvals(&most, parent));
    *length = 0;
    for (GrB_Index vertex = target, child = GN_NO_TARGET; vertex != child; ++*length) {
        child = vertex;
        TRY(step_back(&vertex, parent));
        if (*length == most)
            return FAIL(GrB_INVALID_VALUE, "the parents are no tree: they have a cycle");
    }
    return GrB_SUCCESS;
}

static GrB_Info find_route(Graph *g, GrB_Vector *result, GrB_Vector parent, GrB_Index target) {
    GrB_Type type = NULL;
    GrB_Vector route = NULL;
    TRY(graph_expect(result));
    GrB_Info is_reached = GxB_Vector_isStoredElement(parent, target);
    if (is_reached != GrB_SUCCESS)
        return is_reached;
    TRY(count_route(&g->n, parent, target));
    TRY(GxB_Vector_type(&type, parent));
    TRY(graph_vector(g, &route, type));
    GrB_Index *positions = NULL;
    TRY(graph_array(g, &positions, g->n, 2 * sizeof *positions));
    GrB_Index *vertices = positions + g->n;
    for (GrB_Index k = g->n, vertex = target; k-- > 0;) {
        positions[k] = k;
        vertices[k] = vertex;
        TRY(step_back(&vertex, parent));
    }
    TRY(GrB_Vector_build_UINT64(route, positions, vertices, g->n, NULL));
    return graph_hand_over(g, result, route);
}

GrB_Info gn_route(GrB_Vector *route, GrB_Vector parent, GrB_Index target) {
    Graph graph = {0};
    return graph_close(&graph, __func__, find_route(&graph, route, parent, target));
}
