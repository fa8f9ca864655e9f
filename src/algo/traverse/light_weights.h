// Shortest paths run along the light edges, so those tell the scale of the distances. The mean weight would
// tell only of the heavy ones.
#ifndef GRAPNEL_ALGO_TRAVERSE_LIGHT_WEIGHTS_H
#define GRAPNEL_ALGO_TRAVERSE_LIGHT_WEIGHTS_H

#include "core/task/task.h"

// Both are positive.
typedef struct {
    double least;
    double lightest_of_vertex; // An average vertex has one edge that weighs no more than this.
} LightWeights;

// Estimates them from a sample of the weights that are not 0. The matrix keeps the estimates. It is CSR, has
// entries, and is not iso.
LightWeights light_weights(Scope *scope, const Storage *graph);

#endif
