// Everything that a device owns. Each member belongs to one module, and device.c opens and closes them all.
// Only those modules include this header: to the rest of the library a Device is opaque.
//
// A process has one Device, which outlives its context. The cost model reads its prices before it is opened,
// and objects may return their blocks after it is closed.
#ifndef GRAPNEL_OPENCL_DEVICE_STATE_H
#define GRAPNEL_OPENCL_DEVICE_STATE_H

#include <pthread.h>

#include "opencl/heat.h"
#include "opencl/prices.h"
#include "opencl/queue.h"

// ---- queue.c

enum { MARKER_LIMIT = 16 };

// A marker's event completes when all the commands up to its ticket have.
typedef struct {
    cl_event event;
    uint64_t ticket;
} Marker;

typedef struct {
    cl_command_queue handle; // the library's own are created at their first command
    bool is_shared;          // the caller has the handle too
    unsigned users;          // the threads that have chosen this queue, if it is a caller's
    uint64_t submitted, flushed, completed;
    uint64_t followed[QUEUE_LIMIT]; // new commands already come after these tickets of the other queues
    Marker markers[MARKER_LIMIT];   // a ring of the latest
    size_t marker_count;
} Queue;

typedef struct {
    pthread_mutex_t lock; // also guards each block's record of its uses
    Queue all[QUEUE_LIMIT];
    unsigned count;             // no queue after these has been used
    atomic_bool follows_caller; // a command may have been made to wait for something of the caller's
} Queues;

// ---- pool.c

enum { CLASSES_PER_DOUBLING = 4, SIZE_CLASSES = 64 * CLASSES_PER_DOUBLING };

typedef struct {
    pthread_mutex_t lock;
    Block *free_lists[SIZE_CLASSES];
    Slab *open_slab;
    uint64_t requested_budget;
    uint64_t held_bytes, taken_bytes, peak_bytes; // held bytes are taken or in the free lists
    bool (*_Atomic evict)(uint64_t bytes);
    _Atomic uint64_t releases; // grows before a block's cl_mem is released, whose address may then be reused
} Pool;

// ---- formats/eviction.c

typedef struct {
    pthread_mutex_t lock;
    struct Buffer *hand; // the clock's position in the ring of buffers that have a block
    size_t count;
} Residents;

// ---- transfer.c

enum { SLOTS_PER_RING = 4 };

// A slot is tuning.staging_bytes of pinned host memory.
typedef struct {
    cl_mem memory; // created at its first use
    char *bytes;
    size_t used;      // small uploads share a slot
    cl_event pending; // the latest transfer, which follows the earlier ones
} StagingSlot;

typedef struct {
    pthread_mutex_t lock; // exists while the device is open
    StagingSlot slots[SLOTS_PER_RING];
    size_t current;
} StagingRing;

typedef struct {
    StagingRing rings[QUEUE_LIMIT];
    _Atomic uint64_t bytes_moved, nanoseconds_spent;
    _Atomic size_t mirrored_bytes;
} Transfers;

// ---- mailbox.c

typedef struct {
    atomic_bool was_tried, is_open;
    cl_mem memory, counter;
    volatile uint64_t *words; // the memory, mapped
    _Atomic uint64_t latest;  // the number of the latest letter
} Mailbox;

// ---- alias.c

enum { ALIAS_BUCKETS = 1024 };

typedef struct {
    pthread_mutex_t lock;
    Block *buckets[ALIAS_BUCKETS]; // hashed by the outermost cl_mem
    _Atomic uint64_t generation;
} Aliases;

// ---- program.c and compile.c

enum { PROGRAM_BUCKETS = 1024, RECENT_KERNELS = 256 };

typedef struct {
    pthread_mutex_t insertion_lock; // readers of the table take no lock
    struct Program *_Atomic buckets[PROGRAM_BUCKETS];
    struct Kernel *_Atomic recent[RECENT_KERNELS]; // hashed by the address of the kernel's name
    _Atomic uint64_t nanoseconds_compiling;
    HeatTable heat;          // of those that a general kernel stands in for; insertion_lock guards it
    cl_context side_context; // in which the background thread compiles, or NULL
} Programs;

// ---- profile.c

typedef struct {
    pthread_mutex_t lock;
    struct Watch *oldest, **after_newest; // the commands whose times have yet to be read
    unsigned count;
    cl_ulong device_origin; // these two give one moment by both clocks
    double host_origin;
} Watches;

struct Device {
    pthread_mutex_t opening_lock;
    const DeviceDescription *_Atomic description; // NULL unless it is open
    cl_context context;
    _Atomic cl_int fatal_error;
    atomic_long live_objects;

    DevicePrices prices;
    atomic_bool has_prices;
    DeviceTuning tuning;

    Queues queues;
    Pool pool;
    Residents residents;
    Transfers transfers;
    Mailbox mailbox;
    Aliases aliases;
    Programs programs;
    Watches watches;
};

extern Device process_device;

#endif
