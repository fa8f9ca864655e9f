// In-order queues, and the order of commands that use the same memory from different queues.
//
// Each command takes the next ticket of its queue, and an event is a queue and a ticket. A cl_event is made
// only when one queue must follow another, so work on a single queue pays nothing for the tracking.
#ifndef GRAPNEL_OPENCL_QUEUE_H
#define GRAPNEL_OPENCL_QUEUE_H

#include "opencl/device.h"

enum { QUEUE_LIMIT = 8 };

typedef struct {
    unsigned queue;
    uint64_t ticket; // 0 is complete from the start
} Event;

// A piece of device memory, and the commands that may still be using it.
typedef struct Block {
    cl_mem memory;
    uint64_t capacity;
    Event last_write;
    uint64_t last_use[QUEUE_LIMIT];
    struct Block *next_free;
} Block;

typedef struct {
    Block *block;
    bool writes;
} Access;

// Enqueues one command on the handle that it is given.
typedef GrB_Info (*Enqueue)(cl_command_queue handle, void *command);

// Runs `enqueue` under the one lock of all queues, which also guards the arguments of kernels. The command
// follows the last write of each block, and a write also follows the reads before it.
GrB_Info queue_submit(unsigned queue, const Access *accesses, size_t count, Enqueue enqueue, void *command);

// Starts what has been submitted, without waiting.
GrB_Info queue_flush(unsigned queue);
// Waits for everything submitted so far.
GrB_Info queue_finish(unsigned queue);

GrB_Info block_wait_for_write(const Block *block);
// Whether that queue could use the block without following another.
bool block_is_free_for(const Block *block, unsigned queue);

void queues_close(void);

#endif
