// Source text to a built program, by way of the cache on disk.
#ifndef GRAPNEL_OPENCL_COMPILE_H
#define GRAPNEL_OPENCL_COMPILE_H

#include "opencl/device.h"

// The name is only for messages. A failure's message carries the compiler's log.
GrB_Info compile_program(cl_program *program, const char *name, const char *source);
// On compiling all programs, or on loading them from the cache.
double compile_seconds_spent(void);

#endif
