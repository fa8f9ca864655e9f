// A query says where a search starts, and where it may stop.
#ifndef GRAPNEL_ALGO_TRAVERSE_PATH_QUERY_H
#define GRAPNEL_ALGO_TRAVERSE_PATH_QUERY_H

#include <stdint.h>

// The result has exactly the vertices that are no farther than the target, and no farther than the cutoff.
typedef struct {
    const uint64_t *sources; // There is at least one, and they rise.
    uint64_t source_count;
    uint64_t target; // UINT64_MAX stands for none.
    double cutoff;   // It is not negative, and may be infinite.
} PathQuery;

#endif
