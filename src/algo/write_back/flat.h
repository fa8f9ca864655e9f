// A matrix that is by column or packed is written back into where it lies, without a copy in row order.
#ifndef GRAPNEL_ALGO_WRITE_BACK_FLAT_H
#define GRAPNEL_ALGO_WRITE_BACK_FLAT_H

#include "core/task/task.h"

// Returns the updated output. It is missing, and nothing has changed, if the write-back is of another kind.
Storage write_back_flat(Scope *scope, const Request *request);

#endif
