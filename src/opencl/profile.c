#include "opencl/profile.h"

#include "base/memory.h"
#include "base/timeline.h"
#include "base/trace.h"
#include "opencl/device_state.h"

enum { WATCHES_PER_COLLECTION = 1024 };

typedef struct Watch {
    struct Watch *next;
    cl_event event;
    unsigned queue;
    const char *name;
    Account account;
    double enqueued;
    char task[];
} Watch;

static atomic_bool is_on, was_on;
static atomic_uint thread_count;
static _Thread_local Account current;
static _Thread_local double current_since;
static _Thread_local const char *task_name;
static _Thread_local unsigned thread_number;

static Watches *const watches = &process_device.watches;

void profile_switch(bool on) {
    is_on = on;
    was_on = was_on || on;
}

bool profile_is_on(void) {
    return is_on;
}

bool profile_was_ever_on(void) {
    return was_on;
}

static void record_span(Account account, Span span) {
    if (account.nanoseconds)
        *account.nanoseconds += (uint64_t)(1e9 * (span.end - span.start));
    span.implementation = account.name;
    if (timeline_is_open())
        timeline_add(span);
}

Account profile_charge(Account account) {
    if (!was_on)
        return (Account){0};
    Account previous = current;
    double now = is_on ? clock_seconds() : 0;
    if (previous.on_host && now > 0 && current_since > 0) {
        thread_number = thread_number ? thread_number : ++thread_count;
        record_span(previous,
                    (Span){true, thread_number, previous.name, NULL, task_name, current_since, now});
    }
    current = account;
    current_since = now;
    return previous;
}

void profile_name_task(const char *name) {
    task_name = name;
}

void profile_watch(unsigned queue, const char *name, cl_event event) {
    size_t name_size = task_name ? strlen(task_name) + 1 : 1;
    Watch *watch = memory_allocate(1, sizeof *watch + name_size);
    if (!watch)
        return;
    *watch = (Watch){NULL, event, queue, name, current, clock_seconds()};
    memcpy(watch->task, task_name ? task_name : "", name_size);
    // The host's time includes any wait for the command.
    if (current.on_host)
        watch->account.nanoseconds = NULL;
    clRetainEvent(event);
    opencl_count_objects(1);
    pthread_mutex_lock(&watches->lock);
    *watches->after_newest = watch;
    watches->after_newest = &watch->next;
    bool is_due = ++watches->count % WATCHES_PER_COLLECTION == 0;
    pthread_mutex_unlock(&watches->lock);
    if (is_due)
        profile_collect();
}

static bool read_clock(cl_ulong *time, cl_event event, cl_profiling_info moment) {
    return clGetEventProfilingInfo(event, moment, sizeof *time, time, NULL) == CL_SUCCESS;
}

// A failed command has no times, and neither has one on a caller's queue without profiling.
static void record_command(const Watch *watch) {
    cl_ulong queued = 0, start = 0, end = 0;
    if (!read_clock(&queued, watch->event, CL_PROFILING_COMMAND_QUEUED) ||
        !read_clock(&start, watch->event, CL_PROFILING_COMMAND_START) ||
        !read_clock(&end, watch->event, CL_PROFILING_COMMAND_END) || end < start)
        return;
    if (watches->host_origin == 0) {
        watches->device_origin = queued;
        watches->host_origin = watch->enqueued;
    }
    double begun = watches->host_origin + 1e-9 * (double)(int64_t)(start - watches->device_origin);
    record_span(watch->account, (Span){false, watch->queue, watch->name, NULL, watch->task, begun,
                                       begun + 1e-9 * (double)(end - start)});
}

void profile_collect(void) {
    if (!was_on)
        return;
    pthread_mutex_lock(&watches->lock);
    for (watches->after_newest = &watches->oldest; *watches->after_newest;) {
        Watch *watch = *watches->after_newest;
        cl_int state = CL_COMPLETE;
        (void)clGetEventInfo(watch->event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
        if (state > CL_COMPLETE) {
            watches->after_newest = &watch->next;
            continue;
        }
        record_command(watch);
        *watches->after_newest = watch->next;
        opencl_release_event(watch->event);
        memory_free(watch);
    }
    pthread_mutex_unlock(&watches->lock);
}
