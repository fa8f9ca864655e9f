// The sweep of mxv gives the oracle's results on other semirings than the one that `registry_forced` uses.
#include "differential/reach.h"

static void sweep_with(const Palette *palette, unsigned episodes) {
    uint64_t before = tasks_of("mxv_sweep_opencl");
    scenario_run((Scenario){"opencl", palette, .episodes = episodes, .pin = "mxv_sweep_opencl",
                            .verbs = ONLY(MXV) | ONLY(VXM)});
    cr_expect_gt(tasks_of("mxv_sweep_opencl"), before);
}

// Each semiring compiles a kernel for full vectors and one for those with gaps, so most wait for a longer
// run.
Test(swept_semirings, agree_with_the_oracle) {
    differential_start("opencl");
    sweep_with(&palette_boolean, 2);
    if (context_rounds() > 1) {
        sweep_with(&palette_integer, 2);
        sweep_with(&palette_mixed, 2);
        sweep_with(&palette_everything, 3);
    }
    differential_stop();
}
