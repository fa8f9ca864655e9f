// The searches for communities and the modularity share these functions.
#ifndef GRAPNEL_GRAPH_COMMUNITIES_SEARCH_H
#define GRAPNEL_GRAPH_COMMUNITIES_SEARCH_H

#include "algo/communities/parameters.h"
#include "graph/graph.h"

// W has the edges of A, each with the GrB_UINT32 value 1.
GrB_Info search_unit_weights(Graph *graph, GrB_Matrix *W);
// Adds its transpose to such a W, unless the graph is undirected.
GrB_Info search_both_ways(Graph *graph, GrB_Matrix W);
// Makes a vector of the labels that submit_communities gives.
GrB_Info search_communities(Graph *graph, GrB_Vector *label, GrB_Matrix W, GrB_Vector out, GrB_Vector in,
                            CommunitySearch search);

// A vertex's *volume* is its weighted degree. An undirected graph has no `in`, and its self-loops count
// twice.
typedef struct {
    GrB_Vector out, in;
} VertexVolumes;

// Finds full vectors of the volumes in W, which has the edges of A and is GrB_UINT32 or GrB_FP64.
GrB_Info find_volumes(Graph *graph, VertexVolumes *volumes, GrB_Matrix W, GrB_Type type);
GrB_Info check_resolution(double resolution);

#endif
