// Starting both libraries, the settings of a run, and reports that say where a failure happened.
//
//   GRAPNEL_TEST_SEED=N     other random choices
//   GRAPNEL_TEST_ROUNDS=N   N times as many of them, and the whole operator sweep on OpenCL
//   GRAPNEL_TEST_VERBOSE=1  prints each call; 2 also prints its operands
//   GRAPNEL_TEST_ORACLE     the path of another SuiteSparse:GraphBLAS
#ifndef GRAPNEL_TESTS_CONTEXT_H
#define GRAPNEL_TESTS_CONTEXT_H

#include <stdint.h>

void differential_start(const char *device);
void differential_stop(void);
// As differential_stop, after asserting that tasks ran, and all of them on that device.
void differential_stop_on(const char *device);

uint64_t context_seed(void);
uint64_t context_rounds(void);
uint64_t context_verbosity(void);

// `pin` may be NULL.
void context_set_episode(unsigned episode, const char *pin);
void context_set_step(const char *description);
_Noreturn void context_fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
