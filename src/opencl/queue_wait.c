// Waiting for queues, which is never done under their lock.
#include "opencl/profile.h"
#include "opencl/queue_state.h"

enum { BACKLOG_LIMIT = 8192 };

static GrB_Info unlock_and_wait(cl_event event) {
    clRetainEvent(event);
    pthread_mutex_unlock(&queue_lock);
    GrB_Info status = opencl_wait(event);
    clReleaseEvent(event);
    return status;
}

static GrB_Info unlock_and_finish(cl_command_queue handle) {
    clRetainCommandQueue(handle);
    pthread_mutex_unlock(&queue_lock);
    cl_int code = clFinish(handle);
    clReleaseCommandQueue(handle);
    return opencl_check_vital(code, "clFinish");
}

GrB_Info event_wait(Event event) {
    Queue *queue = &all_queues[event.queue];
    pthread_mutex_lock(&queue_lock);
    if (event.ticket <= queue->completed || queue->submitted == queue->completed)
        return unlock(GrB_SUCCESS);
    if (opencl_has_failed())
        return unlock(opencl_check_alive());
    event.ticket = lesser(event.ticket, queue->submitted);
    // OpenCL tells of a failed command only through events. NVIDIA's clFinish tells too, and needs no marker.
    if (opencl_device()->device_class != CLASS_NVIDIA_GPU && !find_mark(queue, event.ticket) &&
        mark_end(queue) != GrB_SUCCESS && opencl_has_failed())
        return unlock(GrB_PANIC);
    const Mark *mark = find_mark(queue, event.ticket);
    uint64_t reached = mark ? mark->ticket : queue->submitted;
    TRY(mark ? unlock_and_wait(mark->event) : unlock_and_finish(queue->handle));
    profile_collect();
    pthread_mutex_lock(&queue_lock);
    queue->completed = reached > queue->completed ? reached : queue->completed;
    return unlock(GrB_SUCCESS);
}

GrB_Info queue_finish(void) {
    return opencl_has_failed() ? GrB_SUCCESS : event_wait((Event){queue_current(), UINT64_MAX});
}

// Commands that a flush fails to start are not lost: the next flush or wait starts them.
GrB_Info queue_flush(void) {
    Queue *queue = &all_queues[queue_current()];
    pthread_mutex_lock(&queue_lock);
    bool is_behind = queue->submitted - queue->completed > BACKLOG_LIMIT;
    cl_command_queue handle = queue->flushed < queue->submitted ? queue->handle : NULL;
    queue->flushed = queue->submitted;
    pthread_mutex_unlock(&queue_lock);
    if (handle && !is_behind)
        (void)clFlush(handle);
    return is_behind ? queue_finish() : GrB_SUCCESS;
}

static bool is_busy(Queue *queue) {
    const Mark *end = mark_end(queue) == GrB_SUCCESS ? find_mark(queue, queue->submitted) : NULL;
    cl_int state = CL_COMPLETE;
    if (end)
        (void)clGetEventInfo(end->event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
    return state > CL_COMPLETE;
}

bool queues_may_be_busy(void) {
    if (pthread_mutex_trylock(&queue_lock) != 0)
        return true;
    Queue *queue = all_queues;
    while (queue < all_queues + queue_count && !is_busy(queue))
        queue++;
    bool found = queue < all_queues + queue_count;
    pthread_mutex_unlock(&queue_lock);
    return found;
}

GrB_Info block_wait(Block *block, bool for_reads_too) {
    // A writer only wants the block to be idle.
    if (for_reads_too && opencl_has_failed())
        return GrB_SUCCESS;
    pthread_mutex_lock(&queue_lock);
    Block seen = *block;
    TRY(seen.gate ? unlock_and_wait(seen.gate) : unlock(GrB_SUCCESS));
    for (unsigned other = 0; for_reads_too && other < QUEUE_LIMIT; other++)
        if (seen.last_use[other])
            TRY(event_wait((Event){other, seen.last_use[other]}));
    return event_wait(seen.last_write);
}
