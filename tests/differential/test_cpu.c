// Random calls on the CPU, with every type and operator.
#include "differential/scenario.h"
#include "support/settings.h"

static void run_on_cpu(Scenario scenario) {
    scenario.device = "cpu";
    scenario.palette = scenario.palette ? scenario.palette : &palette_everything;
    differential_start("cpu");
    scenario_run(scenario);
    cr_assert_null(gn_device_in_use());
    differential_stop_on("cpu");
}

Test(differential_cpu, builds) {
    run_on_cpu((Scenario){.verbs = BUILDS, .episodes = 400});
}

Test(differential_cpu, elements_and_copies) {
    run_on_cpu((Scenario){.verbs = ELEMENT_CALLS | OBJECT_CALLS, .episodes = 60, .calls = 40});
}

Test(differential_cpu, products) {
    run_on_cpu((Scenario){.verbs = PRODUCTS, .episodes = 1500});
}

Test(differential_cpu, element_wise) {
    run_on_cpu((Scenario){.verbs = ELEMENT_WISE_CALLS, .episodes = 800});
}

Test(differential_cpu, applies) {
    run_on_cpu((Scenario){.verbs = APPLIES, .episodes = 800});
}

Test(differential_cpu, reductions) {
    run_on_cpu((Scenario){.verbs = REDUCTIONS, .episodes = 600});
}

Test(differential_cpu, assignments) {
    run_on_cpu((Scenario){.verbs = ASSIGNMENTS, .episodes = 1200});
}

Test(differential_cpu, matrix_products) {
    run_on_cpu((Scenario){.verbs = ONLY(MXM), .episodes = 400});
}

Test(differential_cpu, kronecker_products) {
    run_on_cpu((Scenario){.verbs = ONLY(KRONECKER), .episodes = 150});
}

Test(differential_cpu, selections) {
    run_on_cpu((Scenario){.verbs = ONLY(SELECT), .episodes = 300});
}

Test(differential_cpu, extractions) {
    run_on_cpu((Scenario){.verbs = EXTRACTIONS, .episodes = 500});
}

Test(differential_cpu, reshapes) {
    run_on_cpu((Scenario){.verbs = RESHAPES, .episodes = 200});
}

Test(differential_cpu, transposes) {
    run_on_cpu((Scenario){.verbs = ONLY(TRANSPOSE), .episodes = 300});
}

Test(differential_cpu, long_sequences) {
    run_on_cpu((Scenario){.verbs = ALL_VERBS, .episodes = 30, .calls = 100});
}

// With one type nothing is cast, and objects alias and are updated in place more often.
Test(differential_cpu, long_sequences_of_one_type) {
    run_on_cpu((Scenario){.palette = &palette_integer, .verbs = ALL_VERBS, .episodes = 30, .calls = 100});
}

Test(differential_cpu, user_defined) {
    run_on_cpu(
        (Scenario){.palette = &palette_user_defined, .verbs = ALL_VERBS, .episodes = 100, .calls = 20});
}

Test(differential_cpu, huge_dimensions) {
    run_on_cpu((Scenario){.verbs = ALL_VERBS, .episodes = 100, .calls = 20, .huge = true});
}

Test(differential_cpu, huge_dimensions_of_one_type) {
    run_on_cpu((Scenario){
        .palette = &palette_integer, .verbs = ALL_VERBS, .episodes = 15, .calls = 100, .huge = true});
}

// Small objects get 32-bit indices and larger ones 64-bit, so both widths also meet in one call.
Test(differential_cpu, wide_indices) {
    differential_start("cpu");
    set_tuning("narrow_limit", 40);
    scenario_run((Scenario){"cpu", &palette_everything, ALL_VERBS, .episodes = 100, .calls = 20});
    differential_stop_on("cpu");
}

Test(differential_cpu, formats) {
    run_on_cpu((Scenario){.verbs = ALL_VERBS, .episodes = 80, .calls = 20, .formats = true});
}

Test(differential_cpu, formats_of_one_type) {
    run_on_cpu((Scenario){
        .palette = &palette_integer, .verbs = ALL_VERBS, .episodes = 30, .calls = 100, .formats = true});
}

Test(differential_cpu, formats_in_products) {
    run_on_cpu((Scenario){.verbs = PRODUCTS | ONLY(MXM) | REDUCTIONS, .episodes = 800, .formats = true});
}

Test(differential_cpu, formats_of_user_defined_types) {
    run_on_cpu((Scenario){
        .palette = &palette_user_defined, .verbs = ALL_VERBS, .episodes = 50, .calls = 20, .formats = true});
}

Test(differential_cpu, formats_with_wide_indices) {
    differential_start("cpu");
    set_tuning("narrow_limit", 20);
    scenario_run(
        (Scenario){"cpu", &palette_everything, ALL_VERBS, .episodes = 50, .calls = 20, .formats = true});
    differential_stop_on("cpu");
}
