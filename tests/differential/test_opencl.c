// Random calls on OpenCL. Each test keeps to one small palette, and so to a few programs.
#include "differential/scenario.h"
#include "support/settings.h"

static void run_on_opencl(Scenario scenario) {
    scenario.device = "opencl";
    differential_start("opencl");
    scenario_run(scenario);
    differential_stop_on("opencl");
}

static void stop_after_both_ran(void) {
    cr_assert_gt(tasks_on("cpu"), 0);
    cr_assert_gt(tasks_on("opencl"), 0);
    differential_stop();
}

Test(differential_opencl, integer) {
    run_on_opencl((Scenario){.palette = &palette_integer, .verbs = ALL_VERBS, .episodes = 40, .calls = 12});
}

Test(differential_opencl, floating) {
    run_on_opencl((Scenario){.palette = &palette_floating, .verbs = ALL_VERBS, .episodes = 25, .calls = 12});
}

Test(differential_opencl, boolean) {
    run_on_opencl((Scenario){.palette = &palette_boolean, .verbs = ALL_VERBS, .episodes = 25, .calls = 12});
}

Test(differential_opencl, mixed_types) {
    run_on_opencl((Scenario){.palette = &palette_mixed, .verbs = ALL_VERBS, .episodes = 10, .calls = 12});
}

Test(differential_opencl, long_sequences) {
    run_on_opencl((Scenario){.palette = &palette_minimal, .verbs = ALL_VERBS, .episodes = 5, .calls = 100});
}

Test(differential_opencl, huge_dimensions) {
    run_on_opencl((Scenario){
        .palette = &palette_minimal, .verbs = ALL_VERBS, .episodes = 20, .calls = 12, .huge = true});
}

Test(differential_opencl, wide_indices) {
    differential_start("opencl");
    set_tuning("narrow_limit", 0);
    scenario_run((Scenario){"opencl", &palette_minimal, ALL_VERBS, .episodes = 20, .calls = 12});
    differential_stop_on("opencl");
}

Test(differential_opencl, function_pointers_run_on_the_cpu) {
    differential_start("opencl");
    scenario_run((Scenario){"opencl", &palette_user_defined, ALL_VERBS, .episodes = 20, .calls = 12});
    stop_after_both_ran();
}

Test(differential_opencl, device_changes_between_calls) {
    differential_start("opencl");
    scenario_run((Scenario){"opencl", &palette_minimal, ALL_VERBS, .episodes = 12, .calls = 100,
                            .changes_device = true});
    stop_after_both_ran();
}

Test(differential_opencl, huge_dimensions_while_the_device_changes) {
    differential_start("opencl");
    scenario_run((Scenario){"opencl", &palette_minimal, ALL_VERBS, .episodes = 5, .calls = 80, .huge = true,
                            .changes_device = true});
    stop_after_both_ran();
}

Test(differential_opencl, formats) {
    run_on_opencl((Scenario){
        .palette = &palette_minimal, .verbs = ALL_VERBS, .episodes = 60, .calls = 15, .formats = true});
}

Test(differential_opencl, formats_in_products) {
    run_on_opencl((Scenario){
        .palette = &palette_positional, .verbs = PRODUCTS | ONLY(MXM), .episodes = 120, .formats = true});
}

Test(differential_opencl, formats_with_wide_indices) {
    differential_start("opencl");
    set_tuning("narrow_limit", 0);
    scenario_run((Scenario){"opencl", &palette_minimal, ONLY(MXM) | RESHAPES | ONLY(CONVERT), .episodes = 20,
                            .calls = 6, .formats = true});
    differential_stop_on("opencl");
}

Test(differential_opencl, formats_while_the_device_changes) {
    differential_start("opencl");
    scenario_run((Scenario){"opencl", &palette_minimal, ALL_VERBS, .episodes = 10, .calls = 80,
                            .formats = true, .changes_device = true});
    stop_after_both_ran();
}
