// Closeness and betweenness both search from many sources. In the algebra, each level of each batch of
// searches would be a product whose result is stored only to be summed. So all the searches run as one
// operation, which algo/centrality implements.
#ifndef GRAPNEL_GRAPH_CENTRALITY_SEARCHES_H
#define GRAPNEL_GRAPH_CENTRALITY_SEARCHES_H

#include "algo/centrality/parameters.h"
#include "graph/graph.h"

// Opens the graph, checks the sources, and sets those parameters that tell of them.
GrB_Info searches_open(Graph *graph, CentralityParameters *wanted, GrB_Matrix A, const GrB_Index *sources,
                       GrB_Index count);
// Checks the weights as lengths. If they are all equal the searches count edges, and *unit is the length of
// each. Otherwise it is 1.
GrB_Info searches_use_lengths(Graph *graph, CentralityParameters *wanted, double *unit, WeightRange range);
// Finds for each vertex how many of the sources are other vertices.
GrB_Info count_other_sources(Graph *graph, GrB_Vector *others, const CentralityParameters *wanted);

#endif
