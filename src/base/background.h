// One thread does the slow work that no task should wait for, which is opening a device and compiling. It
// exists only while it has jobs.
//
// A driver crashes if the process exits or forks while it compiles. So both wait for the job that is running,
// and never for those that have yet to start.
#ifndef GRAPNEL_BASE_BACKGROUND_H
#define GRAPNEL_BASE_BACKGROUND_H

#include <stdbool.h>

// A job belongs to its caller, and must last until background_stop.
typedef struct BackgroundJob {
    void (*run)(struct BackgroundJob *job);
    struct BackgroundJob *next;
    double worth; // the seconds that have been lost for want of it
} BackgroundJob;

// Adds those seconds to the job's worth, and has it wait unless it is running. The job of the greatest worth
// runs first. Returns false if the job will never run.
bool background_ask(BackgroundJob *job, double seconds);

// Tells whether a job is running or waiting.
bool background_is_busy(void);
// Tells whether one is running.
bool background_is_in_a_job(void);

// Tells whether the caller is a job.
bool background_is_this_thread(void);
// A job of several steps asks this between them. It is false on any other thread.
bool background_should_quit(void);

// Drops the jobs that are waiting, waits for the one that is running, and refuses any more.
void background_stop(void);
// Does the same, but gives up on a driver that hangs.
void background_stop_for_exit(void);
// Accepts jobs again. A forked child must not call this.
void background_resume(void);

#endif
