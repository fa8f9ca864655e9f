#include "trial.h"

#include <unistd.h>

#include "base/source.h"
#include "core/schedule/schedule.h"
#include "core/schedule/workers.h"
#include "opencl/queue.h"

Tally *tally;
const char *const fault_names[FAULT_KINDS] = {"allocation", "exhaustion", "shortage",
                                              "refusal",    "command",    "driver"};

bool expect(bool is_right, const char *format, ...) {
    *(is_right ? &tally->passed : &tally->failed) += 1;
    if (is_right || tally->is_quiet)
        return is_right;
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "WRONG: %s: ", tally->current);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return false;
}

const Scenario *scenario_at(size_t index) {
    const Scenario *lists[] = {operation_scenarios,  object_scenarios, operator_scenarios, handle_scenarios,
                               background_scenarios, graph_scenarios,  pack_scenarios};
    for (size_t k = 0; k < LENGTH_OF(lists); k++)
        for (const Scenario *scenario = lists[k]; scenario->name; scenario++)
            if (index-- == 0)
                return scenario;
    return NULL;
}

const Scenario *scenario_named(const char *name) {
    size_t index = 0;
    while (strcmp(scenario_at(index)->name, name) != 0)
        index++;
    return scenario_at(index);
}

// ---- Playing

// A trial, and the world as it should be before each step. A wait for all objects is the last step.
typedef struct {
    Trial trial;
    size_t step_count;
    Album albums[MOST_STEPS + 2];
} Script;

// Stops at `end` or at a failure, and leaves *step there.
static GrB_Info run_script(const Script *script, World *world, size_t *step, size_t end) {
    const StepFunction *steps = script->trial.scenario->steps;
    for (; *step < end; ++*step) {
        status_describe("%s", "");
        TRY(steps[*step] ? steps[*step](world) : world_wait(world));
    }
    return GrB_SUCCESS;
}

static World begin(const Script *script) {
    World world = world_new(script->trial.setting, script->trial.device);
    MUST(gn_implementation_pin(script->trial.pin));
    return world;
}

static Album look(const Script *script, const World *world) {
    MUST(gn_implementation_pin(NULL));
    Album album = world_album(world);
    MUST(gn_implementation_pin(script->trial.pin));
    return album;
}

// Does what GrB_finalize does, after which nothing may be left.
static void close_library(void) {
    schedules_close();
    schedule_set_gate((Event){0});
    opencl_close();
    sources_close();
    queue_use(QUEUE_DEFAULT);
    MUST(gn_implementation_set_timing(false));
    MUST(gn_implementation_pin(NULL));
    static size_t leaked_blocks;
    size_t blocks = host_live_blocks() - leaked_blocks;
    long references = atomic_exchange(&driver_references, 0);
    expect(blocks == 0 && references == 0, "%zu allocations and %ld OpenCL objects are left", blocks,
           references);
    leaked_blocks += blocks;
}

static void announce(Trial trial, const char *fault, long chance) {
    snprintf(tally->current, sizeof tally->current, "%s, %s, on %s, %s %ld", trial.scenario->name,
             trial.setting->name, trial.pin ? trial.pin : trial.device, fault, chance);
    alarm(HANG_SECONDS);
}

// Looking at a world completes it, so each album has a world of its own.
static void write_script(Script *script, Trial trial) {
    *script = (Script){.trial = trial, .step_count = 1};
    while (trial.scenario->steps[script->step_count - 1])
        script->step_count++;
    announce(trial, "reference", 0);
    for (size_t end = 0; end <= script->step_count; end++) {
        World world = world_new(trial.setting, "cpu");
        MUST(run_script(script, &world, &(size_t){0}, end));
        script->albums[end] = world_album(&world);
        world_free(&world);
    }
    close_library();
}

// ---- Judging

static void expect_finished(const Script *script, World *world, size_t step) {
    GrB_Info status = run_script(script, world, &step, script->step_count);
    if (!expect(status == GrB_SUCCESS, "without a fault, step %zu gives %d: %s", step, status,
                gn_last_error()))
        return;
    Album album = look(script, world);
    const Album *right = &script->albums[script->step_count];
    for (size_t k = 0; k < OBJECTS; k++)
        expect(pictures_agree(album.objects[k], right->objects[k]), "%s ends up wrong, with status %d",
               world_name(k), album.objects[k].status);
    expect(numbers_agree(album.answer, right->answer), "the answer is %g, not %g", album.answer,
           right->answer);
}

static bool differs_between(const Script *script, size_t object, size_t first, size_t last) {
    return !pictures_agree(script->albums[first].objects[object], script->albums[last].objects[object]);
}

// A CSR input that began on the host still has its copy there.
static bool is_safe_on_host(const Script *script, size_t object) {
    const Setting *setting = script->trial.setting;
    return object < INPUT_MATRICES && setting->shape == SPARSE && !setting->is_resident &&
           !script->trial.scenario->needs_device && !differs_between(script, object, 0, script->step_count);
}

// Only an output may be invalid, unless the device has failed.
static bool may_be_invalid(const Script *script, size_t object, size_t step) {
    if (opencl_has_failed())
        return !is_safe_on_host(script, object);
    return step < script->step_count && differs_between(script, object, step, step + 1);
}

// Returns whether every object is valid. Any other must be usable once it has been cleared.
static bool expect_unharmed(const Script *script, World *world, size_t step) {
    Album album = look(script, world);
    bool may_be_ahead = script->trial.scenario->is_piecemeal && step < script->step_count, all_valid = true;
    for (size_t k = 0; k < OBJECTS; k++) {
        Picture picture = album.objects[k];
        if (picture.status == GrB_INVALID_OBJECT) {
            all_valid = false;
            expect(may_be_invalid(script, k, step), "step %zu leaves %s invalid", step, world_name(k));
            GrB_Info cleared = world_clear(world, k);
            // Views and the caller's buffers cannot be cleared.
            expect(cleared == GrB_SUCCESS
                       ? look(script, world).objects[k].status == GrB_SUCCESS
                       : cleared == GrB_INVALID_VALUE || script->trial.scenario->needs_device,
                   "%s cannot be cleared", world_name(k));
            continue;
        }
        expect(pictures_agree(picture, script->albums[step].objects[k]) ||
                   (may_be_ahead && pictures_agree(picture, script->albums[step + 1].objects[k])),
               "before step %zu, %s is wrong, with status %d", step, world_name(k), picture.status);
    }
    return all_valid;
}

static void expect_fitting(const Script *script, GrB_Info status, Fault fault) {
    bool is_of_file = script->trial.scenario->reads_files && !*gn_last_error();
    const char *message = is_of_file ? gn_io_last_error() : gn_last_error();
    bool fits = opencl_has_failed() ? status == GrB_PANIC || status == GrB_INVALID_OBJECT
                                    : status == GrB_OUT_OF_MEMORY && fault <= FAULT_REFUSAL;
    // The cause comes last, after the names of the functions.
    bool has_cause = *message && message[strlen(message) - 1] != ' ';
    // If the source is a user's, the mistake is taken to be theirs.
    if (fault == FAULT_REFUSAL && strstr(message, "did not compile"))
        fits = has_cause = status == GrB_PANIC || status == GrB_INVALID_VALUE;
    expect(fits && has_cause, "the status is %d: \"%s\"", status, message);
}

static void count_outcome(Fault fault, GrB_Info status, bool is_valid) {
    tally->injected[fault]++;
    if (!is_valid)
        tally->invalidated++;
    else if (status == GrB_SUCCESS)
        tally->recovered++;
    else
        tally->refused++;
}

// Returns whether the fault struck.
static bool run_with_fault(const Script *script, Fault fault, long chance) {
    World world = begin(script);
    size_t step = 0;
    inject_arm(fault, chance);
    GrB_Info status = run_script(script, &world, &step, script->step_count);
    bool has_struck = inject_disarm();
    if (status != GrB_SUCCESS)
        expect_fitting(script, status, fault);
    // If the device is to fail later, that is now.
    (void)queue_finish();
    bool is_valid = expect_unharmed(script, &world, step);
    if (!opencl_has_failed() || !script->trial.scenario->needs_device) {
        if (!is_valid) {
            world_free(&world);
            world = begin(script);
        }
        expect_finished(script, &world, is_valid ? step : 0);
    }
    world_free(&world);
    close_library();
    if (has_struck)
        count_outcome(fault, status, is_valid);
    return has_struck;
}

void trial_run(Trial trial) {
    Script script;
    write_script(&script, trial);
    announce(trial, "no fault", 0);
    World world = begin(&script);
    expect_finished(&script, &world, 0);
    world_free(&world);
    close_library();
}

// One that has gone wrong would do so again and again.
void trial_sweep(Trial trial, Fault fault) {
    Script script;
    write_script(&script, trial);
    long failed = tally->failed;
    bool has_struck = true;
    for (long chance = 0; has_struck && tally->failed == failed; chance++) {
        announce(trial, fault_names[fault], chance);
        if (trial.before)
            trial.before();
        has_struck = run_with_fault(&script, fault, chance);
    }
}
