// A small factor or mask reaches only a few lines of the other operands, and the product then reads no
// others.
#ifndef GRAPNEL_ALGO_MXM_NARROWING_H
#define GRAPNEL_ALGO_MXM_NARROWING_H

#include "core/task/task.h"

// This is the last step of the plan. It dispatches the request on just the parts of its operands that matter.
Result mxm_dispatch_narrowed(Scope *scope, const Request *given);

#endif
