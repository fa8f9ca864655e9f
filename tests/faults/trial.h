// Trials: a scenario is run with one fault, and held to what it gives on the CPU without any.
#ifndef GRAPNEL_TESTS_FAULTS_TRIAL_H
#define GRAPNEL_TESTS_FAULTS_TRIAL_H

#include "inject.h"
#include "scenario.h"

enum { HANG_SECONDS = 300 };

// In memory that all the program's processes share.
typedef struct {
    long injected[FAULT_KINDS];
    long recovered, refused, invalidated; // how those trials ended
    long passed, failed;                  // checks of any kind
    bool is_quiet;                        // about those that fail
    char current[256];                    // for the report of a crash or a hang
} Tally;

extern Tally *tally;
extern const char *const fault_names[FAULT_KINDS];

// Counts a check, and reports it under tally->current if it has failed.
bool expect(bool is_right, const char *format, ...) __attribute__((format(printf, 2, 3)));

typedef struct {
    const Scenario *scenario;
    const Setting *setting;
    const char *device;
    const char *pin;      // an implementation, or NULL
    void (*before)(void); // each trial, or NULL
} Trial;

// Without a fault.
void trial_run(Trial trial);
// With the fault at its first chance, then at its second, and so on until there are no more.
void trial_sweep(Trial trial, Fault fault);

const Scenario *scenario_named(const char *name);
// NULL past the last.
const Scenario *scenario_at(size_t index);

#endif
