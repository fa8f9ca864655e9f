// A buffer is an array with a copy on the host, a copy on the device, or both. Whoever asks for a copy says
// whether it will be written; the buffer moves the bytes and knows which copies are valid. Any thread may
// ask.
#ifndef GRAPNEL_FORMATS_BUFFER_H
#define GRAPNEL_FORMATS_BUFFER_H

#include <pthread.h>
#include <stdatomic.h>

#include "base/counter.h"
#include "base/layout.h"
#include "base/memory.h"
#include "opencl/transfer.h"

// A new buffer has no valid copy, so writing it moves nothing; writing any other is an update.
typedef enum { INTENT_READ, INTENT_WRITE } Intent;

#define ONE_PIN ((uint64_t)1 << 32)

// The fields that every task reads come first, in one cache line.
typedef struct Buffer {
    _Atomic uint64_t references; // the tasks that pin it in the upper half, and the objects that own it below
    atomic_uint owners;          // with more than one, it is copied before a write
    atomic_bool on_host, on_device;
    bool is_borrowed; // the host copy is the caller's array, which no object may keep
    bool is_fixed;    // the device copy is known to the caller, and so belongs to one object and stays valid
    atomic_bool was_spared; // see core/dispatch/cost.h
    atomic_bool was_used;   // since eviction last looked
    atomic_bool is_cache;   // its one owner is a cache, which can be derived again
    atomic_bool is_dropped; // eviction has discarded that cache, or a fork has lost the only copy
    uint64_t count;
    size_t element_size;
    Block *device; // which knows the events of the commands that use it
    void *host;
    atomic_bool has_left_host; // it has been on the device or streamed there, so a write needs the lock
    bool is_inner;             // the host copy is `inner`, and so cannot be given away

    pthread_mutex_t lock;
    void (*release_host)(void *host); // frees an adopted array, and is NULL for any other
    uint64_t spare;                   // elements for which the host copy has room after its last
    uint64_t adopted_bytes;           // which may be more than its elements need
    int arena;                        // of the host copy
    bool is_read_only; // the host copy is the caller's, who counts as an owner so that nothing writes it
    Mirror *mirror;    // of the host copy, if that has been streamed in several passes
    uint64_t peeks, passes;
    struct Buffer *previous, *next; // in the ring of formats/eviction.c
    uint64_t resident_bytes;
    _Atomic double regret; // see core/dispatch/choice.h

    // A small host copy lies here, which saves an allocation.
    _Alignas(max_align_t) char inner[];
} Buffer;

// The buffer starts with one pin, and with neither copy valid. It is NULL if there is no memory.
Buffer *buffer_new(uint64_t count, size_t element_size);

// Only a pinned buffer may be asked for a copy, which stays where it is for as long as the pin.
static inline void buffer_pin(Buffer *buffer) {
    counter_add(&buffer->references, ONE_PIN);
    atomic_store_explicit(&buffer->was_used, true, memory_order_relaxed);
}

void buffer_unpin(Buffer *buffer);
// This does nothing, and returns false, if the buffer has a pin or is being freed.
bool buffer_pin_if_idle(Buffer *buffer);
uint64_t buffer_pins(const Buffer *buffer);

void buffer_own(Buffer *buffer);
void buffer_disown(Buffer *buffer);

static inline uint64_t buffer_bytes(const Buffer *buffer) {
    return buffer->count * buffer->element_size;
}

static inline bool buffer_is_adopted(const Buffer *buffer) {
    return buffer->release_host || buffer->is_read_only;
}

void buffer_shorten(Buffer *buffer, uint64_t count);

// This gives the host copy if that takes no transfer, allocation or lock, and else NULL. Only a writer, which
// is alone, makes a host copy invalid.
static inline void *buffer_at_hand(Buffer *buffer, Intent intent) {
    if (intent == INTENT_READ)
        return buffer->on_host ? buffer->host : NULL;
    if (buffer->has_left_host || !buffer->host)
        return NULL;
    atomic_store_explicit(&buffer->on_host, true, memory_order_release);
    return buffer->host;
}

GrB_Info buffer_on_host(Buffer *buffer, Intent intent, void **data);
GrB_Info buffer_on_device(Buffer *buffer, Intent intent, Block **block);

// The caller must hold the buffer's lock.
GrB_Info buffer_copy_to_host(Buffer *buffer);

// Call this once before each pass over a buffer that stays on the host.
GrB_Info buffer_prepare_to_stream(Buffer *buffer);
// This starts an upload of these elements to the start of the block.
GrB_Info buffer_stream(Buffer *buffer, Range elements, Block *to);

// This reads one element without moving the rest, until such reads have cost as much as moving it would.
GrB_Info buffer_peek(Buffer *buffer, uint64_t index, void *element);

// This waits until the device has finished writing the buffer, or using it at all.
GrB_Info buffer_wait(Buffer *buffer, bool for_reads_too);

// A new buffer takes the array as its host copy, and may write it. It calls `release` when it is freed, on
// whichever thread that happens. Without `release` the array is read-only. It must be aligned for its
// elements.
void buffer_adopt(Buffer *buffer, HostArray array);
// A new buffer adopts a fresh array from that arena.
GrB_Info buffer_allocate_in(Buffer *buffer, int arena);
// This describes the host copy, which stays the buffer's.
HostArray buffer_host_array(const Buffer *buffer);
// The host copy can be given away if it is valid, belongs to the library, is not inner, and has at most one
// owner.
bool buffer_can_give_away(const Buffer *buffer);
// This gives such a host copy, adopted or not, to the caller. It cannot fail, so a caller that needs several
// arrays checks all of them first. The buffer is left without contents, so its owner must then be emptied.
HostArray buffer_give_away(Buffer *buffer);

// These give a new buffer memory that stays the caller's.
void buffer_borrow(Buffer *buffer, void *array);
GrB_Info buffer_wrap(Buffer *buffer, cl_mem memory);
// A device copy is shared with the caller in two steps. Only the first can fail: it moves the buffer to a
// cl_mem of its own.
GrB_Info buffer_prepare_to_fix(Buffer *buffer);
void buffer_fix(Buffer *buffer);
// The caller is writing a fixed buffer. Later commands wait for that event or, without one, for what this
// queue holds so far.
GrB_Info buffer_changed(Buffer *buffer, cl_event ready);
// Two buffers overlap if they may be the same memory. Either may be NULL.
bool buffers_overlap(const Buffer *a, const Buffer *b);

#endif
