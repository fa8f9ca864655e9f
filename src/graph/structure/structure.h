// The analyses of a graph's structure share these functions.
#ifndef GRAPNEL_GRAPH_STRUCTURE_H
#define GRAPNEL_GRAPH_STRUCTURE_H

#include "api/operations/structure_operations.h"
#include "graph/graph.h"

// ---- Nearly empty graphs (renumber.c)

typedef struct {
    GrB_Index *vertices; // This has the former number of each vertex, or is NULL if none has changed.
    GrB_Index former_n;
} Renumbering;

// Unless the graph is compact, this replaces it by the subgraph of the vertices that have neighbours.
GrB_Info graph_renumber(Graph *graph, Renumbering *renumbering);
// Gives the caller a symmetric matrix as the result, in that type and with the former numbers.
GrB_Info graph_hand_over_edges(Graph *graph, GrB_Matrix *result, GrB_Matrix S, GrB_Type type,
                               const Renumbering *renumbering);

// ---- Degrees (degrees.c)

// Counts each vertex's neighbours in a symmetric matrix, as a full GrB_INT64 vector. A self-loop does not
// count.
GrB_Info graph_neighbour_counts(Graph *graph, GrB_Vector *count, GrB_Matrix S);

#endif
