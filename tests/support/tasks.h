// How many tasks the library has run, and how many bytes it has moved, since GrB_init. Any thread may ask.
#ifndef GRAPNEL_TESTS_TASKS_H
#define GRAPNEL_TESTS_TASKS_H

#include <stdint.h>

// On "cpu" or "opencl".
uint64_t tasks_on(const char *device);
// Aborts unless the implementation exists.
uint64_t tasks_of(const char *implementation_name);
// Between the host and the device, either way.
uint64_t bytes_transferred(void);

#endif
