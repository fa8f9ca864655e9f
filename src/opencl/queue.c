#include "opencl/queue.h"

#include <pthread.h>

typedef struct {
    cl_command_queue handle; // created at the first command
    uint64_t submitted, flushed, completed;
    uint64_t followed[QUEUE_LIMIT]; // new commands already come after these tickets of the other queues
} Queue;

static Queue queues[QUEUE_LIMIT];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static GrB_Info create(Queue *queue) {
    cl_int code = CL_SUCCESS;
    queue->handle = clCreateCommandQueue(opencl_context(), opencl_device()->id, 0, &code);
    opencl_count_objects(code == CL_SUCCESS);
    return opencl_check(code, "clCreateCommandQueue");
}

static bool precedes(Event event, unsigned queue) {
    return event.queue == queue || event.ticket <= queues[event.queue].completed ||
           event.ticket <= queues[queue].followed[event.queue];
}

static GrB_Info follow(unsigned queue, Event event) {
    if (precedes(event, queue))
        return GrB_SUCCESS;
    Queue *leader = &queues[event.queue];
    cl_event marker = NULL;
    TRY(opencl_check(clEnqueueMarkerWithWaitList(leader->handle, 0, NULL, &marker),
                     "clEnqueueMarkerWithWaitList"));
    // A queue may wait for another's event only once that one has been flushed.
    cl_int code = clFlush(leader->handle);
    if (code == CL_SUCCESS)
        code = clEnqueueBarrierWithWaitList(queues[queue].handle, 1, &marker, NULL);
    clReleaseEvent(marker);
    TRY(opencl_check(code, "clEnqueueBarrierWithWaitList"));
    queues[queue].followed[event.queue] = leader->submitted;
    return GrB_SUCCESS;
}

static GrB_Info submit(unsigned queue, const Access *accesses, size_t count, Enqueue enqueue, void *command) {
    if (!queues[queue].handle)
        TRY(create(&queues[queue]));
    for (const Access *access = accesses; access < accesses + count; access++) {
        TRY(follow(queue, access->block->last_write));
        for (unsigned other = 0; access->writes && other < QUEUE_LIMIT; other++)
            TRY(follow(queue, (Event){other, access->block->last_use[other]}));
    }
    TRY(enqueue(queues[queue].handle, command));
    Event event = {queue, ++queues[queue].submitted};
    for (const Access *access = accesses; access < accesses + count; access++) {
        access->block->last_use[queue] = event.ticket;
        if (access->writes)
            access->block->last_write = event;
    }
    return GrB_SUCCESS;
}

GrB_Info queue_submit(unsigned queue, const Access *accesses, size_t count, Enqueue enqueue, void *command) {
    pthread_mutex_lock(&lock);
    GrB_Info status = submit(queue, accesses, count, enqueue, command);
    pthread_mutex_unlock(&lock);
    return status;
}

GrB_Info queue_flush(unsigned queue) {
    pthread_mutex_lock(&lock);
    cl_command_queue handle = queues[queue].flushed < queues[queue].submitted ? queues[queue].handle : NULL;
    queues[queue].flushed = queues[queue].submitted;
    pthread_mutex_unlock(&lock);
    return handle ? opencl_check(clFlush(handle), "clFlush") : GrB_SUCCESS;
}

static GrB_Info wait_for(Event event) {
    Queue *queue = &queues[event.queue];
    pthread_mutex_lock(&lock);
    Queue before = *queue;
    pthread_mutex_unlock(&lock);
    if (event.ticket <= before.completed || before.submitted == before.completed)
        return GrB_SUCCESS;
    TRY(opencl_check(clFinish(before.handle), "clFinish"));
    pthread_mutex_lock(&lock);
    if (queue->completed < before.submitted)
        queue->completed = before.submitted;
    pthread_mutex_unlock(&lock);
    return GrB_SUCCESS;
}

GrB_Info queue_finish(unsigned queue) {
    return wait_for((Event){queue, UINT64_MAX});
}

GrB_Info block_wait_for_write(const Block *block) {
    pthread_mutex_lock(&lock);
    Event write = block->last_write;
    pthread_mutex_unlock(&lock);
    return wait_for(write);
}

bool block_is_free_for(const Block *block, unsigned queue) {
    bool is_free = true;
    pthread_mutex_lock(&lock);
    for (unsigned other = 0; other < QUEUE_LIMIT; other++)
        is_free = is_free && precedes((Event){other, block->last_use[other]}, queue);
    pthread_mutex_unlock(&lock);
    return is_free;
}

void queues_close(void) {
    for (Queue *queue = queues; queue < queues + QUEUE_LIMIT; queue++) {
        if (queue->handle) {
            clFinish(queue->handle);
            clReleaseCommandQueue(queue->handle);
            opencl_count_objects(-1);
        }
        *queue = (Queue){0};
    }
}
