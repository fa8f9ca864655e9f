#include "core/dispatch/auto_device.h"

#include <pthread.h>
#include <sys/utsname.h>

#include "base/background.h"
#include "base/trace.h"
#include "core/dispatch/placement.h"
#include "opencl/disk_cache.h"
#include "opencl/prices.h"

typedef enum { UNTOUCHED, OPENING, READY, ABSENT } Stage;

static _Atomic Stage stage;
static _Atomic double seconds_lost, opening_began;
static pthread_mutex_t opening_lock = PTHREAD_MUTEX_INITIALIZER;

// ---- What earlier runs have left. Machines with and without a GPU may share one cache.

typedef struct {
    char text[sizeof(struct utsname)];
} Key;

static Key key_of_machine(void) {
    Key key;
    struct utsname machine = {0};
    (void)uname(&machine);
    (void)snprintf(key.text, sizeof key.text, "the history of auto on %s", machine.nodename);
    return key;
}

// It has no padding, since it is stored as bytes.
typedef struct {
    uint32_t gpu_was_found;
    uint32_t milliseconds_lost; // by all runs since one last looked for a GPU
} History;

static History earlier_runs;

static void recall_earlier_runs(void) {
    if (tuning.learns)
        (void)disk_cache_recall(key_of_machine().text, &earlier_runs, sizeof earlier_runs);
}

static const History *history(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, recall_earlier_runs);
    return &earlier_runs;
}

static void leave_for_later_runs(History record) {
    if (tuning.learns)
        disk_cache_store(key_of_machine().text, &record, sizeof record);
}

static bool cache_is_warm(void) {
    return history()->gpu_was_found;
}

// ---- Opening

void auto_device_note_gpu(void) {
    if (!cache_is_warm())
        leave_for_later_runs((History){.gpu_was_found = true});
}

static void note_absence(void) {
    trace_line("staying on the CPU: %s", gn_last_error());
    leave_for_later_runs((History){0});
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
    if (!tuning.works_ahead || !background_ask(&job))
        auto_device_await();
}

void auto_device_forget(void) {
    stage = UNTOUCHED;
    seconds_lost = 0;
    opening_began = 0;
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
        1e-3 * (tuning.opening_ms + (cache_is_warm() ? 0 : FIRST_COMPILATIONS * tuning.compile_ms));
    double spent = opening_began > 0 ? clock_seconds() - opening_began : 0;
    return fmax(whole - spent, least_share_left * whole);
}

// Threads and processes may lose each other's updates, which only delays the opening.
void auto_device_note_loss(double seconds) {
    enum { WARM_EAGERNESS = 60, MILLISECONDS_PER_RECORD = 100 };
    if (stage != UNTOUCHED)
        return;
    double before = history()->milliseconds_lost + 1e3 * seconds_lost, after = before + 1e3 * seconds;
    seconds_lost = seconds_lost + seconds;
    if (after * (cache_is_warm() ? WARM_EAGERNESS : 1) >= tuning.loss_to_open_ms)
        auto_device_open_ahead();
    else if (floor(after / MILLISECONDS_PER_RECORD) > floor(before / MILLISECONDS_PER_RECORD))
        leave_for_later_runs((History){.milliseconds_lost = (uint32_t)after});
}

void auto_device_note_operand(uint64_t bytes) {
    if (stage == UNTOUCHED && bytes >= tuning.bytes_to_open && cache_is_warm())
        auto_device_open_ahead();
}
