// The dispatcher: of the implementations that can run a task, it runs the one that costs least.
#ifndef GRAPNEL_CORE_DISPATCH_H
#define GRAPNEL_CORE_DISPATCH_H

#include "core/task.h"

void dispatch(Task *task);

#endif
