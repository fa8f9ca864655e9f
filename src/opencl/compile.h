// These functions build a program from its source, or load it from the cache on disk. Any thread may call
// them.
#ifndef GRAPNEL_OPENCL_COMPILE_H
#define GRAPNEL_OPENCL_COMPILE_H

#include "opencl/device.h"

// The name is only for messages. A failure's message carries the compiler's log.
GrB_Info compile_program(cl_program *program, const char *name, const char *source);
// Tells whether compile_program would only have to load it.
bool compile_is_cached(const char *source);
// Returns the time spent on compiling all programs, or on loading them from the cache.
double compile_seconds_spent(void);
// Returns the calling thread's share of that.
double compile_seconds_of_thread(void);

// Bypasses the disk cache, and the device need not be open. The program is not counted as a live object.
GrB_Info compile_source(cl_program *program, const DeviceDescription *device, cl_context context,
                        const char *name, const char *source);

#endif
