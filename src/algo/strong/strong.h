// OPERATION_STRONG labels each vertex with the least vertex of its strongly connected component. The graph
// has edges.
#ifndef GRAPNEL_ALGO_STRONG_H
#define GRAPNEL_ALGO_STRONG_H

#include "core/dispatch/registry.h"

typedef struct {
    bool is_sequential; // The device has found little to do in parallel, and leaves this graph to the host.
} StrongParameters;

#endif
