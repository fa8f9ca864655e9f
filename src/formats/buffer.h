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

    pthread_mutex_t lock;
    void *host;
    Block *device; // which knows the events of the commands that use it
    atomic_bool on_host, on_device;
    uint64_t peeks;
} Buffer;

// With one reference, and no memory yet. NULL if there is no memory.
Buffer *buffer_new(uint64_t count, size_t element_size);
// Both accept NULL.
void buffer_retain(Buffer *buffer);
void buffer_release(Buffer *buffer);

static inline uint64_t buffer_bytes(const Buffer *buffer) {
    return buffer->count * buffer->element_size;
}

GrB_Info buffer_on_host(Buffer *buffer, Intent intent, unsigned queue, void **data);
GrB_Info buffer_on_device(Buffer *buffer, Intent intent, unsigned queue, Block **block);

// Reads one element without moving the rest, until such reads have cost as much as moving it would.
GrB_Info buffer_peek(Buffer *buffer, uint64_t index, unsigned queue, void *element);

// Waits until the device has finished writing it.
GrB_Info buffer_wait(Buffer *buffer);

#endif
