#include "core/dispatch/auto_device.h"

#include <pthread.h>

#include "base/background.h"
#include "base/trace.h"
#include "core/dispatch/history.h"
#include "core/dispatch/home.h"
#include "core/dispatch/placement.h"
#include "opencl/prices.h"

typedef enum { UNTOUCHED, OPENING, READY, ABSENT } Stage;

static _Atomic Stage stage;
static _Atomic double seconds_lost, library_began, opening_began;
static pthread_mutex_t opening_lock = PTHREAD_MUTEX_INITIALIZER;

// ---- Opening

static void note_absence(void) {
    trace_line("staying on the CPU: %s", gn_last_error());
    history_note_gpu(false);
}

// Each of the three steps takes a few tenths of a second, so an exit waits for only one of them.
static Stage open_and_price(void) {
    (void)platform_device_count();
    if (background_should_quit())
        return OPENING;
    bool found = placement_open(tuning.auto_needs_gpu ? "gpu" : "opencl") == GrB_SUCCESS;
    if (!found)
        note_absence();
    if (background_should_quit())
        return OPENING;
    if (found && tuning.learns && prices_learn(device_if_open()) != GrB_SUCCESS)
        trace_line("the device's prices could not be measured: %s", gn_last_error());
    return found ? READY : ABSENT;
}

void auto_device_await(void) {
    pthread_mutex_lock(&opening_lock);
    if (stage < READY)
        stage = open_and_price();
    pthread_mutex_unlock(&opening_lock);
}

static void open_as_job(BackgroundJob *job) {
    (void)job;
    auto_device_await();
}

void auto_device_open_ahead(void) {
    static BackgroundJob job = {.run = open_as_job};
    Stage untouched = UNTOUCHED;
    if (!atomic_compare_exchange_strong(&stage, &untouched, OPENING))
        return;
    opening_began = clock_seconds();
    if (!tuning.works_ahead || !background_ask(&job, INFINITY))
        auto_device_await();
}

void auto_device_start(void) {
    stage = UNTOUCHED;
    seconds_lost = 0;
    library_began = clock_seconds();
    opening_began = 0;
    home_start();
}

static void list_platforms(BackgroundJob *job) {
    (void)job;
    (void)platform_device_count();
}

// Loading the drivers is the slow half of opening, and leaves the program free to choose any device. This run
// must earn the verdict anew, so that a job that has shrunk pays for the drivers only once.
void auto_device_follow_history(void) {
    static BackgroundJob job = {.run = list_platforms};
    if (placement_forced() != BACKEND_UNDECIDED || !history_wants_gpu())
        return;
    history_note_want(false);
    if (tuning.works_ahead)
        (void)background_ask(&job, INFINITY);
}

// ---- When to open

bool auto_device_is_possible(void) {
    const DeviceDescription *open = opencl_device();
    return open ? open->info.is_gpu || !tuning.auto_needs_gpu : stage != ABSENT;
}

// A first run has the self-test, the trials of the prices and a few kernels to compile as well.
double auto_device_delay(void) {
    enum { FIRST_COMPILATIONS = 4 };
    static const double least_share_left = 0.25;
    if (stage == UNTOUCHED && opencl_device())
        auto_device_await();
    if (stage >= READY)
        return 0;
    double whole =
        1e-3 * (tuning.opening_ms + (history_has_gpu() ? 0 : FIRST_COMPILATIONS * tuning.compile_ms));
    double spent = opening_began > 0 ? clock_seconds() - opening_began : 0;
    return fmax(whole - spent, least_share_left * whole);
}

static double age_in_ms(void) {
    return 1e3 * (clock_seconds() - library_began);
}

// With its kernels in the cache, a GPU repays a smaller loss, and sooner. The age includes the task at hand.
static bool has_lost_enough(double lost_ms, double task_ms) {
    enum { WARM_LOSS_SHARE = 12, WARM_AGE_SHARE = 4 };
    if (lost_ms * WARM_LOSS_SHARE < tuning.loss_to_open_ms)
        return false;
    double age = age_in_ms() + task_ms;
    return history_wants_gpu() ||
           (history_has_gpu() ? age * WARM_AGE_SHARE >= tuning.age_to_open_ms
                              : lost_ms >= tuning.loss_to_open_ms && age >= tuning.age_to_open_ms);
}

// Threads may lose each other's updates, which only delays the opening.
void auto_device_note_loss(double seconds) {
    enum { OPENINGS_TO_GAIN = 2 };
    double after = 1e3 * (seconds_lost + seconds);
    seconds_lost = 1e-3 * after;
    if (stage == UNTOUCHED && has_lost_enough(after, 1e3 * seconds))
        auto_device_open_ahead();
    if (after >= OPENINGS_TO_GAIN * tuning.opening_ms)
        history_note_want(true);
}

// A job that has only just begun may have loaded its operand in order to ask one quick question.
void auto_device_note_operand(uint64_t bytes) {
    enum { AGE_SHARE = 8 };
    if (stage == UNTOUCHED && bytes >= tuning.bytes_to_open &&
        age_in_ms() * AGE_SHARE >= tuning.age_to_open_ms)
        auto_device_open_ahead();
}
