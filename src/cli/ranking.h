#ifndef GN_CLI_RANKING_H
#define GN_CLI_RANKING_H

#include "GraphBLAS.h"

typedef struct {
    GrB_Index vertex;
    double value;
} ranked_vertex;

typedef struct {
    ranked_vertex *places; // the caller frees it, even after a failure
    size_t count;
} vertex_ranking;

// At most `most` of the vector's highest entries, highest first. Among equals the lower index comes first.
bool rank_vertices(vertex_ranking *ranking, GrB_Vector values, uint64_t most);

#endif
