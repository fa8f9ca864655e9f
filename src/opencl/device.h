// This module opens and closes the one OpenCL device of a process, and turns its errors into statuses.
#ifndef GRAPNEL_OPENCL_DEVICE_H
#define GRAPNEL_OPENCL_DEVICE_H

#include "opencl/platform.h"

// A device owns its context, queues, pool, programs, prices and tuning: see opencl/device_state.h.
typedef struct Device Device;

// Succeeds at once if that device is open already, and fails if another is. The context may be NULL.
// A device that has no verdict yet must pass the self-test first.
GrB_Info opencl_open(const DeviceDescription *description, cl_context given);
// Waits for all work, then releases everything.
void opencl_close(void);

// These two return NULL unless a device is open. A task finds the Device in its scope.
Device *device_if_open(void);
const DeviceDescription *opencl_device(void);
cl_context opencl_context(void);
// Makes a context with that device alone, which the caller must release.
GrB_Info opencl_create_context(cl_context *context, const DeviceDescription *description);
bool opencl_has_fp64(void);

// Turns what an OpenCL call returned into a status and a message. Whatever the device has too little of is
// GrB_OUT_OF_MEMORY, after which the CPU can take the task.
GrB_Info opencl_check(cl_int code, const char *call);

// Once a command has ended in error, OpenCL promises nothing of any queue of the context. So the device has
// *failed*: it gets no more commands, and what only it holds is lost.
bool opencl_has_failed(void);
// Returns GrB_INVALID_OBJECT if the device has failed.
GrB_Info opencl_check_alive(void);
// Checks a call whose every error means that the device has failed.
GrB_Info opencl_check_vital(cl_int code, const char *call);
// Returns when the command is over, and fails only if the device has.
GrB_Info opencl_wait(cl_event event);

// Sanitizers cannot see inside a driver, so we count the objects that we create (+1) and release (-1).
void opencl_count_objects(int change);
size_t opencl_live_objects(void);
// Releases an event that has been counted. Accepts NULL.
void opencl_release_event(cl_event event);

#endif
