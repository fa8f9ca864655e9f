// These are the parameters of OPERATION_WALK and OPERATION_SAMPLE. api/operations/sampling_operations.h says
// what those compute.
#ifndef GRAPNEL_ALGO_WALKS_H
#define GRAPNEL_ALGO_WALKS_H

#include "algo/primitives/watched.h"

typedef struct {
    uint64_t seed;
    bool is_weighted;
    float back, near, far; // These are the biases of steps.h.
} WalkParameters;

typedef struct {
    uint64_t seed;
} SampleParameters;

#endif
