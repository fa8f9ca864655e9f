// Random calls whose scalars, vectors and matrices were made as another of those kinds. The oracle gets
// objects of the kinds that each call takes.
#include "differential/scenario.h"

static void run_casts(Scenario scenario) {
    scenario.casts = true;
    scenario.verbs = ALL_VERBS;
    differential_start(scenario.device);
    scenario_run(scenario);
    differential_stop_on(scenario.device);
}

Test(differential_casts, on_the_cpu) {
    run_casts((Scenario){"cpu", &palette_everything, .episodes = 200, .calls = 12});
}

Test(differential_casts, in_long_sequences) {
    run_casts((Scenario){"cpu", &palette_integer, .episodes = 20, .calls = 100});
}

Test(differential_casts, with_huge_dimensions) {
    run_casts((Scenario){"cpu", &palette_everything, .episodes = 60, .calls = 15, .huge = true});
}

Test(differential_casts, in_every_format) {
    run_casts((Scenario){"cpu", &palette_everything, .episodes = 60, .calls = 20, .formats = true});
}

Test(differential_casts, on_opencl) {
    run_casts((Scenario){"opencl", &palette_minimal, .episodes = 20, .calls = 15});
}
