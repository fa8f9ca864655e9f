// Calls that a plain test program cannot do without. Any thread may make them.
#ifndef PLAIN_MUST_H
#define PLAIN_MUST_H

#include <pthread.h>

#include "grapnel.h"
#include "support/arrays.h"
#include "support/tasks.h"

// Ends the program unless the call succeeds.
#define MUST(call) must_succeed(call, #call)
void must_succeed(GrB_Info info, const char *call);
// Ends it if no thread can be started.
void start_thread(pthread_t *thread, void *(*function)(void *), void *argument);

#endif
