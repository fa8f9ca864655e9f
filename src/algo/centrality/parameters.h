// These operations search from each of many sources, and sum a measure of the shortest paths over those
// sources. request->a is square, and has fewer than 2^31 rows. Results are in GrB_FP64.
//
// OPERATION_FARNESS gives two full rows. The first sums the distances to each vertex from the other sources
// that reach it, and the second counts those sources.
//
// OPERATION_DEPENDENCY sums the share of the shortest paths from a source to each target that pass through a
// vertex, as a full row, or along an edge, with a's pattern.
#ifndef GRAPNEL_ALGO_CENTRALITY_PARAMETERS_H
#define GRAPNEL_ALGO_CENTRALITY_PARAMETERS_H

#include "base/status.h"

typedef struct CentralityParameters {
    const uint64_t *sources; // NULL stands for 0, 1, 2 and so on.
    uint64_t source_count;
    bool by_length;     // If this is set, a's values are lengths, and not all equal. Otherwise each is 1.
    double mean_length; // The device paces its searches by this.
    bool is_harmonic;   // Farness then sums the inverses of the positive distances.
    bool counts_ends;   // A path then also passes through its source and its target.
    bool of_edges;
} CentralityParameters;

#endif
