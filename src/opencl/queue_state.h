// What queue.c, which enqueues, shares with queue_wait.c.
#ifndef GRAPNEL_OPENCL_QUEUE_STATE_H
#define GRAPNEL_OPENCL_QUEUE_STATE_H

#include <pthread.h>

#include "opencl/queue.h"

enum { MARK_LIMIT = 16 };

// A cl_event for all the commands up to a ticket.
typedef struct {
    cl_event event;
    uint64_t ticket;
} Mark;

typedef struct {
    cl_command_queue handle; // ours are created at the first command
    bool is_shared;          // the caller has the handle too
    unsigned users;          // of a caller's queue: the threads that have named it
    uint64_t submitted, flushed, completed;
    uint64_t followed[QUEUE_LIMIT]; // new commands already come after these tickets of the other queues
    Mark marks[MARK_LIMIT];         // the latest, in a ring
    size_t mark_count;
} Queue;

// All that follows is under this lock.
extern pthread_mutex_t queue_lock;
extern Queue all_queues[QUEUE_LIMIT];
extern unsigned queue_count; // none after these has been used

static inline GrB_Info unlock(GrB_Info status) {
    pthread_mutex_unlock(&queue_lock);
    return status;
}

// The earliest that covers the ticket, or NULL.
const Mark *find_mark(const Queue *queue, uint64_t ticket);
GrB_Info mark_end(Queue *queue);

#endif
