// These are the parameters of a request for OPERATION_WEDGES.
#ifndef GRAPNEL_ALGO_WEDGES_H
#define GRAPNEL_ALGO_WEDGES_H

#include "core/task/request.h"

typedef struct {
    bool is_lower; // If set, only the edges below the diagonal count.
} WedgesParameters;

static inline const WedgesParameters *wedges_parameters(const Request *request) {
    return request->parameters;
}

#endif
