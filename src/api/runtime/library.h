// The rest of the API asks for the library's state through these functions.
#ifndef GRAPNEL_API_RUNTIME_LIBRARY_H
#define GRAPNEL_API_RUNTIME_LIBRARY_H

#include "base/status.h"

static inline bool mode_blocks(GrB_Mode mode) {
    return mode == GrB_BLOCKING || mode == GxB_BLOCKING_GPU;
}

// Returns the mode that was given to GrB_init.
GrB_Mode library_mode(void);

#endif
