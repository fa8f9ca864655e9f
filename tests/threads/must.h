// What the plain test programs share. Any thread may call these.
#ifndef THREADS_MUST_H
#define THREADS_MUST_H

#include <pthread.h>

#include "grapnel.h"

// Ends the program unless the call succeeds.
#define MUST(call) must_succeed(call, #call)
void must_succeed(GrB_Info info, const char *call);
// Ends it if no thread can be started, or if there is no memory.
void start_thread(pthread_t *thread, void *(*function)(void *), void *argument);
void *must_allocate(size_t count, size_t size);

// The tasks that have run on "cpu" or "opencl", or with the implementation of that name.
uint64_t tasks_run(const char *device_or_name);

#endif
