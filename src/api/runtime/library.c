// These functions start and stop the library. The standard allows that once in a process, but SuiteSparse 10
// may be started again, and so may Grapnel.
#include "api/runtime/library.h"

#include "algo/catalog.h"
#include "api/objects/context.h"
#include "api/objects/global_fields.h"
#include "api/runtime/fork.h"
#include "base/background.h"
#include "base/memory.h"
#include "base/spare_blocks.h"
#include "base/timeline.h"
#include "base/trace.h"
#include "core/dispatch/auto_device.h"
#include "core/dispatch/placement.h"
#include "core/schedule/schedule.h"
#include "core/schedule/workers.h"
#include "opencl/abandon.h"
#include "opencl/pool.h"

typedef enum { NOT_STARTED, STARTING, RUNNING, FINISHED } State;

static _Atomic State state;
static GrB_Mode chosen_mode;

GrB_Mode library_mode(void) {
    return chosen_mode;
}

GrB_Info check_running(void) {
    State now = state;
    if (now == RUNNING)
        return GrB_SUCCESS;
    return FAIL(GrB_PANIC, now == FINISHED ? "GrB_finalize has been called" : "GrB_init has not been called");
}

static GrB_Info configure(GrB_Mode mode) {
    if (!mode_blocks(mode) && mode != GrB_NONBLOCKING && mode != GxB_NONBLOCKING_GPU)
        return FAIL(GrB_INVALID_VALUE, "mode %d is neither GrB_BLOCKING nor GrB_NONBLOCKING", (int)mode);
    TRY(trace_start());
    profile_switch(timeline_is_open());
    TRY(pool_configure());
    auto_device_start();
    const char *device = opencl_is_abandoned() ? "cpu" : getenv("GRAPNEL_DEVICE");
    TRY(status_in("GRAPNEL_DEVICE", placement_select(device && *device ? device : "auto")));
    TRY(fork_install_handlers());
    exit_hook_install();
    chosen_mode = mode;
    tasks_set_blocking(mode_blocks(mode));
    registry_install(&catalog);
    auto_device_follow_history();
    return GrB_SUCCESS;
}

static GrB_Info start(GrB_Mode mode, Allocator allocator) {
    State before = state == FINISHED ? FINISHED : NOT_STARTED;
    // An object that is left would belong to the earlier allocator and the earlier OpenCL context.
    if (before == FINISHED && memory_live_blocks() > 0)
        return FAIL(GrB_INVALID_VALUE, "the objects that were made before GrB_finalize must be freed first");
    if (!atomic_compare_exchange_strong(&state, &before, STARTING))
        return FAIL(GrB_INVALID_VALUE, "the library has been started already");
    memory_take_from(allocator);
    if (before == FINISHED && !opencl_is_abandoned())
        background_resume();
    GrB_Info status = configure(mode);
    if (status != GrB_SUCCESS)
        timeline_close();
    state = status == GrB_SUCCESS ? RUNNING : before;
    return status;
}

GrB_Info GrB_init(GrB_Mode mode) {
    return status_in(__func__, start(mode, (Allocator){malloc, free, calloc, realloc}));
}

GrB_Info GxB_init(GrB_Mode mode, void *(*allocate)(size_t), void *(*allocate_zeroed)(size_t, size_t),
                  void *(*reallocate)(void *, size_t), void (*release)(void *)) {
    if (!allocate || !release)
        return FAIL(GrB_NULL_POINTER, "%s: the function for %s is NULL", __func__,
                    allocate ? "free" : "malloc");
    return status_in(__func__, start(mode, (Allocator){allocate, release, allocate_zeroed, reallocate}));
}

GrB_Info GrB_finalize(void) {
    if (schedule_is_running_here())
        return FAIL(GrB_INVALID_VALUE, "GrB_finalize: a callback cannot call it");
    // Callbacks that have yet to run need the library.
    if (state == RUNNING)
        schedules_close();
    State expected = RUNNING;
    if (atomic_compare_exchange_strong(&state, &expected, FINISHED)) {
        background_stop();
        opencl_close();
        sources_close();
        global_fields_close();
        context_leave(NULL);
        timeline_close();
        spare_blocks_release();
    }
    return GrB_SUCCESS;
}

void GB_Global_GrB_init_called_set(bool was_called) {
    if (!was_called)
        (void)GrB_finalize();
}

static bool has_started(void) {
    State now = state;
    return now != NOT_STARTED && now != STARTING && now != FINISHED;
}

static GrB_Info tell(int *flag, bool truth) {
    TRY(check_pointer(flag, "the pointer to the answer"));
    *flag = truth;
    return GrB_SUCCESS;
}

GrB_Info GxB_initialized(int *flag) {
    return status_in(__func__, tell(flag, has_started()));
}

GrB_Info GxB_finalized(int *flag) {
    return status_in(__func__, tell(flag, !has_started()));
}

GrB_Info GrB_getVersion(unsigned int *version, unsigned int *subversion) {
    TRY(status_in(__func__, check_pointer(version, "version")));
    TRY(status_in(__func__, check_pointer(subversion, "subversion")));
    *version = GRB_VERSION;
    *subversion = GRB_SUBVERSION;
    return GrB_SUCCESS;
}
