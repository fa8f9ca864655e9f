// These functions serve the analyses that are told which vertices to start from, and which are their
// neighbours.
#ifndef GRAPNEL_GRAPH_VERTICES_H
#define GRAPNEL_GRAPH_VERTICES_H

#include "graph/graph.h"

// Refuses a list that is NULL or has an index that is no vertex. GrB_ALL is all vertices, whatever the count.
GrB_Info graph_check_sources(const Graph *graph, const GrB_Index *sources, GrB_Index count);
// Checks the list, and makes a GrB_BOOL vector that is true at its vertices.
GrB_Info graph_vertex_set(Graph *graph, GrB_Vector *set, const GrB_Index *sources, GrB_Index count);

GrB_Info check_neighbours(gn_neighbours neighbours);

#endif
