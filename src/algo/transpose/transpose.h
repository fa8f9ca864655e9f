// These are the parameters of a request for OPERATION_TRANSPOSE.
#ifndef GRAPNEL_ALGO_TRANSPOSE_H
#define GRAPNEL_ALGO_TRANSPOSE_H

#include "core/dispatch/registry.h"
#include "core/task/request.h"

typedef struct {
    bool conjugates;
} TransposeParameters;

static inline const TransposeParameters *transpose_parameters(const Request *request) {
    return request->parameters;
}

// Estimates a transpose of CSR by a radix sort.
Cost transpose_sort_cost(const Request *request);

#endif
