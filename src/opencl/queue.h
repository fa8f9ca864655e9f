// A device has several in-order queues. This module orders the commands that use one block from several.
//
// Each command takes the next ticket of its queue, and an event is a queue and a ticket. A cl_event is made
// only when one queue must follow another, so work on a single queue pays nothing for the tracking.
#ifndef GRAPNEL_OPENCL_QUEUE_H
#define GRAPNEL_OPENCL_QUEUE_H

#include <stdatomic.h>

#include "base/layout.h"
#include "opencl/device.h"

// Ordinary calls share the first queue. Schedules have one for each direction of the bus, and several for
// kernels.
enum {
    QUEUE_DEFAULT,
    QUEUE_UPLOADS,
    QUEUE_DOWNLOADS,
    QUEUE_MAPPING,
    QUEUE_PROBE,
    FIRST_COMPUTE_QUEUE,
    COMPUTE_QUEUE_COUNT = 8,
    FIRST_CALLERS_QUEUE = FIRST_COMPUTE_QUEUE + COMPUTE_QUEUE_COUNT,
    QUEUE_LIMIT = FIRST_CALLERS_QUEUE + 16
};

typedef struct {
    unsigned queue;
    uint64_t ticket; // 0 is complete from the start
} Event;

// A slab is a buffer from which small blocks are cut. It is released with the last of them.
typedef struct {
    cl_mem memory;
    uint64_t capacity, used;
    size_t blocks;
} Slab;

// A block is *filled* if all its 64-bit words are known to be equal.
typedef struct {
    bool is_known;
    uint64_t word;
} BlockFilling;

// A block is a piece of device memory, with a record of the commands that may still be using it.
typedef struct Block {
    cl_mem memory;
    uint64_t capacity;
    Slab *slab; // the slab of which `memory` is a sub-buffer, or NULL
    uint64_t slab_offset;
    bool is_pooled;
    cl_event external_write; // the event of a write by the caller, which the next command must follow
    struct Block *next_free;
    Event last_write;
    uint64_t last_use[QUEUE_LIMIT];

    // ---- Any write clears these
    BlockFilling filling;
    uint64_t letter; // in which the last write posted all that it wrote: see opencl/mailbox.h

    // ---- These are set if the caller knows the cl_mem: see opencl/alias.h
    cl_mem whole; // `memory`, or what that is a sub-buffer of
    Range within_whole;
    bool bars_host; // its flags allow no transfer, or only one way
    atomic_bool has_aliases, was_written_by_alias;
    struct Block *next_known;
} Block;

typedef struct {
    Block *block;
    bool writes;
} Access;

typedef struct {
    const char *name; // a string literal
    cl_int (*enqueue)(cl_command_queue handle, const void *data, cl_event *event);
    const void *data;
    const Access *accesses;
    size_t access_count;
} Command;

// ---- Each thread has a current queue, on which these functions work

unsigned queue_current(void);
void queue_use(unsigned queue);
// Tells whether it is the default queue, and the caller has never had a say in any queue. Waiting for it then
// takes only as long as our own commands.
bool queue_is_private(void);
// Makes a caller's queue current, or the default queue if the handle is NULL.
GrB_Info queue_use_handle(cl_command_queue handle);
GrB_Info queue_hand_out(cl_command_queue *handle);

// Enqueues the command under the lock of all queues. It follows the last write of each block, and a write
// also follows the reads before it.
// `done`, unless NULL, gets its event.
GrB_Info queue_submit(Command command, cl_event *done);
// Submits an empty command, which is ordered and recorded as if it made those accesses.
GrB_Info queue_touch(const Access *accesses, size_t count, cl_event *done);
// Later commands wait for the caller's events.
GrB_Info queue_barrier(cl_uint count, const cl_event *events);
// Later commands wait for that event of another queue.
GrB_Info queue_follow(Event event);
// Marks the end of what has been submitted, so that others can wait for it and not for later commands.
GrB_Info queue_mark(Event *end);
// Returns the same end without a marker.
Event queue_end(void);

// Starts what has been submitted. Waits only if the device is thousands of commands behind.
// Neither has anything to do once the device is known to have failed.
GrB_Info queue_flush(void);
GrB_Info queue_finish(void);

// ---- Waiting, which fails only if the device has

GrB_Info event_wait(Event event);
// Waits for the block's last write, or for every use of it.
GrB_Info block_wait(Block *block, bool for_reads_too);
// The caller writes the block, and has finished once the event is complete.
GrB_Info block_set_gate(Block *block, cl_event finished);
Event block_last_write(const Block *block);
// Tells whether this thread's queue could use the block without following another.
bool block_is_free(const Block *block);

// Answers without waiting, even for the lock.
bool queues_may_be_busy(void);
// Finishes and releases the queues that only we know, so that their successors can be made with profiling.
void queues_renew(void);
void queues_close(void);

#endif
