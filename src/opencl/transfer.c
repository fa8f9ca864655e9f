// Transfers pass through a ring of pinned slots: while the device moves one, the host's threads fill or empty
// another. Each queue has its own ring, so one that is held up holds up no other.
#include "opencl/transfer.h"

#include <pthread.h>
#include <stdatomic.h>

#include "base/memory.h"
#include "base/portable.h"
#include "base/trace.h"
#include "opencl/pool.h"
#include "opencl/stage.h"

enum { SLOT_COUNT = 4, ALIGNMENT = 64 };

typedef struct {
    pthread_mutex_t lock;
    Stage stages[SLOT_COUNT];
    size_t current;
} Ring;

static Ring rings[QUEUE_LIMIT];
static pthread_once_t ring_setup = PTHREAD_ONCE_INIT;
static _Atomic uint64_t nanoseconds_spent;

static void set_up_rings(void) {
    for (Ring *ring = rings; ring < rings + QUEUE_LIMIT; ring++)
        pthread_mutex_init(&ring->lock, NULL);
}

static Ring *lock_ring(void) {
    pthread_once(&ring_setup, set_up_rings);
    pthread_mutex_lock(&rings[queue_current()].lock);
    return &rings[queue_current()];
}

static void exchange(HostEnd host, char *slot, size_t first, size_t count, bool fills_slot) {
    if (host.stage)
        host.stage(host.memory, slot, first, count, fills_slot);
    else if (fills_slot)
        memory_copy(slot, (char *)host.memory + first, count);
    else
        memory_copy((char *)host.memory + first, slot, count);
}

static GrB_Info count_time_since(double start) {
    nanoseconds_spent += (uint64_t)(1e9 * (clock_seconds() - start));
    return GrB_SUCCESS;
}

static GrB_Info upload(Ring *ring, Address to, HostEnd from, size_t bytes) {
    double began = clock_seconds();
    for (size_t done = 0; done < bytes; done += tuning.staging_bytes) {
        Stage *stage = &ring->stages[ring->current];
        size_t count = lesser(tuning.staging_bytes, bytes - done);
        if (!stage->used || stage->used + count > tuning.staging_bytes) {
            ring->current = (ring->current + (stage->used != 0)) % SLOT_COUNT;
            stage = &ring->stages[ring->current];
            TRY(stage_claim(stage));
        }
        exchange(from, stage->bytes + stage->used, done, count, true);
        TRY(stage_upload(stage, stage->used, (Address){to.block, to.offset + done}, count));
        stage->used += divide_up(count, ALIGNMENT) * ALIGNMENT;
    }
    return count_time_since(began);
}

// Piece k is requested into slot k, and emptied one step later. The wait for the first is also that for the
// kernels before it, so the clock starts afterwards.
static GrB_Info download(Ring *ring, HostEnd to, Address from, size_t bytes) {
    size_t step = tuning.staging_bytes, pieces = divide_up(bytes, step);
    double began = clock_seconds();
    for (size_t k = 0; k <= pieces; k++) {
        if (k < pieces) {
            Stage *stage = &ring->stages[(ring->current + k) % SLOT_COUNT];
            TRY(stage_claim(stage));
            TRY(stage_download(stage, (Address){from.block, from.offset + k * step},
                               lesser(step, bytes - k * step)));
        }
        if (k > 0) {
            Stage *stage = &ring->stages[(ring->current + k - 1) % SLOT_COUNT];
            TRY(stage_drain(stage));
            began = k == 1 ? clock_seconds() : began;
            exchange(to, stage->bytes, (k - 1) * step, lesser(step, bytes - (k - 1) * step), false);
        }
    }
    return count_time_since(began);
}

// A caller's buffer that bars the host is reached through one of ours.
static GrB_Info relay(Address device, HostEnd host, size_t bytes, bool uploads) {
    Address own = {0};
    TRY(pool_take_block(&own.block, bytes));
    GrB_Info status = uploads ? transfer_upload(own, host, bytes) : transfer_copy(own, device, bytes);
    if (status == GrB_SUCCESS)
        status = uploads ? transfer_copy(device, own, bytes) : transfer_download(host, own, bytes);
    pool_return_block(own.block);
    return status;
}

GrB_Info transfer_upload(Address to, HostEnd from, size_t bytes) {
    if (to.block->bars_host)
        return relay(to, from, bytes, true);
    Ring *ring = lock_ring();
    GrB_Info status = upload(ring, to, from, bytes);
    pthread_mutex_unlock(&ring->lock);
    return status;
}

GrB_Info transfer_download(HostEnd to, Address from, size_t bytes) {
    if (from.block->bars_host)
        return relay(from, to, bytes, false);
    Ring *ring = lock_ring();
    GrB_Info status = download(ring, to, from, bytes);
    pthread_mutex_unlock(&ring->lock);
    return status;
}

typedef struct {
    Address to, from;
    size_t bytes;
} Copy;

static cl_int enqueue_copy(cl_command_queue handle, const void *data, cl_event *event) {
    const Copy *copy = data;
    return clEnqueueCopyBuffer(handle, copy->from.block->memory, copy->to.block->memory, copy->from.offset,
                               copy->to.offset, copy->bytes, 0, NULL, event);
}

GrB_Info transfer_copy(Address to, Address from, size_t bytes) {
    Access accesses[] = {{to.block, true}, {from.block, false}};
    Copy copy = {to, from, bytes};
    return bytes ? queue_submit((Command){"copy", enqueue_copy, &copy, accesses, 2}, NULL) : GrB_SUCCESS;
}

uint64_t transfer_bytes_moved(void) {
    return stage_bytes_moved();
}

double transfer_seconds_spent(void) {
    return 1e-9 * (double)nanoseconds_spent;
}

void transfer_close(void) {
    for (size_t k = 0; k < (size_t)QUEUE_LIMIT * SLOT_COUNT; k++)
        stage_free(&rings[k / SLOT_COUNT].stages[k % SLOT_COUNT]);
}
