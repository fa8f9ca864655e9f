// The parameters of a request for OPERATION_SUBASSIGN.
#ifndef GRAPNEL_ALGO_SUBASSIGN_H
#define GRAPNEL_ALGO_SUBASSIGN_H

#include "core/task/request.h"

// The region lies within the frame. It comes first, so that the same parameters can serve OPERATION_ASSIGN.
typedef struct {
    Region region, frame;
} SubassignParameters;

#endif
