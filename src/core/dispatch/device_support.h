// The reasons why the device cannot run a request, whichever implementation would run it there.
#ifndef GRAPNEL_CORE_DISPATCH_DEVICE_SUPPORT_H
#define GRAPNEL_CORE_DISPATCH_DEVICE_SUPPORT_H

#include "core/task/task.h"

// Returns the reason as the trace prints it, or NULL if the device can run the request.
const char *why_device_cannot_run(const Request *request);
// The same for one type. A device that flushes subnormal numbers gets fp32 only if the user has chosen it.
const char *why_device_cannot_compute_in(TypeCode type);

// Returns the reason why a run on the device failed, if the CPU can take over. Otherwise it returns NULL.
const char *why_device_run_failed(const Scope *scope, const Request *request);

#endif
