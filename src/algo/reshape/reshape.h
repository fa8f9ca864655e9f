// These are the parameters of a request for OPERATION_RESHAPE.
#ifndef GRAPNEL_ALGO_RESHAPE_RESHAPE_H
#define GRAPNEL_ALGO_RESHAPE_RESHAPE_H

#include "core/task/request.h"

// The shape has as many cells as a has, and their number fits 64 bits.
typedef struct {
    uint64_t row_count, column_count;
} ReshapeParameters;

static inline const ReshapeParameters *reshape_parameters(const Request *request) {
    return request->parameters;
}

#endif
