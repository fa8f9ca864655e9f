// These are the parameters of OPERATION_COMMUNITIES.
#ifndef GRAPNEL_ALGO_COMMUNITIES_PARAMETERS_H
#define GRAPNEL_ALGO_COMMUNITIES_PARAMETERS_H

#include "grapnel_core.h"

typedef enum { SEARCH_BY_LEIDEN, SEARCH_BY_LOUVAIN, SEARCH_BY_LABELS } CommunityMethod;

typedef struct CommunitySearch {
    CommunityMethod method;
    uint64_t seed, most_iterations;
    double resolution, volume; // The volume is that of all vertices.
    uint64_t *iterations;      // This gets the number that were made.
} CommunitySearch;

#endif
