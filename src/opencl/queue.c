// Tickets order the commands. Each block records the ticket of its last write, and of its last use on each
// queue. Before a command is enqueued, its queue gets a barrier for each of those that it does not yet
// follow. One lock guards all the queues, and no thread waits for an event while it holds that lock.
#include "opencl/queue.h"

#include "opencl/alias.h"
#include "opencl/device_state.h"
#include "opencl/profile.h"

enum { BACKLOG_LIMIT = 8192 };

static Queues *const queues = &process_device.queues;
static _Thread_local unsigned current;

static GrB_Info unlock(GrB_Info status) {
    pthread_mutex_unlock(&queues->lock);
    return status;
}

// ---- Handles

static GrB_Info open_current(void) {
    TRY(opencl_check_alive());
    queues->count = current < queues->count ? queues->count : current + 1;
    if (queues->all[current].handle)
        return GrB_SUCCESS;
    cl_int code = CL_SUCCESS;
    queues->all[current].handle = clCreateCommandQueue(
        opencl_context(), opencl_device()->id, profile_is_on() ? CL_QUEUE_PROFILING_ENABLE : 0, &code);
    opencl_count_objects(code == CL_SUCCESS);
    return opencl_check(code, "clCreateCommandQueue");
}

// Finishes and releases a queue. Its tickets do not restart, since blocks still refer to them.
static void release_queue(Queue *queue) {
    if (!queue->handle)
        return;
    (void)opencl_check_vital(clFinish(queue->handle), "clFinish");
    for (Marker *marker = queue->markers; marker < queue->markers + MARKER_LIMIT; marker++)
        opencl_release_event(marker->event);
    clReleaseCommandQueue(queue->handle);
    opencl_count_objects(-1);
    *queue =
        (Queue){.submitted = queue->submitted, .flushed = queue->submitted, .completed = queue->completed};
    if (!opencl_has_failed())
        queue->completed = queue->submitted;
}

unsigned queue_current(void) {
    return current;
}

bool queue_is_private(void) {
    return current == QUEUE_DEFAULT && !queues->follows_caller;
}

static void switch_to(unsigned queue) {
    queues->all[current].users -= current >= FIRST_CALLERS_QUEUE;
    queues->all[queue].users += queue >= FIRST_CALLERS_QUEUE;
    current = queue;
}

void queue_use(unsigned queue) {
    pthread_mutex_lock(&queues->lock);
    switch_to(queue);
    pthread_mutex_unlock(&queues->lock);
}

// Returns the slot that has the handle, or else an empty one, or else one that no thread is using, or NULL.
static Queue *slot_for(cl_command_queue handle) {
    Queue *spare = NULL;
    for (Queue *queue = queues->all; queue < queues->all + QUEUE_LIMIT; queue++) {
        if (queue->handle == handle)
            return queue;
        if (queue >= queues->all + FIRST_CALLERS_QUEUE && queue->users == 0 &&
            (!spare || (spare->handle && !queue->handle)))
            spare = queue;
    }
    return spare;
}

GrB_Info queue_use_handle(cl_command_queue handle) {
    pthread_mutex_lock(&queues->lock);
    Queue *queue = handle ? slot_for(handle) : &queues->all[QUEUE_DEFAULT];
    if (!queue)
        return unlock(FAIL(GrB_INVALID_VALUE, "threads are using %d other queues, which is the limit",
                           QUEUE_LIMIT - FIRST_CALLERS_QUEUE));
    if (handle && queue->handle != handle) {
        release_queue(queue);
        clRetainCommandQueue(handle);
        opencl_count_objects(1);
        queue->handle = handle;
        queue->is_shared = true;
        queues->follows_caller = true;
    }
    switch_to((unsigned)(queue - queues->all));
    return unlock(GrB_SUCCESS);
}

GrB_Info queue_hand_out(cl_command_queue *handle) {
    pthread_mutex_lock(&queues->lock);
    GrB_Info status = open_current();
    queues->all[current].is_shared = true;
    queues->follows_caller = true;
    *handle = queues->all[current].handle;
    return unlock(status);
}

void queues_renew(void) {
    for (Queue *queue = queues->all; queue < queues->all + queues->count; queue++)
        if (!queue->is_shared)
            release_queue(queue);
}

void queues_close(void) {
    for (Queue *queue = queues->all; queue < queues->all + QUEUE_LIMIT; queue++) {
        release_queue(queue);
        queue->completed = queue->submitted;
    }
    profile_collect();
}

// ---- Order

// Some drivers report a failed command by refusing all later ones. One that takes a marker still works.
static GrB_Info check_enqueued(const Queue *queue, cl_int code, const char *call) {
    if (code == CL_SUCCESS || code == CL_OUT_OF_HOST_MEMORY ||
        clEnqueueMarkerWithWaitList(queue->handle, 0, NULL, NULL) == CL_SUCCESS)
        return opencl_check(code, call);
    return opencl_check_vital(code, call);
}

// Returns the earliest marker that covers the ticket, or NULL.
static const Marker *find_marker(const Queue *queue, uint64_t ticket) {
    const Marker *earliest = NULL;
    for (const Marker *marker = queue->markers; marker < queue->markers + MARKER_LIMIT; marker++)
        if (marker->event && marker->ticket >= ticket && (!earliest || marker->ticket < earliest->ticket))
            earliest = marker;
    return earliest;
}

// A queue may wait for another's event only once that one has been flushed.
static GrB_Info mark_end(Queue *queue) {
    if (queue->completed == queue->submitted || find_marker(queue, queue->submitted))
        return GrB_SUCCESS;
    TRY(opencl_check_alive());
    cl_event event = NULL;
    TRY(check_enqueued(queue, clEnqueueMarkerWithWaitList(queue->handle, 0, NULL, &event),
                       "clEnqueueMarkerWithWaitList"));
    opencl_count_objects(1);
    cl_int code = clFlush(queue->handle);
    if (code != CL_SUCCESS) {
        opencl_release_event(event);
        return opencl_check(code, "clFlush");
    }
    Marker *marker = &queue->markers[queue->marker_count++ % MARKER_LIMIT];
    opencl_release_event(marker->event);
    *marker = (Marker){event, queue->submitted};
    queue->flushed = queue->submitted;
    return GrB_SUCCESS;
}

// Earlier commands get a marker first, so that a wait for them is never a wait for these events too.
static GrB_Info enqueue_barrier(cl_uint count, const cl_event *events) {
    Queue *queue = &queues->all[current];
    TRY(mark_end(queue));
    TRY(check_enqueued(queue, clEnqueueBarrierWithWaitList(queue->handle, count, events, NULL),
                       "clEnqueueBarrierWithWaitList"));
    queue->submitted++;
    return GrB_SUCCESS;
}

static bool precedes(Event event) {
    return event.queue == current || event.ticket <= queues->all[event.queue].completed ||
           event.ticket <= queues->all[current].followed[event.queue];
}

static GrB_Info follow(Event event) {
    if (precedes(event))
        return GrB_SUCCESS;
    Queue *leader = &queues->all[event.queue];
    if (!find_marker(leader, event.ticket))
        TRY(mark_end(leader));
    const Marker *marker = find_marker(leader, event.ticket);
    TRY(enqueue_barrier(1, &marker->event));
    queues->all[current].followed[event.queue] = marker->ticket;
    return GrB_SUCCESS;
}

static void record(Access access) {
    access.block->last_use[current] = queues->all[current].submitted;
    if (!access.writes)
        return;
    access.block->last_write = (Event){current, queues->all[current].submitted};
    access.block->filling = (BlockFilling){0};
    access.block->letter = 0;
}

static GrB_Info record_in_alias(Access access) {
    record(access);
    access.block->was_written_by_alias |= access.writes;
    return GrB_SUCCESS;
}

static GrB_Info follow_uses(Access access) {
    Block *block = access.block;
    TRY(follow(block->last_write));
    for (unsigned other = 0; (access.writes || block->external_write) && other < queues->count; other++)
        TRY(follow((Event){other, block->last_use[other]}));
    if (block->external_write) {
        TRY(enqueue_barrier(1, &block->external_write));
        opencl_release_event(block->external_write);
        block->external_write = NULL;
        record((Access){block, true});
    }
    return GrB_SUCCESS;
}

static GrB_Info submit(Command command, cl_event *done) {
    TRY(open_current());
    for (size_t k = 0; k < command.access_count; k++) {
        TRY(follow_uses(command.accesses[k]));
        if (command.accesses[k].block->has_aliases)
            TRY(alias_visit(command.accesses[k], follow_uses));
    }
    bool is_watched = profile_is_on() && command.name;
    cl_event event = NULL;
    cl_int code =
        command.enqueue(queues->all[current].handle, command.data, done || is_watched ? &event : NULL);
    TRY(check_enqueued(&queues->all[current], code, command.name ? command.name : "a marker"));
    queues->all[current].submitted++;
    for (size_t k = 0; k < command.access_count; k++) {
        record(command.accesses[k]);
        if (command.accesses[k].block->has_aliases)
            (void)alias_visit(command.accesses[k], record_in_alias);
    }
    if (is_watched)
        profile_watch(current, command.name, event);
    if (done)
        *done = event;
    else if (event)
        clReleaseEvent(event);
    return GrB_SUCCESS;
}

GrB_Info queue_submit(Command command, cl_event *done) {
    pthread_mutex_lock(&queues->lock);
    return unlock(submit(command, done));
}

static cl_int enqueue_marker(cl_command_queue handle, const void *data, cl_event *event) {
    (void)data;
    return event ? clEnqueueMarkerWithWaitList(handle, 0, NULL, event) : CL_SUCCESS;
}

GrB_Info queue_touch(const Access *accesses, size_t count, cl_event *done) {
    return queue_submit((Command){NULL, enqueue_marker, NULL, accesses, count}, done);
}

GrB_Info queue_barrier(cl_uint count, const cl_event *events) {
    queues->follows_caller = true;
    pthread_mutex_lock(&queues->lock);
    GrB_Info status = open_current();
    return unlock(status == GrB_SUCCESS ? enqueue_barrier(count, events) : status);
}

GrB_Info queue_follow(Event event) {
    pthread_mutex_lock(&queues->lock);
    GrB_Info status = precedes(event) ? GrB_SUCCESS : open_current();
    return unlock(status == GrB_SUCCESS ? follow(event) : status);
}

GrB_Info queue_mark(Event *end) {
    pthread_mutex_lock(&queues->lock);
    *end = (Event){current, queues->all[current].submitted};
    return unlock(mark_end(&queues->all[current]));
}

Event queue_end(void) {
    pthread_mutex_lock(&queues->lock);
    Event end = {current, queues->all[current].submitted};
    pthread_mutex_unlock(&queues->lock);
    return end;
}

// Aliases learn of the write only from a command, so for them the barrier is enqueued at once.
GrB_Info block_set_gate(Block *block, cl_event finished) {
    if (finished && block->has_aliases) {
        TRY(queue_barrier(1, &finished));
        finished = NULL;
    }
    if (!finished || block->external_write)
        TRY(queue_touch(&(Access){block, true}, 1, NULL));
    if (!finished)
        return GrB_SUCCESS;
    clRetainEvent(finished);
    opencl_count_objects(1);
    pthread_mutex_lock(&queues->lock);
    block->external_write = finished;
    queues->follows_caller = true;
    return unlock(GrB_SUCCESS);
}

Event block_last_write(const Block *block) {
    pthread_mutex_lock(&queues->lock);
    Event write = block->last_write;
    pthread_mutex_unlock(&queues->lock);
    return write;
}

bool block_is_free(const Block *block) {
    bool is_free = true;
    pthread_mutex_lock(&queues->lock);
    for (unsigned other = 0; other < queues->count; other++)
        is_free = is_free && precedes((Event){other, block->last_use[other]});
    pthread_mutex_unlock(&queues->lock);
    return is_free;
}

// ---- Waiting

static GrB_Info unlock_and_wait(cl_event event) {
    clRetainEvent(event);
    pthread_mutex_unlock(&queues->lock);
    GrB_Info status = opencl_wait(event);
    clReleaseEvent(event);
    return status;
}

static GrB_Info unlock_and_finish(cl_command_queue handle) {
    clRetainCommandQueue(handle);
    pthread_mutex_unlock(&queues->lock);
    cl_int code = clFinish(handle);
    clReleaseCommandQueue(handle);
    return opencl_check_vital(code, "clFinish");
}

GrB_Info event_wait(Event event) {
    Queue *queue = &queues->all[event.queue];
    pthread_mutex_lock(&queues->lock);
    if (event.ticket <= queue->completed || queue->submitted == queue->completed)
        return unlock(GrB_SUCCESS);
    if (opencl_has_failed())
        return unlock(opencl_check_alive());
    event.ticket = lesser(event.ticket, queue->submitted);
    // OpenCL tells of a failed command only through events. NVIDIA's clFinish tells too, and needs no marker.
    if (opencl_device()->device_class != CLASS_NVIDIA_GPU && !find_marker(queue, event.ticket) &&
        mark_end(queue) != GrB_SUCCESS && opencl_has_failed())
        return unlock(GrB_PANIC);
    const Marker *marker = find_marker(queue, event.ticket);
    uint64_t reached = marker ? marker->ticket : queue->submitted;
    TRY(marker ? unlock_and_wait(marker->event) : unlock_and_finish(queue->handle));
    profile_collect();
    pthread_mutex_lock(&queues->lock);
    queue->completed = reached > queue->completed ? reached : queue->completed;
    return unlock(GrB_SUCCESS);
}

GrB_Info queue_finish(void) {
    return opencl_has_failed() ? GrB_SUCCESS : event_wait((Event){current, UINT64_MAX});
}

// Commands that a flush fails to start are not lost: the next flush or wait starts them. NVIDIA's driver
// starts each command as it is enqueued, so there a flush would only cost time.
GrB_Info queue_flush(void) {
    Queue *queue = &queues->all[current];
    pthread_mutex_lock(&queues->lock);
    bool is_behind = queue->submitted - queue->completed > BACKLOG_LIMIT;
    bool is_started = queue->flushed == queue->submitted ||
                      (queue_is_private() && opencl_device()->device_class == CLASS_NVIDIA_GPU);
    cl_command_queue handle = is_started ? NULL : queue->handle;
    queue->flushed = queue->submitted;
    pthread_mutex_unlock(&queues->lock);
    if (handle && !is_behind)
        (void)clFlush(handle);
    return is_behind ? queue_finish() : GrB_SUCCESS;
}

static bool is_busy(Queue *queue) {
    const Marker *end = mark_end(queue) == GrB_SUCCESS ? find_marker(queue, queue->submitted) : NULL;
    cl_int state = CL_COMPLETE;
    if (end)
        (void)clGetEventInfo(end->event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
    return state > CL_COMPLETE;
}

bool queues_may_be_busy(void) {
    if (pthread_mutex_trylock(&queues->lock) != 0)
        return true;
    Queue *queue = queues->all;
    while (queue < queues->all + queues->count && !is_busy(queue))
        queue++;
    bool found = queue < queues->all + queues->count;
    pthread_mutex_unlock(&queues->lock);
    return found;
}

GrB_Info block_wait(Block *block, bool for_reads_too) {
    // A writer only wants the block to be idle.
    if (for_reads_too && opencl_has_failed())
        return GrB_SUCCESS;
    pthread_mutex_lock(&queues->lock);
    Block seen = *block;
    TRY(seen.external_write ? unlock_and_wait(seen.external_write) : unlock(GrB_SUCCESS));
    for (unsigned other = 0; for_reads_too && other < QUEUE_LIMIT; other++)
        if (seen.last_use[other])
            TRY(event_wait((Event){other, seen.last_use[other]}));
    return event_wait(seen.last_write);
}
