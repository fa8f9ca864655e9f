// Starting and stopping, and what a program can ask of the library as a whole.
#include "api/library.h"

#include "algo/catalog.h"
#include "api/check.h"
#include "base/memory.h"
#include "base/timeline.h"
#include "base/trace.h"
#include "core/departure.h"
#include "core/placement.h"
#include "core/schedule.h"
#include "opencl/pool.h"
#include "opencl/transfer.h"

typedef enum { NOT_STARTED, STARTING, RUNNING, FINISHED, FORKED } State;

static _Atomic State state;
static GrB_Mode chosen_mode;
static atomic_bool was_asked_to_restart;

bool library_was_asked_to_restart(void) {
    return was_asked_to_restart;
}

GrB_Mode library_mode(void) {
    return chosen_mode;
}

bool library_was_forked(void) {
    return state == FORKED;
}

// The child has none of the driver's, OpenMP's or our threads, and keeps the locks that they held.
static void note_fork(void) {
    if (state == RUNNING)
        state = FORKED;
}

GrB_Info check_running(void) {
    State now = state;
    if (now == RUNNING)
        return GrB_SUCCESS;
    if (now == FORKED)
        return FAIL(GrB_PANIC, "this process was forked after GrB_init; fork before that, or exec");
    return FAIL(GrB_PANIC, now == FINISHED ? "GrB_finalize has been called" : "GrB_init has not been called");
}

static GrB_Info configure(GrB_Mode mode) {
    if (mode != GrB_BLOCKING && mode != GrB_NONBLOCKING)
        return FAIL(GrB_INVALID_VALUE, "mode %d is neither GrB_BLOCKING nor GrB_NONBLOCKING", (int)mode);
    TRY(trace_start());
    profile_switch(timeline_is_open());
    TRY(pool_configure());
    const char *device = getenv("GRAPNEL_DEVICE");
    TRY(status_in("GRAPNEL_DEVICE", placement_select(device && *device ? device : "auto")));
    if (pthread_atfork(NULL, NULL, note_fork) != 0)
        return FAIL(GrB_OUT_OF_MEMORY, "not enough memory for a handler of fork");
    departure_prepare();
    chosen_mode = mode;
    tasks_set_blocking(mode == GrB_BLOCKING);
    registry_install(&catalog);
    return GrB_SUCCESS;
}

static GrB_Info start(GrB_Mode mode, Allocator allocator) {
    State expected = NOT_STARTED;
    if (!atomic_compare_exchange_strong(&state, &expected, STARTING)) {
        was_asked_to_restart = expected == FINISHED;
        return FAIL(GrB_INVALID_VALUE, "the library may be started only once in a process");
    }
    memory_take_from(allocator);
    GrB_Info status = configure(mode);
    if (status != GrB_SUCCESS)
        timeline_close();
    state = status == GrB_SUCCESS ? RUNNING : NOT_STARTED;
    return status;
}

GrB_Info GrB_init(GrB_Mode mode) {
    return status_in(__func__, start(mode, (Allocator){malloc, free}));
}

GrB_Info GxB_init(GrB_Mode mode, void *(*allocate)(size_t), void *(*allocate_zeroed)(size_t, size_t),
                  void *(*reallocate)(void *, size_t), void (*release)(void *)) {
    (void)allocate_zeroed;
    (void)reallocate;
    if (!allocate || !release)
        return FAIL(GrB_NULL_POINTER, "%s: the function for %s is NULL", __func__,
                    allocate ? "free" : "malloc");
    return status_in(__func__, start(mode, (Allocator){allocate, release}));
}

GrB_Info GrB_finalize(void) {
    if (schedule_is_running_here())
        return FAIL(GrB_INVALID_VALUE, "GrB_finalize: a callback cannot call it");
    // Callbacks that have yet to run need the library.
    if (state == RUNNING)
        schedules_close();
    State expected = RUNNING;
    if (atomic_compare_exchange_strong(&state, &expected, FINISHED)) {
        opencl_close();
        sources_close();
        timeline_close();
    }
    return GrB_SUCCESS;
}

GrB_Info GrB_getVersion(unsigned int *version, unsigned int *subversion) {
    TRY(status_in(__func__, check_pointer(version, "version")));
    TRY(status_in(__func__, check_pointer(subversion, "subversion")));
    *version = GRB_VERSION;
    *subversion = GRB_SUBVERSION;
    return GrB_SUCCESS;
}

size_t gn_device_count(void) {
    return platform_device_count();
}

static const gn_device_info *info_of(const Device *device) {
    return device ? &device->info : NULL;
}

const gn_device_info *gn_device_get(size_t index) {
    return info_of(platform_device(index));
}

const gn_device_info *gn_device_best(unsigned needs) {
    return info_of(platform_best_device(needs));
}

const gn_device_info *gn_device_in_use(void) {
    return info_of(opencl_device());
}

GrB_Info gn_device_select(const char *choice) {
    TRY(status_in(__func__, check_running()));
    TRY(status_in(__func__, check_pointer(choice, "the choice")));
    return status_in(__func__, placement_select(choice));
}

void gn_device_transfers(uint64_t *bytes, double *seconds) {
    if (bytes)
        *bytes = transfer_bytes_moved();
    if (seconds)
        *seconds = transfer_seconds_spent();
}

size_t gn_implementation_count(void) {
    return registry_catalog()->count;
}

const gn_implementation_info *gn_implementation_get(size_t index) {
    return registry_info(index);
}

uint64_t gn_implementation_run_count(size_t index) {
    return registry_task_count(index);
}

GrB_Info gn_implementation_set_timing(bool is_on) {
    TRY(status_in(__func__, check_running()));
    bool starts = is_on && !profile_is_on();
    profile_switch(is_on || timeline_is_open());
    if (starts)
        queues_renew();
    return GrB_SUCCESS;
}

GrB_Info gn_implementation_seconds(double *seconds, size_t index) {
    TRY(status_in(__func__, check_running()));
    TRY(status_in(__func__, check_pointer(seconds, "the place for the time")));
    if (index >= gn_implementation_count())
        return FAIL(GrB_INVALID_INDEX, "%s: there is no implementation %zu among %zu", __func__, index,
                    gn_implementation_count());
    if (!profile_was_ever_on())
        return GrB_NO_VALUE;
    profile_collect();
    *seconds = 1e-9 * (double)*registry_account(index).nanoseconds;
    return GrB_SUCCESS;
}

GrB_Info gn_implementation_pin(const char *name) {
    TRY(status_in(__func__, check_running()));
    return status_in(__func__, registry_pin(name));
}
