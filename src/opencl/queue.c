#include "opencl/queue.h"

#include "opencl/alias.h"
#include "opencl/profile.h"
#include "opencl/queue_state.h"

Queue all_queues[QUEUE_LIMIT];
unsigned queue_count;
pthread_mutex_t queue_lock = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local unsigned current;

// ---- Handles

static GrB_Info open_current(void) {
    TRY(opencl_check_alive());
    queue_count = current < queue_count ? queue_count : current + 1;
    if (all_queues[current].handle)
        return GrB_SUCCESS;
    cl_int code = CL_SUCCESS;
    all_queues[current].handle = clCreateCommandQueue(opencl_context(), opencl_device()->id,
                                                      profile_is_on() ? CL_QUEUE_PROFILING_ENABLE : 0, &code);
    opencl_count_objects(code == CL_SUCCESS);
    return opencl_check(code, "clCreateCommandQueue");
}

// Its tickets go on where they were, since blocks still hold them.
static void retire(Queue *queue) {
    if (!queue->handle)
        return;
    (void)opencl_check_vital(clFinish(queue->handle), "clFinish");
    for (Mark *mark = queue->marks; mark < queue->marks + MARK_LIMIT; mark++)
        opencl_release_event(mark->event);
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

static void switch_to(unsigned queue) {
    all_queues[current].users -= current >= FIRST_CALLERS_QUEUE;
    all_queues[queue].users += queue >= FIRST_CALLERS_QUEUE;
    current = queue;
}

void queue_use(unsigned queue) {
    pthread_mutex_lock(&queue_lock);
    switch_to(queue);
    pthread_mutex_unlock(&queue_lock);
}

// The slot that has the handle; or else an empty one, or one that no thread is using. NULL if there is none.
static Queue *slot_for(cl_command_queue handle) {
    Queue *spare = NULL;
    for (Queue *queue = all_queues; queue < all_queues + QUEUE_LIMIT; queue++) {
        if (queue->handle == handle)
            return queue;
        if (queue >= all_queues + FIRST_CALLERS_QUEUE && queue->users == 0 &&
            (!spare || (spare->handle && !queue->handle)))
            spare = queue;
    }
    return spare;
}

GrB_Info queue_use_handle(cl_command_queue handle) {
    pthread_mutex_lock(&queue_lock);
    Queue *queue = handle ? slot_for(handle) : &all_queues[QUEUE_DEFAULT];
    if (!queue)
        return unlock(FAIL(GrB_INVALID_VALUE, "threads are using %d other queues, which is the limit",
                           QUEUE_LIMIT - FIRST_CALLERS_QUEUE));
    if (handle && queue->handle != handle) {
        retire(queue);
        clRetainCommandQueue(handle);
        opencl_count_objects(1);
        queue->handle = handle;
        queue->is_shared = true;
    }
    switch_to((unsigned)(queue - all_queues));
    return unlock(GrB_SUCCESS);
}

GrB_Info queue_hand_out(cl_command_queue *handle) {
    pthread_mutex_lock(&queue_lock);
    GrB_Info status = open_current();
    all_queues[current].is_shared = true;
    *handle = all_queues[current].handle;
    return unlock(status);
}

void queues_renew(void) {
    for (Queue *queue = all_queues; queue < all_queues + queue_count; queue++)
        if (!queue->is_shared)
            retire(queue);
}

void queues_close(void) {
    for (Queue *queue = all_queues; queue < all_queues + QUEUE_LIMIT; queue++) {
        retire(queue);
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

const Mark *find_mark(const Queue *queue, uint64_t ticket) {
    const Mark *earliest = NULL;
    for (const Mark *mark = queue->marks; mark < queue->marks + MARK_LIMIT; mark++)
        if (mark->event && mark->ticket >= ticket && (!earliest || mark->ticket < earliest->ticket))
            earliest = mark;
    return earliest;
}

// A queue may wait for another's event only once that one has been flushed.
GrB_Info mark_end(Queue *queue) {
    if (queue->completed == queue->submitted || find_mark(queue, queue->submitted))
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
    Mark *mark = &queue->marks[queue->mark_count++ % MARK_LIMIT];
    opencl_release_event(mark->event);
    *mark = (Mark){event, queue->submitted};
    queue->flushed = queue->submitted;
    return GrB_SUCCESS;
}

// What is already on the queue gets a mark, so that waiting for it never means waiting for these events too.
static GrB_Info hold(cl_uint count, const cl_event *events) {
    Queue *queue = &all_queues[current];
    TRY(mark_end(queue));
    TRY(check_enqueued(queue, clEnqueueBarrierWithWaitList(queue->handle, count, events, NULL),
                       "clEnqueueBarrierWithWaitList"));
    queue->submitted++;
    return GrB_SUCCESS;
}

static bool precedes(Event event) {
    return event.queue == current || event.ticket <= all_queues[event.queue].completed ||
           event.ticket <= all_queues[current].followed[event.queue];
}

static GrB_Info follow(Event event) {
    if (precedes(event))
        return GrB_SUCCESS;
    Queue *leader = &all_queues[event.queue];
    if (!find_mark(leader, event.ticket))
        TRY(mark_end(leader));
    const Mark *mark = find_mark(leader, event.ticket);
    TRY(hold(1, &mark->event));
    all_queues[current].followed[event.queue] = mark->ticket;
    return GrB_SUCCESS;
}

static void record(Access access) {
    access.block->last_use[current] = all_queues[current].submitted;
    if (access.writes)
        access.block->last_write = (Event){current, all_queues[current].submitted};
}

static GrB_Info record_in_alias(Access access) {
    record(access);
    access.block->was_written_by_alias |= access.writes;
    return GrB_SUCCESS;
}

static GrB_Info follow_uses(Access access) {
    Block *block = access.block;
    TRY(follow(block->last_write));
    for (unsigned other = 0; (access.writes || block->gate) && other < queue_count; other++)
        TRY(follow((Event){other, block->last_use[other]}));
    if (block->gate) {
        TRY(hold(1, &block->gate));
        opencl_release_event(block->gate);
        block->gate = NULL;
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
        command.enqueue(all_queues[current].handle, command.data, done || is_watched ? &event : NULL);
    TRY(check_enqueued(&all_queues[current], code, command.name ? command.name : "a marker"));
    all_queues[current].submitted++;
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
    pthread_mutex_lock(&queue_lock);
    return unlock(submit(command, done));
}

static cl_int enqueue_marker(cl_command_queue handle, const void *data, cl_event *event) {
    (void)data;
    return event ? clEnqueueMarkerWithWaitList(handle, 0, NULL, event) : CL_SUCCESS;
}

GrB_Info queue_touch(const Access *accesses, size_t count, cl_event *done) {
    return queue_submit((Command){NULL, enqueue_marker, NULL, accesses, count}, done);
}

GrB_Info queue_hold(cl_uint count, const cl_event *events) {
    pthread_mutex_lock(&queue_lock);
    GrB_Info status = open_current();
    return unlock(status == GrB_SUCCESS ? hold(count, events) : status);
}

GrB_Info queue_follow(Event event) {
    pthread_mutex_lock(&queue_lock);
    GrB_Info status = precedes(event) ? GrB_SUCCESS : open_current();
    return unlock(status == GrB_SUCCESS ? follow(event) : status);
}

GrB_Info queue_mark(Event *end) {
    pthread_mutex_lock(&queue_lock);
    *end = (Event){current, all_queues[current].submitted};
    return unlock(mark_end(&all_queues[current]));
}

Event queue_end(void) {
    pthread_mutex_lock(&queue_lock);
    Event end = {current, all_queues[current].submitted};
    pthread_mutex_unlock(&queue_lock);
    return end;
}

// Aliases learn of the write only from a command, so for them the queue takes the gate at once.
GrB_Info block_set_gate(Block *block, cl_event gate) {
    if (gate && block->has_aliases) {
        TRY(queue_hold(1, &gate));
        gate = NULL;
    }
    if (!gate || block->gate)
        TRY(queue_touch(&(Access){block, true}, 1, NULL));
    if (!gate)
        return GrB_SUCCESS;
    clRetainEvent(gate);
    opencl_count_objects(1);
    pthread_mutex_lock(&queue_lock);
    block->gate = gate;
    return unlock(GrB_SUCCESS);
}

Event block_last_write(const Block *block) {
    pthread_mutex_lock(&queue_lock);
    Event write = block->last_write;
    pthread_mutex_unlock(&queue_lock);
    return write;
}

bool block_is_free(const Block *block) {
    bool is_free = true;
    pthread_mutex_lock(&queue_lock);
    for (unsigned other = 0; other < queue_count; other++)
        is_free = is_free && precedes((Event){other, block->last_use[other]});
    pthread_mutex_unlock(&queue_lock);
    return is_free;
}
