// A scenario is a few steps, and most steps are one public call.
#ifndef GRAPNEL_TESTS_FAULTS_SCENARIO_H
#define GRAPNEL_TESTS_FAULTS_SCENARIO_H

#include "base/status.h"
#include "world.h"

enum { MOST_STEPS = 9 };

typedef GrB_Info (*StepFunction)(World *w);

typedef struct {
    const char *name;
    StepFunction steps[MOST_STEPS + 1]; // the list ends in NULL
    const Setting *setting;             // if it suits only one
    bool is_piecemeal; // a step that fails may have finished some of its outputs, as a schedule does
    bool is_long;      // it makes so many calls that the device gets only a tiny graph
    bool needs_device;
    bool reads_files; // whose messages are gn_io_last_error's
} Scenario;

// Each list ends in one without a name.
extern const Scenario operation_scenarios[], object_scenarios[], operator_scenarios[], handle_scenarios[],
    background_scenarios[], graph_scenarios[], pack_scenarios[];

// The step of that one call, on the world `w`.
#define STEP(name, call)             \
    static GrB_Info name(World *w) { \
        (void)w;                     \
        return call;                 \
    }
// A table of such steps gives their functions with STEP, and their scenarios with this.
#define ALONE(step, call) {.name = #step, .steps = {step}},

#endif
