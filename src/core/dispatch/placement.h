// Placement keeps the user's choice of device, and finds the device that it names.
#ifndef GRAPNEL_CORE_DISPATCH_PLACEMENT_H
#define GRAPNEL_CORE_DISPATCH_PLACEMENT_H

#include "core/task/task.h"

// The choice is "auto", "cpu", "gpu", "opencl" or "opencl:N". A failure leaves the earlier choice.
GrB_Info placement_select(const char *choice);
// Opens the device that one of the last three names.
GrB_Info placement_open(const char *choice);

// Returns BACKEND_UNDECIDED under "auto".
Backend placement_forced(void);

#endif
