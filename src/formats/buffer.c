#include "formats/buffer.h"

#include "base/count.h"
#include "formats/eviction.h"
#include "opencl/alias.h"
#include "opencl/pool.h"
#include "opencl/transfer.h"

// The bus moves about this many bytes in the time of one round trip.
enum { BYTES_PER_PEEK = 128 << 10 };

// With this many bytes, a buffer still fits the blocks that glibc's malloc caches for each thread.
enum { MOST_INNER_BYTES = 1024 - sizeof(Buffer) };

Buffer *buffer_new(uint64_t count, size_t element_size) {
    uint64_t bytes = saturated_product(count, element_size);
    if (bytes > UINT64_MAX >> 1) {
        memory_describe_shortage(count, element_size);
        return NULL;
    }
    bool is_inner = bytes > 0 && bytes <= MOST_INNER_BYTES;
    Buffer *buffer = memory_allocate_small(sizeof *buffer + (is_inner ? bytes : 0));
    if (buffer)
        *buffer = (Buffer){.references = ONE_PIN,
                           .was_used = true,
                           .count = count,
                           .element_size = element_size,
                           .is_inner = is_inner,
                           .host = is_inner ? buffer->inner : NULL,
                           .lock = PTHREAD_MUTEX_INITIALIZER};
    return buffer;
}

// Tells whether the caller's reference is the only one. No other thread can then reach the buffer, unless it
// is in the ring of eviction, so the counts need no atomic update.
static bool is_held_alone(const Buffer *buffer, uint64_t reference) {
    return buffer->references == reference && !buffer->has_left_host;
}

static void destroy(Buffer *buffer) {
    if (buffer->device) {
        residence_end(buffer);
        pool_return_block(buffer->device);
    }
    if (buffer->mirror)
        mirror_free(buffer->mirror);
    if (buffer->release_host)
        buffer->release_host(buffer->host);
    else if (!buffer->is_borrowed && !buffer->is_read_only && !buffer->is_inner)
        memory_free(buffer->host);
    pthread_mutex_destroy(&buffer->lock);
    memory_free_small(buffer);
}

static void release(Buffer *buffer, uint64_t reference) {
    if (is_held_alone(buffer, reference) || counter_subtract(&buffer->references, reference) == reference)
        destroy(buffer);
}

void buffer_unpin(Buffer *buffer) {
    release(buffer, ONE_PIN);
}

bool buffer_pin_if_idle(Buffer *buffer) {
    uint64_t seen = buffer->references;
    return seen > 0 && seen < ONE_PIN &&
           atomic_compare_exchange_strong(&buffer->references, &seen, seen + ONE_PIN);
}

uint64_t buffer_pins(const Buffer *buffer) {
    return buffer->references / ONE_PIN;
}

// Once the owners change, the buffer may belong to an object that cannot be derived again.
static void forget_cache(Buffer *buffer) {
    if (buffer->is_cache)
        buffer->is_cache = false;
}

void buffer_own(Buffer *buffer) {
    if (is_held_alone(buffer, ONE_PIN)) {
        atomic_store_explicit(&buffer->references, ONE_PIN + 1, memory_order_relaxed);
        atomic_store_explicit(&buffer->owners, buffer->owners + 1, memory_order_relaxed);
    } else {
        counter_add(&buffer->references, 1);
        buffer->owners++;
    }
    forget_cache(buffer);
}

void buffer_disown(Buffer *buffer) {
    forget_cache(buffer);
    if (!is_held_alone(buffer, 1))
        buffer->owners--;
    release(buffer, 1);
}

// Another thread may have begun to evict it before it was pinned.
void buffer_shorten(Buffer *buffer, uint64_t count) {
    pthread_mutex_lock(&buffer->lock);
    buffer->count = count;
    pthread_mutex_unlock(&buffer->lock);
}

GrB_Info buffer_copy_to_host(Buffer *buffer) {
    if (buffer->is_dropped)
        return FAIL(GrB_INVALID_OBJECT, "an operand was only on the device when this process was forked; "
                                        "read its entries before the fork");
    if (!buffer->host)
        buffer->host = memory_allocate(buffer->count, buffer->element_size);
    if (!buffer->host)
        return GrB_OUT_OF_MEMORY;
    if (!buffer->on_host && buffer->on_device) {
        TRY(transfer_download((HostEnd){.memory = buffer->host}, (Address){buffer->device, 0},
                              buffer_bytes(buffer)));
        buffer->was_spared = false;
    }
    buffer->on_host = true;
    return GrB_SUCCESS;
}

static void forget_mirror(Buffer *buffer) {
    mirror_free(buffer->mirror);
    buffer->mirror = NULL;
    buffer->passes = 0;
}

static GrB_Info bring_to_host(Buffer *buffer, Intent intent) {
    TRY(buffer_copy_to_host(buffer));
    if (intent == INTENT_WRITE) {
        buffer->on_device = false;
        forget_mirror(buffer);
    }
    return GrB_SUCCESS;
}

static GrB_Info bring_to_device(Buffer *buffer, Intent intent) {
    buffer->has_left_host = true;
    if (!buffer->device) {
        TRY(pool_take_block(&buffer->device, buffer_bytes(buffer)));
        residence_begin(buffer);
    }
    if (!buffer->on_device && buffer->on_host) {
        TRY(transfer_upload((Address){buffer->device, 0}, (HostEnd){.memory = buffer->host},
                            buffer_bytes(buffer)));
        buffer->was_spared = false;
    }
    buffer->on_device = true;
    if (intent == INTENT_WRITE)
        buffer->on_host = false;
    forget_mirror(buffer);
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
    if (buffer_pins(buffer) == 0 && !buffer->is_fixed)
        return FAIL(GrB_PANIC, "a buffer that could be evicted was asked for on the device");
    // Only a writer, which is alone, makes a pinned copy invalid.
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

// Pinning memory costs as much as several passes save. Without a mirror, parts go through the ring of slots.
GrB_Info buffer_prepare_to_stream(Buffer *buffer) {
    enum { PASSES_BEFORE_PINNING = 3 };
    pthread_mutex_lock(&buffer->lock);
    buffer->has_left_host = true;
    GrB_Info status = buffer_copy_to_host(buffer);
    if (status == GrB_SUCCESS && ++buffer->passes == PASSES_BEFORE_PINNING + 1)
        buffer->mirror = mirror_new(buffer->host, buffer_bytes(buffer));
    pthread_mutex_unlock(&buffer->lock);
    return status;
}

GrB_Info buffer_stream(Buffer *buffer, Range elements, Block *to) {
    size_t first = elements.begin * buffer->element_size, bytes = elements.end * buffer->element_size - first;
    pthread_mutex_lock(&buffer->lock);
    GrB_Info status =
        buffer->mirror
            ? mirror_upload((Address){to, 0}, buffer->mirror, first, bytes)
            : transfer_upload((Address){to, 0}, (HostEnd){.memory = (char *)buffer->host + first}, bytes);
    pthread_mutex_unlock(&buffer->lock);
    return status;
}

static GrB_Info peek(Buffer *buffer, uint64_t index, void *element) {
    size_t size = buffer->element_size;
    if (!buffer->on_host) {
        if (buffer->device && ++buffer->peeks * BYTES_PER_PEEK < buffer_bytes(buffer))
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

void buffer_adopt(Buffer *buffer, HostArray array) {
    buffer->host = array.data;
    buffer->release_host = array.release;
    buffer->adopted_bytes = array.bytes;
    buffer->arena = array.arena;
    buffer->is_read_only = !array.release;
    buffer->is_inner = false;
    if (buffer->is_read_only)
        buffer->owners++;
    atomic_store_explicit(&buffer->on_host, true, memory_order_release);
}

GrB_Info buffer_allocate_in(Buffer *buffer, int arena) {
    HostArray array = memory_allocate_in(arena, buffer->count, buffer->element_size);
    if (array.data)
        buffer_adopt(buffer, array);
    return array.data ? GrB_SUCCESS : GrB_OUT_OF_MEMORY;
}

HostArray buffer_host_array(const Buffer *buffer) {
    if (buffer_is_adopted(buffer))
        return (HostArray){buffer->host, buffer->release_host, buffer->adopted_bytes, buffer->arena};
    return memory_of_arena(buffer->host, buffer_bytes(buffer), 0);
}

bool buffer_can_give_away(const Buffer *buffer) {
    return buffer->on_host && buffer->owners <= 1 && !buffer->is_borrowed && !buffer->is_fixed &&
           !buffer->is_inner;
}

HostArray buffer_give_away(Buffer *buffer) {
    pthread_mutex_lock(&buffer->lock);
    forget_mirror(buffer);
    HostArray array = buffer_host_array(buffer);
    if (!buffer_is_adopted(buffer))
        memory_hand_over(buffer->host);
    buffer->host = NULL;
    buffer->release_host = NULL;
    atomic_store_explicit(&buffer->on_host, false, memory_order_release);
    if (buffer->on_device)
        buffer->on_device = false;
    pthread_mutex_unlock(&buffer->lock);
    return array;
}

void buffer_borrow(Buffer *buffer, void *array) {
    buffer->host = array;
    buffer->is_inner = false;
    buffer->on_host = buffer->is_borrowed = true;
}

GrB_Info buffer_wrap(Buffer *buffer, cl_mem memory) {
    buffer->device = pool_wrap_block(memory);
    buffer->has_left_host = true;
    buffer->on_device = buffer->is_fixed = true;
    return buffer->device ? block_set_gate(buffer->device, NULL) : GrB_OUT_OF_MEMORY;
}

// These take the lock, since another thread may have begun to evict it before it was pinned.
GrB_Info buffer_prepare_to_fix(Buffer *buffer) {
    pthread_mutex_lock(&buffer->lock);
    GrB_Info status = bring_to_device(buffer, INTENT_READ);
    if (status == GrB_SUCCESS)
        status = pool_leave_slab(&buffer->device);
    pthread_mutex_unlock(&buffer->lock);
    return status;
}

void buffer_fix(Buffer *buffer) {
    pthread_mutex_lock(&buffer->lock);
    residence_end(buffer);
    pool_disown_block(buffer->device);
    buffer->is_fixed = true;
    pthread_mutex_unlock(&buffer->lock);
}

GrB_Info buffer_changed(Buffer *buffer, cl_event ready) {
    buffer->on_host = false;
    return block_set_gate(buffer->device, ready);
}

bool buffers_overlap(const Buffer *a, const Buffer *b) {
    return a && b && (a == b || (a->is_fixed && b->is_fixed && blocks_are_aliases(a->device, b->device)));
}
