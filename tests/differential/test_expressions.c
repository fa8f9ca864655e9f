// Random calls that work cell by cell, on dense operands, whose results feed each other before they are read.
#include "differential/scenario.h"
#include "support/settings.h"

#define BY_CELL (APPLIES | ELEMENT_WISE_CALLS | ONLY(ASSIGN) | ONLY(ASSIGN_SCALAR) | ONLY(REDUCE))
#define AMONG_OTHERS (BY_CELL | PRODUCTS | ELEMENT_CALLS | OBJECT_CALLS | ONLY(CONCAT) | ONLY(CONVERT))

static void run_expressions(Scenario scenario, uint64_t least_expressions) {
    differential_start(scenario.device);
    set_tuning("least_fused", 2);
    scenario.is_fusible = true;
    scenario_run(scenario);
    cr_expect_geq(tasks_of(strcmp(scenario.device, "cpu") == 0 ? "expression_cpu" : "expression_opencl"),
                  least_expressions);
    if (scenario.changes_device)
        differential_stop();
    else
        differential_stop_on(scenario.device);
}

Test(differential_cpu, expressions_of_every_type) {
    run_expressions((Scenario){"cpu", &palette_everything, BY_CELL, .episodes = 100, .calls = 40}, 200);
}

Test(differential_cpu, expressions_among_other_calls) {
    run_expressions(
        (Scenario){"cpu", &palette_mixed, AMONG_OTHERS, .episodes = 60, .calls = 80, .formats = true}, 100);
}

Test(differential_opencl, expressions) {
    run_expressions((Scenario){"opencl", &palette_minimal, BY_CELL, .episodes = 4, .calls = 40}, 5);
}

Test(differential_opencl, expressions_by_the_interpreter) {
    set_tuning("hot_runs", UINT32_MAX);
    run_expressions((Scenario){"opencl", &palette_minimal, BY_CELL, .episodes = 4, .calls = 40}, 5);
}

Test(differential_opencl, expressions_while_the_device_changes) {
    run_expressions((Scenario){"opencl", &palette_minimal, AMONG_OTHERS, .episodes = 5, .calls = 60,
                               .changes_device = true},
                    1);
}
