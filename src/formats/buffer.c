#include "formats/buffer.h"

#include "base/memory.h"
#include "opencl/pool.h"
#include "opencl/transfer.h"

// What the bus moves in the time of one round trip.
enum { BYTES_PER_PEEK = 128 << 10 };

Buffer *buffer_new(uint64_t count, size_t element_size) {
    if (count > (UINT64_MAX >> 1) / element_size) {
        status_describe("not enough memory for %" PRIu64 " elements of %zu bytes", count, element_size);
        return NULL;
    }
    Buffer *buffer = memory_allocate_zeroed(1, sizeof *buffer);
    if (buffer) {
        atomic_init(&buffer->references, 1);
        buffer->count = count;
        buffer->element_size = element_size;
        pthread_mutex_init(&buffer->lock, NULL);
    }
    return buffer;
}

void buffer_retain(Buffer *buffer) {
    if (buffer)
        atomic_fetch_add_explicit(&buffer->references, 1, memory_order_relaxed);
}

void buffer_release(Buffer *buffer) {
    if (!buffer || atomic_fetch_sub(&buffer->references, 1) > 1)
        return;
    pool_return_block(buffer->device);
    memory_free(buffer->host);
    pthread_mutex_destroy(&buffer->lock);
    memory_free(buffer);
}

static GrB_Info bring_to_host(Buffer *buffer, Intent intent, unsigned queue) {
    if (!buffer->host)
        buffer->host = memory_allocate(buffer->count, buffer->element_size);
    if (!buffer->host)
        return GrB_OUT_OF_MEMORY;
    if (!buffer->on_host && buffer->on_device)
        TRY(transfer_download(queue, buffer->host, buffer->device, 0, buffer_bytes(buffer)));
    buffer->on_host = true;
    if (intent == INTENT_WRITE)
        buffer->on_device = false;
    return GrB_SUCCESS;
}

static GrB_Info bring_to_device(Buffer *buffer, Intent intent, unsigned queue) {
    if (!buffer->device)
        TRY(pool_take_block(&buffer->device, buffer_bytes(buffer), queue));
    if (!buffer->on_device && buffer->on_host)
        TRY(transfer_upload(queue, buffer->device, buffer->host, buffer_bytes(buffer)));
    buffer->on_device = true;
    if (intent == INTENT_WRITE)
        buffer->on_host = false;
    return GrB_SUCCESS;
}

GrB_Info buffer_on_host(Buffer *buffer, Intent intent, unsigned queue, void **data) {
    pthread_mutex_lock(&buffer->lock);
    GrB_Info status = bring_to_host(buffer, intent, queue);
    *data = status == GrB_SUCCESS ? buffer->host : NULL;
    pthread_mutex_unlock(&buffer->lock);
    return status;
}

GrB_Info buffer_on_device(Buffer *buffer, Intent intent, unsigned queue, Block **block) {
    pthread_mutex_lock(&buffer->lock);
    GrB_Info status = bring_to_device(buffer, intent, queue);
    *block = status == GrB_SUCCESS ? buffer->device : NULL;
    pthread_mutex_unlock(&buffer->lock);
    return status;
}

static GrB_Info peek(Buffer *buffer, uint64_t index, unsigned queue, void *element) {
    size_t size = buffer->element_size;
    if (!buffer->on_host) {
        if (++buffer->peeks * BYTES_PER_PEEK < buffer_bytes(buffer))
            return transfer_download(queue, element, buffer->device, index * size, size);
        buffer->peeks = 0;
        TRY(bring_to_host(buffer, INTENT_READ, queue));
    }
    memcpy(element, (char *)buffer->host + index * size, size);
    return GrB_SUCCESS;
}

GrB_Info buffer_peek(Buffer *buffer, uint64_t index, unsigned queue, void *element) {
    pthread_mutex_lock(&buffer->lock);
    GrB_Info status = peek(buffer, index, queue, element);
    pthread_mutex_unlock(&buffer->lock);
    return status;
}

GrB_Info buffer_wait(Buffer *buffer) {
    // A valid host copy was either downloaded, which waited, or is where the device's came from.
    return !buffer->on_host && buffer->on_device ? block_wait_for_write(buffer->device) : GrB_SUCCESS;
}
