// In-order queues, and the order of commands that use the same memory from different queues.
//
// Each command takes the next ticket of its queue, and an event is a queue and a ticket. A cl_event is made
// only when one queue must follow another, so work on a single queue pays nothing for the tracking.
#ifndef GRAPNEL_OPENCL_QUEUE_H
#define GRAPNEL_OPENCL_QUEUE_H

#include <stdatomic.h>

#include "base/layout.h"
#include "opencl/device.h"

// Ordinary calls share the first. Schedules have one for each direction of the bus, and lanes for the rest.
enum {
    QUEUE_DEFAULT,
    QUEUE_UPLOADS,
    QUEUE_DOWNLOADS,
    QUEUE_MAPPING,
    FIRST_LANE,
    LANE_COUNT = 8,
    FIRST_CALLERS_QUEUE = FIRST_LANE + LANE_COUNT,
    QUEUE_LIMIT = FIRST_CALLERS_QUEUE + 16
};

typedef struct {
    unsigned queue;
    uint64_t ticket; // 0 is complete from the start
} Event;

// A buffer that small blocks are cut from, and that goes with the last of them.
typedef struct {
    cl_mem memory;
    uint64_t capacity, used;
    size_t blocks;
} Slab;

// A piece of device memory, and the commands that may still be using it.
typedef struct Block {
    cl_mem memory;
    uint64_t capacity;
    Slab *slab; // that `memory` is a sub-buffer of, if any
    uint64_t slab_offset;
    bool is_pooled;
    cl_event gate; // the caller's, which the next command must follow
    struct Block *next_free;
    Event last_write;
    uint64_t last_use[QUEUE_LIMIT];

    // ---- If the caller knows it: see opencl/alias.h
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

// ---- This thread's queue, to which all that follows goes

unsigned queue_current(void);
void queue_use(unsigned queue);
// A caller's queue, or NULL for the default.
GrB_Info queue_use_handle(cl_command_queue handle);
GrB_Info queue_hand_out(cl_command_queue *handle);

// Enqueues under the one lock of all queues, which also guards the arguments of kernels. The command follows
// the last write of each block, and a write also follows the reads before it.
// `done`, unless NULL, gets its event.
GrB_Info queue_submit(Command command, cl_event *done);
// A command that does nothing but follow and count as those accesses.
GrB_Info queue_touch(const Access *accesses, size_t count, cl_event *done);
// Later commands wait for the caller's events.
GrB_Info queue_hold(cl_uint count, const cl_event *events);
// Later commands wait for that event of another queue.
GrB_Info queue_follow(Event event);
// The end of what has been submitted, which others can then wait for without waiting for later commands.
GrB_Info queue_mark(Event *end);
// The same end, unmarked.
Event queue_end(void);

// Starts what has been submitted. Waits only if the device is thousands of commands behind.
// Neither has anything to do once the device is known to have failed.
GrB_Info queue_flush(void);
GrB_Info queue_finish(void);

// ---- Waiting, which fails only if the device has

GrB_Info event_wait(Event event);
// For its last write, or for every use.
GrB_Info block_wait(Block *block, bool for_reads_too);
// The caller writes the block, and has finished once the event is complete.
GrB_Info block_set_gate(Block *block, cl_event gate);
Event block_last_write(const Block *block);
// Whether this thread's queue could use the block without following another.
bool block_is_free(const Block *block);

// It never waits, even for the lock.
bool queues_may_be_busy(void);
// Finishes and releases the queues that only we know, so that their successors can be made with profiling.
void queues_renew(void);
void queues_close(void);

#endif
