// Random calls whose scalars, vectors and matrices were made as another of those kinds. The oracle gets
// objects of the kinds that each call takes.
#include "differential/scenario.h"

static void play_casts(Plan plan) {
    plan.casts = true;
    plan.verbs = ALL_VERBS;
    differential_start(plan.device);
    scenario_run(plan);
    differential_stop_on(plan.device);
}

Test(differential_casts, on_the_cpu) {
    play_casts((Plan){"cpu", &palette_everything, .episodes = 200, .calls = 12});
}

Test(differential_casts, in_long_sequences) {
    play_casts((Plan){"cpu", &palette_integer, .episodes = 20, .calls = 100});
}

Test(differential_casts, with_huge_dimensions) {
    play_casts((Plan){"cpu", &palette_everything, .episodes = 60, .calls = 15, .huge = true});
}

Test(differential_casts, in_every_format) {
    play_casts((Plan){"cpu", &palette_everything, .episodes = 60, .calls = 20, .formats = true});
}

Test(differential_casts, on_opencl) {
    play_casts((Plan){"opencl", &palette_minimal, .episodes = 20, .calls = 15});
}
