// The one OpenCL device that this process has opened.
#ifndef GRAPNEL_OPENCL_DEVICE_H
#define GRAPNEL_OPENCL_DEVICE_H

#include "opencl/platform.h"

// Succeeds at once if that device is open already, and fails if another is. The context may be NULL.
GrB_Info opencl_open(const Device *device, cl_context given);
// Waits for all work, then releases everything.
void opencl_close(void);

// NULL until a device is open.
const Device *opencl_device(void);
cl_context opencl_context(void);
bool opencl_has_fp64(void);

// The status and message for what an OpenCL call returned.
GrB_Info opencl_check(cl_int code, const char *call);

// Sanitizers cannot see inside a driver, so we count the objects that we create (+1) and release (-1).
void opencl_count_objects(int change);
size_t opencl_live_objects(void);
// Of one that has been counted. Accepts NULL.
void opencl_release_event(cl_event event);

#endif
