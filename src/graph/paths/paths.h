// Breadth-first search and shortest paths share these functions. Each result vector is one that the Graph
// owns, and a pointer to the parents may be NULL if they are not wanted.
#ifndef GRAPNEL_GRAPH_PATHS_PATHS_H
#define GRAPNEL_GRAPH_PATHS_PATHS_H

#include "graph/graph.h"

// ---- query.c

// Opens the graph, and checks the arguments that say where to search. It replaces NULL options by the
// defaults. The query leaves out the options' depth and direction.
GrB_Info paths_open(Graph *graph, PathQuery *query, GrB_Matrix A, const GrB_Index *sources, GrB_Index count,
                    const gn_path_options **options);
// Replaces graph->A by its transpose.
GrB_Info paths_reverse(Graph *graph);
// Makes a vector of that type, with a 0 for each source.
GrB_Info paths_start(Graph *graph, GrB_Vector *frontier, GrB_Type type, const PathQuery *query);

// Tells whether there is a target, and the vector has an entry for it.
GrB_Info paths_has_target(bool *answer, GrB_Vector v, const PathQuery *query);
// Sorts one or more vertices and removes the repeats. Returns how many are left.
GrB_Index paths_sort_distinct(GrB_Index *vertices, GrB_Index count);

// ---- renumber.c

typedef struct {
    GrB_Index *ids, count;
    GrB_Index id_limit; // The matrix had this many rows.
} Numbering;

// Leaves in the graph and the query only the vertices that have an edge or that the query names.
GrB_Info paths_renumber(Graph *graph, Numbering *numbering, PathQuery *query);
// Replaces the results by ones for the matrix as it was. *parent may be NULL.
GrB_Info paths_restore_ids(Graph *graph, GrB_Vector *distance, GrB_Vector *parent,
                           const Numbering *numbering);

// ---- bfs.c

// Searches along the entries of M, which has the graph's size. The query's cutoff is a depth.
GrB_Info paths_search(Graph *graph, GrB_Vector *level, GrB_Vector *parent, GrB_Matrix M, PathQuery query);

// ---- sssp_exact.c

// Fills the empty vectors, without rounding or overflow on the way. It searches the whole graph, whose
// weights must be finite, and takes arrays over all its vertices. `parent` may be NULL.
GrB_Info paths_find_exactly(Graph *graph, GrB_Vector distance, GrB_Vector parent, const PathQuery *query);
// Sets the message for a negative cycle, and returns its status.
GrB_Info paths_refuse_negative_cycle(void);

#endif
