// These are the parameters of a request for OPERATION_ASYMMETRY.
#ifndef GRAPNEL_ALGO_ASYMMETRY_H
#define GRAPNEL_ALGO_ASYMMETRY_H

#include "core/task/request.h"

typedef struct {
    bool compares_bits; // If set, 0.0 differs from -0.0, and one NaN from another.
} AsymmetryParameters;

static inline const AsymmetryParameters *asymmetry_parameters(const Request *request) {
    return request->parameters;
}

#endif
