// OPERATION_SPANNING keeps the entries of a graph that make its spanning forest of least weight, whatever
// their directions. The graph has two vertices or more, and from 1 to 2^32 - 2 entries, whose type is real
// and none of which is NaN.
#ifndef GRAPNEL_ALGO_SPANNING_H
#define GRAPNEL_ALGO_SPANNING_H

#include <stdbool.h>

typedef struct {
    bool is_greatest; // The forest has the greatest weight instead.
} SpanningParameters;

#endif
