// An array with a copy on the host, a copy on the device, or both. Whoever asks for a copy says whether it
// will be written; the buffer moves the bytes and knows which copies are valid. Any thread may ask.
#ifndef GRAPNEL_FORMATS_BUFFER_H
#define GRAPNEL_FORMATS_BUFFER_H

#include <pthread.h>
#include <stdatomic.h>

#include "opencl/queue.h"

// A new buffer has no valid copy, so writing it moves nothing; writing any other is an update.
typedef enum { INTENT_READ, INTENT_WRITE } Intent;

typedef struct {
    atomic_uint references; // objects that own it, and tasks that pin it
    atomic_uint owners;     // the objects alone: with more than one, it is copied before a write
    uint64_t count;
    size_t element_size;
    bool is_borrowed; // the host copy is the caller's array, which no object may keep
    bool is_fixed;    // the device copy is known to the caller, and so belongs to one object and stays valid

    pthread_mutex_t lock;
    void *host;
    Block *device; // which knows the events of the commands that use it
    atomic_bool on_host, on_device;
    uint64_t peeks;
    _Atomic double regret; // see core/dispatch.c
} Buffer;

// With one reference, and no memory yet. NULL if there is no memory.
Buffer *buffer_new(uint64_t count, size_t element_size);
// Both accept NULL.
void buffer_retain(Buffer *buffer);
void buffer_release(Buffer *buffer);

static inline uint64_t buffer_bytes(const Buffer *buffer) {
    return buffer->count * buffer->element_size;
}

GrB_Info buffer_on_host(Buffer *buffer, Intent intent, void **data);
GrB_Info buffer_on_device(Buffer *buffer, Intent intent, Block **block);

// Reads one element without moving the rest, until such reads have cost as much as moving it would.
GrB_Info buffer_peek(Buffer *buffer, uint64_t index, void *element);

// Waits until the device has finished writing it, or using it at all.
GrB_Info buffer_wait(Buffer *buffer, bool for_reads_too);

// These give a new buffer the caller's memory.
void buffer_borrow(Buffer *buffer, void *array);
GrB_Info buffer_wrap(Buffer *buffer, cl_mem memory);
// The two steps of handing one to the caller. The first brings it to a cl_mem of its own.
GrB_Info buffer_prepare_to_fix(Buffer *buffer);
void buffer_fix(Buffer *buffer);
// The caller is writing a fixed buffer, until that event or, without one, as far as this thread's queue has
// got.
GrB_Info buffer_changed(Buffer *buffer, cl_event ready);
// Whether they may be the same memory. Either may be NULL.
bool buffers_overlap(const Buffer *a, const Buffer *b);

#endif
