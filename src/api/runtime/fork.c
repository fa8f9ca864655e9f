// A child has none of the driver's threads, OpenMP's or ours. So it drops the device without a call to the
// driver, and repairs what the other threads have left. The fork waits only for locks that are held briefly,
// and never for an operation.
#include "api/runtime/fork.h"

#include <omp.h>
#include <unistd.h>

#include "base/source.h"
#include "base/timeline.h"
#include "core/dispatch/placement.h"
#include "core/schedule/workers.h"
#include "formats/live_matrices.h"
#include "opencl/abandon.h"

static pthread_mutex_t *const locks[] = {&schedules_lock, &source_lock, &message_lock};
enum { LOCK_COUNT = sizeof locks / sizeof locks[0] };

// This is the process that the library's state belongs to, or 0 before the handlers are registered.
static pid_t process;

static void before_fork(void) {
    for (size_t k = 0; k < LOCK_COUNT; k++)
        pthread_mutex_lock(locks[k]);
    live_matrices_lock_all();
}

static void resume_parent(void) {
    live_matrices_unlock_all();
    for (size_t k = 0; k < LOCK_COUNT; k++)
        pthread_mutex_unlock(locks[k]);
}

static void start_child(void) {
    process = getpid();
    for (size_t k = 0; k < LOCK_COUNT; k++)
        pthread_mutex_init(locks[k], NULL);
    live_matrices_recover();
    schedules_recover_from_fork();
    opencl_abandon();
    (void)placement_select("cpu");
    timeline_abandon();
    // GNU OpenMP would wait for ever for this thread's old team. With no active level, no region gets a team,
    // however many threads it asks for.
    omp_set_max_active_levels(0);
    omp_set_num_threads(1);
}

GrB_Info fork_install_handlers(void) {
    if (!process && pthread_atfork(before_fork, resume_parent, start_child) != 0)
        return FAIL(GrB_OUT_OF_MEMORY, "not enough memory for the handlers of fork");
    process = getpid();
    return GrB_SUCCESS;
}

GrB_Info check_not_forked(void) {
    if (opencl_is_abandoned())
        return FAIL(GrB_INVALID_VALUE, "this process was forked after GrB_init, and so has only the CPU");
    return GrB_SUCCESS;
}

// The handlers above do the work, whether a program calls all three of these, some or none.
void GxB_atfork_prepare(void) {}

void GxB_atfork_parent(void) {}

// A child that was made without running the handlers, as by _Fork, starts here.
void GxB_atfork_child(void) {
    if (process && process != getpid())
        start_child();
}
