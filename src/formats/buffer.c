#include "formats/buffer.h"

#include "base/layout.h"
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
    if (!buffer->is_borrowed)
        memory_free(buffer->host);
    pthread_mutex_destroy(&buffer->lock);
    memory_free(buffer);
}

static GrB_Info bring_to_host(Buffer *buffer, Intent intent) {
    if (!buffer->host)
        buffer->host = memory_allocate(buffer->count, buffer->element_size);
    if (!buffer->host)
        return GrB_OUT_OF_MEMORY;
    if (!buffer->on_host && buffer->on_device)
        TRY(transfer_download((HostEnd){.memory = buffer->host}, (Address){buffer->device, 0},
                              buffer_bytes(buffer)));
    buffer->on_host = true;
    if (intent == INTENT_WRITE)
        buffer->on_device = false;
    return GrB_SUCCESS;
}

static GrB_Info bring_to_device(Buffer *buffer, Intent intent) {
    if (!buffer->device)
        TRY(pool_take_block(&buffer->device, buffer_bytes(buffer)));
    if (!buffer->on_device && buffer->on_host)
        TRY(transfer_upload((Address){buffer->device, 0}, (HostEnd){.memory = buffer->host},
                            buffer_bytes(buffer)));
    buffer->on_device = true;
    if (intent == INTENT_WRITE)
        buffer->on_host = false;
    return GrB_SUCCESS;
}

GrB_Info buffer_on_host(Buffer *buffer, Intent intent, void **data) {
    pthread_mutex_lock(&buffer->lock);
    GrB_Info status = bring_to_host(buffer, intent);
    *data = status == GrB_SUCCESS ? buffer->host : NULL;
    pthread_mutex_unlock(&buffer->lock);
    return status;
}

GrB_Info buffer_on_device(Buffer *buffer, Intent intent, Block **block) {
    // Only a writer, which is alone, makes a copy invalid.
    if (intent == INTENT_READ && buffer->on_device) {
        *block = buffer->device;
        return GrB_SUCCESS;
    }
    pthread_mutex_lock(&buffer->lock);
    GrB_Info status = bring_to_device(buffer, intent);
    *block = status == GrB_SUCCESS ? buffer->device : NULL;
    pthread_mutex_unlock(&buffer->lock);
    return status;
}

static GrB_Info peek(Buffer *buffer, uint64_t index, void *element) {
    size_t size = buffer->element_size;
    if (!buffer->on_host) {
        if (++buffer->peeks * BYTES_PER_PEEK < buffer_bytes(buffer))
            return transfer_download((HostEnd){.memory = element}, (Address){buffer->device, index * size},
                                     size);
        buffer->peeks = 0;
        TRY(bring_to_host(buffer, INTENT_READ));
    }
    memcpy(element, (char *)buffer->host + index * size, size);
    return GrB_SUCCESS;
}

GrB_Info buffer_peek(Buffer *buffer, uint64_t index, void *element) {
    pthread_mutex_lock(&buffer->lock);
    GrB_Info status = peek(buffer, index, element);
    pthread_mutex_unlock(&buffer->lock);
    return status;
}

GrB_Info buffer_wait(Buffer *buffer, bool for_reads_too) {
    pthread_mutex_lock(&buffer->lock);
    // A valid host copy was either downloaded, which waited, or is where the device's came from.
    Block *block = buffer->on_device && (for_reads_too || !buffer->on_host) ? buffer->device : NULL;
    pthread_mutex_unlock(&buffer->lock);
    return block ? block_wait(block, for_reads_too) : GrB_SUCCESS;
}

void buffer_borrow(Buffer *buffer, void *array) {
    buffer->host = array;
    buffer->on_host = buffer->is_borrowed = true;
}

GrB_Info buffer_wrap(Buffer *buffer, cl_mem memory) {
    buffer->device = pool_wrap_block(memory);
    buffer->on_device = buffer->is_fixed = true;
    return buffer->device ? block_set_gate(buffer->device, NULL) : GrB_OUT_OF_MEMORY;
}

GrB_Info buffer_prepare_to_fix(Buffer *buffer) {
    TRY(bring_to_device(buffer, INTENT_READ));
    return pool_leave_slab(&buffer->device);
}

void buffer_fix(Buffer *buffer) {
    pool_disown_block(buffer->device);
    buffer->is_fixed = true;
}

GrB_Info buffer_changed(Buffer *buffer, cl_event ready) {
    buffer->on_host = false;
    return block_set_gate(buffer->device, ready);
}

// The bytes that a fixed buffer has of the memory that it is, or is a sub-buffer of.
static Range bytes_within(cl_mem *whole, const Buffer *buffer) {
    cl_mem memory = buffer->device->memory;
    size_t offset = 0;
    *whole = NULL;
    (void)clGetMemObjectInfo(memory, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof(cl_mem), whole, NULL);
    (void)clGetMemObjectInfo(memory, CL_MEM_OFFSET, sizeof offset, &offset, NULL);
    *whole = *whole ? *whole : memory;
    return (Range){offset, offset + buffer_bytes(buffer)};
}

bool buffers_overlap(const Buffer *a, const Buffer *b) {
    if (!a || !b || a == b || !a->is_fixed || !b->is_fixed)
        return a && a == b;
    cl_mem whole_of_a = NULL, whole_of_b = NULL;
    Range shared = range_meet(bytes_within(&whole_of_a, a), bytes_within(&whole_of_b, b));
    return whole_of_a == whole_of_b && shared.begin < shared.end;
}
