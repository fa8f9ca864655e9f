// The parts of the program. Each has a process of its own, in an empty folder, and starts the library itself.
#ifndef GRAPNEL_TESTS_FAULTS_PARTS_H
#define GRAPNEL_TESTS_FAULTS_PARTS_H

#include "trial.h"

typedef struct {
    bool is_full;
    const char *only; // a pattern for the names of scenarios, or NULL
} Options;

extern Options options;

// Whether it matches `only`, or else the pattern of the quick form. NULL matches all.
bool is_chosen(const Scenario *scenario, const char *quick_names);
// Runs it in a child, which must exit with 0.
void run_apart(void (*body)(void));

// ---- sweeps.c

extern const Setting settings[];

// With shrunk sizes, and without the cache on disk.
void start_library(void);
void sweep_cpu(void);
void sweep_opencl(void);
// Scenarios that break the promises themselves, and must be caught.
void sweep_canaries(void);

void check_devices(void);
void check_self_test(void);
void check_cache(void);
void check_compiling(void);
void check_first_run(void);
void check_exit(void);
void check_fork(void);

#endif
