// Running schedules on a pool of background threads.
#ifndef GRAPNEL_CORE_SCHEDULE_WORKERS_H
#define GRAPNEL_CORE_SCHEDULE_WORKERS_H

#include "core/schedule/schedule.h"

// Sets the event that this thread's later submissions wait for before they start.
void schedule_set_gate(Event gate);
Event schedule_gate(void);
// Submits the schedule, and returns without waiting for it.
GrB_Info schedule_start(Schedule *schedule);
// Tells whether the schedule is not running. With `waits`, it first waits for that.
bool schedule_is_over(Schedule *schedule, bool waits);
// Returns the status of a schedule that is over. The message of a failure names the task.
GrB_Info schedule_outcome(const Schedule *schedule);
// Tells whether this thread is one of the workers, or is running a node while it waits.
bool schedule_is_running_here(void);
// Waits for all schedules, and ends the workers.
void schedules_close(void);
// A forked child forgets its parent's workers and the schedules that they were running.
void schedules_recover_from_fork(void);

// A program may exit without GrB_finalize. A driver that is compiling or running a kernel on the host would
// then crash, as its own destructors run. So exit first waits a few seconds for the work in flight.
//
// This installs the wait. It takes effect only with glibc, and only if the main thread calls both this and
// exit.
void exit_hook_install(void);

#endif
