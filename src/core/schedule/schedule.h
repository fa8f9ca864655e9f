// A schedule holds recorded tasks and callbacks, the order that their uses imply, and the state of one run.
// This header declares how it is recorded. order.h orders it, and workers.h runs it.
#ifndef GRAPNEL_CORE_SCHEDULE_SCHEDULE_H
#define GRAPNEL_CORE_SCHEDULE_SCHEDULE_H

#include "base/threads.h"
#include "core/schedule/access_order.h"
#include "core/task/task.h"

// Each kind has its own list of ready nodes, and its own limit on how many run at once.
typedef enum { NODE_UPLOAD, NODE_COMPUTE, NODE_DOWNLOAD, NODE_KINDS } NodeKind;

// Returns the object that a use names, or NULL if it names an array.
static inline Matrix *object_in(const gn_task_use *use) {
    return use->flags & GN_USE_ARRAY ? NULL : (Matrix *)use->what;
}

typedef struct Node {
    // ---- As recorded: a task, which has yet to be bound, or a function
    Task *task;
    gn_task_callback function;
    void *data;
    bool is_edit;      // the function is the library's, owns its data and need not wait for the device
    gn_task_use *uses; // the node retains the objects among them
    size_t use_count;
    uint64_t resizes; // how often those objects had been resized when it was recorded
    const char *call; // the public function that recorded it
    char *name;
    NodeKind kind;

    // ---- Its edges and its queue
    size_t predecessor_count, first_edge, edge_count;
    unsigned queue;

    // ---- In a run
    size_t waiting_for;
    bool is_stopped;
    GrB_Info status;
    struct Node *next_ready;
    gn_task_info info;
} Node;

typedef struct {
    size_t from, to;
    bool carries_data; // if so, a failure of `from` stops `to`
} Edge;

typedef struct {
    Node *first, *last;
    unsigned running;
} ReadyList;

typedef struct gn_schedule {
    Node *nodes;
    size_t count, capacity;
    bool is_being_recorded;
    unsigned generation; // the number of forks between the first process and the one that made it

    // ---- The order, made at the first submission after a change
    bool is_ordered;
    uint64_t alias_generation;
    Edge *edges; // by `from`
    ObjectAccess *accesses;
    size_t access_count;

    // ---- The run, under schedules_lock
    bool is_running;
    size_t awaited_accesses, unfinished;
    ReadyList ready[NODE_KINDS];
    ThreadBudget threads;          // the submitter's
    Event gate;                    // the event that the submitter's queue was waiting for
    uint64_t tickets[QUEUE_LIMIT]; // the last ticket that its tasks took on each queue
    size_t failed_node;            // the first in order, or `count` if the device failed later
    GrB_Info status;
    char message[MESSAGE_SIZE];
    struct gn_schedule *next_active;
} Schedule;

Schedule *schedule_new(void);
// Frees a schedule that is not running. Accepts NULL.
void schedule_free(Schedule *schedule);

// A forked child calls this. The schedules made so far are then its parent's, and must not be used or freed.
void schedule_disown_all(void);
bool schedule_is_inherited(const Schedule *schedule);

// Both functions return the schedule that this thread is recording, or NULL.
Schedule *schedule_of_thread(void);
extern atomic_uint recording_threads;

// Every call asks, and the count is quicker to read than a thread's own variable.
static inline Schedule *schedule_being_recorded(void) {
    return atomic_load_explicit(&recording_threads, memory_order_relaxed) ? schedule_of_thread() : NULL;
}

void schedule_record_into(Schedule *schedule);

// Takes over the task and what it has pinned, or closes it after a failure.
GrB_Info schedule_add_task(Schedule *schedule, Task *task);
GrB_Info schedule_add_callback(Schedule *schedule, gn_task_callback function, void *data,
                               const gn_task_use *uses, size_t use_count);
// Adds a function of the library's own as a callback, with a copy of the data.
GrB_Info schedule_add_edit(Schedule *schedule, gn_task_callback function, const void *data, size_t size,
                           const gn_task_use *uses, size_t use_count);
GrB_Info schedule_name_latest(Schedule *schedule, const char *name);
// Tells the schedule that this thread may be recording which public function has just ended.
void schedule_note_call(const char *function);

// Returns how often the node's objects have been resized, in total.
uint64_t node_resizes(const Node *node);

#endif
