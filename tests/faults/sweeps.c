// Which scenarios meet which faults, in which settings.
#include "parts.h"

#include "plain/residence.h"
#include "support/settings.h"

const Setting settings[] = {
    {.name = "sparse", .shape = SPARSE},
    {.name = "full and updated", .shape = FULL, .is_masked = true, .accumulates = true, .is_resident = true},
    {.name = "edited and masked", .shape = EDITED, .is_masked = true, .is_blocking = true},
    {.name = "held", .shape = HELD, .accumulates = true, .uses_slabs = true},
    {.name = "gapped",
     .shape = GAPPED,
     .is_masked = true,
     .complements_and_replaces = true,
     .is_threaded = true},
    {.name = "thin", .shape = THIN, .accumulates = true, .is_resident = true},
    {.name = "packed", .shape = PACKED},
    {.name = "iso", .shape = ISO, .is_masked = true, .accumulates = true, .complements_and_replaces = true},
    {.name = "by column", .shape = BY_COLUMN, .is_resident = true, .is_blocking = true},
    {.name = "sparse and updated",
     .shape = SPARSE,
     .is_masked = true,
     .accumulates = true,
     .is_threaded = true},
};
static const size_t setting_count = LENGTH_OF(settings);
static const Setting corner = {.name = "corner", .shape = CORNER};

void start_library(void) {
    set_tuning("cache_binaries", 0);
    tuning_shrink();
    MUST(GrB_init(GrB_NONBLOCKING));
}

static bool is_on_cpu(Trial trial) {
    return strcmp(trial.device, "cpu") == 0;
}

static void sweep_all_faults(Trial trial) {
    for (Fault fault = 0; fault < (is_on_cpu(trial) ? FAULT_SHORTAGE : FAULT_KINDS); fault++)
        if (fault != FAULT_EXHAUSTION || is_on_cpu(trial) || trial.scenario->needs_device)
            trial_sweep(trial, fault);
}

// Each scenario has that many of the settings, which it takes in turn with the others.
static void sweep_scenarios(const char *device, const char *quick_names, size_t settings_each) {
    for (size_t index = 0; scenario_at(index); index++) {
        Trial trial = {.scenario = scenario_at(index), .device = device};
        const Setting *own = trial.scenario->is_long && !is_on_cpu(trial) ? &corner : trial.scenario->setting;
        if (!is_chosen(trial.scenario, quick_names) || (trial.scenario->needs_device && is_on_cpu(trial)))
            continue;
        for (size_t k = 0; k < (own ? 1 : settings_each); k++) {
            trial.setting =
                own ? own : &settings[(index + k * setting_count / settings_each) % setting_count];
            sweep_all_faults(trial);
        }
    }
}

static void run_steps(const Scenario *scenario, World *world) {
    for (const StepFunction *step = scenario->steps; *step; step++)
        MUST((*step)(world));
}

// Pins the implementation, and sweeps the first scenario and setting in which it then runs.
static void sweep_implementation(size_t entry) {
    const gn_implementation_info *info = gn_implementation_get(entry);
    for (size_t index = 0; scenario_at(index); index++)
        for (size_t k = 0; k < setting_count && !scenario_at(index)->setting; k++) {
            World world = world_new(&settings[k], "cpu");
            MUST(gn_implementation_pin(info->name));
            run_steps(scenario_at(index), &world);
            MUST(gn_implementation_pin(NULL));
            world_free(&world);
            if (gn_implementation_run_count(entry) > 0) {
                sweep_all_faults((Trial){scenario_at(index), &settings[k], info->device, info->name, NULL});
                return;
            }
        }
    expect(false, "no scenario reaches %s", info->name);
}

static void sweep_the_unreached(const char *device) {
    for (size_t entry = 0; !options.only && entry < gn_implementation_count(); entry++)
        if (strcmp(gn_implementation_get(entry)->device, device) == 0 &&
            gn_implementation_run_count(entry) == 0)
            sweep_implementation(entry);
}

void sweep_cpu(void) {
    start_library();
    sweep_scenarios("cpu", NULL, options.is_full ? setting_count : 1);
    if (options.is_full)
        sweep_the_unreached("cpu");
    expect(tasks_on("opencl") == 0, "tasks ran on the device");
    expect(options.only || tally->injected[FAULT_EXHAUSTION] > 0, "no fault was injected");
}

// Whether an input leaves the device while the steps run, which is when the faults strike.
static bool evicts_an_input(const Scenario *scenario) {
    World world = world_new(scenario->setting, "opencl");
    bool was_there[INPUT_MATRICES], has_left = false;
    for (size_t k = 0; k < INPUT_MATRICES; k++)
        was_there[k] = values_are_on_device(world.matrices[k]);
    run_steps(scenario, &world);
    for (size_t k = 0; k < INPUT_MATRICES; k++)
        has_left |= was_there[k] && !values_are_on_device(world.matrices[k]);
    world_free(&world);
    return has_left;
}

static void expect_device_was_full(void) {
    snprintf(tally->current, sizeof tally->current, "a full device");
    expect(tasks_of("m_reduce_streamed_opencl") > 0, "nothing was streamed");
    expect(evicts_an_input(scenario_named("eviction")), "nothing was evicted");
}

void sweep_opencl(void) {
    start_library();
    sweep_scenarios("opencl", "@(mxv|fused_vectors|upload_later|wrapped_vector|eviction|too_small_a_device)",
                    options.is_full ? 2 : 1);
    if (options.is_full)
        sweep_the_unreached("opencl");
    if (options.only)
        return;
    expect(tasks_on("opencl") > 0, "no task ran on the device");
    for (Fault fault = 0; fault < FAULT_KINDS; fault++)
        expect(fault == FAULT_EXHAUSTION || tally->injected[fault] > 0, "no %s was injected",
               fault_names[fault]);
    expect_device_was_full();
}

// ---- Canaries

static GrB_Info leak(World *w) {
    GrB_Matrix spare = NULL;
    TRY(GrB_Matrix_new(&spare, w->type, N, N));
    TRY(GrB_Matrix_dup(&w->made, w->A));
    return GrB_free(&spare);
}

static GrB_Info leak_event(World *w) {
    cl_event event = NULL;
    TRY(gn_cl_vector_event(&event, w->u));
    TRY(GrB_Matrix_dup(&w->made, w->A));
    clReleaseEvent(event);
    return GrB_SUCCESS;
}

static GrB_Info stop_halfway(World *w) {
    TRY(GrB_Matrix_clear(w->C));
    return GrB_transpose(w->C, NULL, NULL, w->A, NULL);
}

static GrB_Info hide_failure(World *w) {
    (void)GrB_transpose(w->C, NULL, NULL, w->A, NULL);
    return GrB_SUCCESS;
}

static GrB_Info mistake_failure(World *w) {
    return GrB_Matrix_dup(&w->made, w->A) == GrB_SUCCESS ? GrB_SUCCESS : GrB_INVALID_VALUE;
}

void sweep_canaries(void) {
    const StepFunction canaries[] = {leak, leak_event, stop_halfway, hide_failure, mistake_failure};
    start_library();
    for (size_t k = 0; k < LENGTH_OF(canaries); k++) {
        Tally before = *tally;
        tally->is_quiet = true;
        Scenario scenario = {.name = "canary", .steps = {canaries[k]}};
        trial_sweep((Trial){.scenario = &scenario, .setting = settings, .device = "cpu"}, FAULT_ALLOCATION);
        bool was_caught = tally->failed > before.failed;
        *tally = before;
        expect(was_caught, "canary %zu was not caught", k);
    }
}
