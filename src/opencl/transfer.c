// The bus is several times faster from pinned memory than from malloc's. So transfers pass through a ring of
// pinned slots: while the device moves one, the host's threads fill or empty another. Each queue has its own
// ring, so a queue that is blocked delays no other.
#include "opencl/transfer.h"

#include "base/memory.h"
#include "base/portable.h"
#include "base/streaming.h"
#include "base/threads.h"
#include "base/trace.h"
#include "opencl/device_state.h"
#include "opencl/mailbox.h"
#include "opencl/pool.h"

enum { ALIGNMENT = 64 };

static Transfers *const transfers = &process_device.transfers;

// ---- Staging slots

typedef struct {
    StagingSlot *slot;
    size_t first;
    Address device;
    size_t bytes;
} SlotTransfer;

static cl_int enqueue_map(cl_command_queue handle, const void *data, cl_event *event) {
    StagingSlot *slot = ((const SlotTransfer *)data)->slot;
    cl_int code = CL_SUCCESS;
    slot->bytes = clEnqueueMapBuffer(handle, slot->memory, CL_FALSE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                     tuning.staging_bytes, 0, NULL, event, &code);
    return code;
}

static cl_int enqueue_unmap(cl_command_queue handle, const void *data, cl_event *event) {
    const StagingSlot *slot = data;
    return clEnqueueUnmapMemObject(handle, slot->memory, slot->bytes, 0, NULL, event);
}

static cl_int enqueue_write(cl_command_queue handle, const void *data, cl_event *event) {
    const SlotTransfer *transfer = data;
    return clEnqueueWriteBuffer(handle, transfer->device.block->memory, CL_FALSE, transfer->device.offset,
                                transfer->bytes, transfer->slot->bytes + transfer->first, 0, NULL, event);
}

static cl_int enqueue_read(cl_command_queue handle, const void *data, cl_event *event) {
    const SlotTransfer *transfer = data;
    return clEnqueueReadBuffer(handle, transfer->device.block->memory, CL_FALSE, transfer->device.offset,
                               transfer->bytes, transfer->slot->bytes, 0, NULL, event);
}

static GrB_Info submit_transfer(StagingSlot *slot, Command command) {
    cl_event event = NULL;
    TRY(queue_submit(command, &event));
    opencl_count_objects(1);
    opencl_release_event(slot->pending);
    slot->pending = event;
    transfers->bytes_moved += ((const SlotTransfer *)command.data)->bytes;
    return queue_flush();
}

static GrB_Info slot_upload(StagingSlot *slot, size_t first, Address to, size_t bytes) {
    SlotTransfer transfer = {slot, first, to, bytes};
    return submit_transfer(slot, (Command){"upload", enqueue_write, &transfer, &(Access){to.block, true}, 1});
}

static GrB_Info slot_download(StagingSlot *slot, Address from, size_t bytes) {
    SlotTransfer transfer = {slot, 0, from, bytes};
    return submit_transfer(slot,
                           (Command){"download", enqueue_read, &transfer, &(Access){from.block, false}, 1});
}

// Waits for the slot's transfers, and empties it.
static GrB_Info slot_drain(StagingSlot *slot) {
    GrB_Info status = slot->pending ? opencl_wait(slot->pending) : GrB_SUCCESS;
    opencl_release_event(slot->pending);
    slot->pending = NULL;
    slot->used = 0;
    return status;
}

// Mapping is a command, so it has its own queue, where nothing waits for an event of the caller's.
static GrB_Info create_slot(StagingSlot *slot) {
    cl_int code = CL_SUCCESS;
    if (!slot->memory) {
        slot->memory =
            clCreateBuffer(opencl_context(), CL_MEM_ALLOC_HOST_PTR, tuning.staging_bytes, NULL, &code);
        TRY(opencl_check(code, "clCreateBuffer"));
        opencl_count_objects(1);
    }
    unsigned own = queue_current();
    queue_use(QUEUE_MAPPING);
    GrB_Info status =
        submit_transfer(slot, (Command){.enqueue = enqueue_map, .data = &(SlotTransfer){.slot = slot}});
    queue_use(own);
    return status;
}

// Makes sure that the slot exists and is idle.
static GrB_Info slot_reserve(StagingSlot *slot) {
    TRY(opencl_check_alive());
    if (!slot->bytes)
        TRY(create_slot(slot));
    return slot_drain(slot);
}

static void slot_free(StagingSlot *slot) {
    (void)slot_drain(slot);
    unsigned own = queue_current();
    queue_use(QUEUE_MAPPING);
    if (slot->bytes && opencl_device() &&
        queue_submit((Command){.enqueue = enqueue_unmap, .data = slot}, NULL) == GrB_SUCCESS)
        (void)queue_finish();
    queue_use(own);
    if (slot->memory) {
        clReleaseMemObject(slot->memory);
        opencl_count_objects(-1);
    }
    *slot = (StagingSlot){0};
}

// ---- Transfers through a ring

static StagingRing *lock_ring(void) {
    StagingRing *ring = &transfers->rings[queue_current()];
    pthread_mutex_lock(&ring->lock);
    return ring;
}

static void fill_slot(char *slot, const char *from, size_t bytes) {
    enum { BYTES_PER_STEP = 32 };
    int parts = threads_for(bytes / BYTES_PER_STEP);
    FOR_EACH_PART(part, parts, {
        Range range = range_part(bytes, parts, part);
        copy_past_caches(slot + range.begin, from + range.begin, range.end - range.begin);
        copies_past_caches_finish();
    });
}

static void exchange(HostEnd host, char *slot, size_t first, size_t count, bool fills_slot) {
    if (host.stage)
        host.stage(host.memory, slot, first, count, fills_slot);
    else if (fills_slot)
        fill_slot(slot, (char *)host.memory + first, count);
    else
        memory_copy((char *)host.memory + first, slot, count);
}

static GrB_Info count_time_since(double start) {
    transfers->nanoseconds_spent += (uint64_t)(1e9 * (clock_seconds() - start));
    return GrB_SUCCESS;
}

static GrB_Info upload(StagingRing *ring, Address to, HostEnd from, size_t bytes) {
    double began = clock_seconds();
    for (size_t done = 0; done < bytes; done += tuning.staging_bytes) {
        StagingSlot *slot = &ring->slots[ring->current];
        size_t count = lesser(tuning.staging_bytes, bytes - done);
        if (!slot->used || slot->used + count > tuning.staging_bytes) {
            ring->current = (ring->current + (slot->used != 0)) % SLOTS_PER_RING;
            slot = &ring->slots[ring->current];
            TRY(slot_reserve(slot));
        }
        exchange(from, slot->bytes + slot->used, done, count, true);
        TRY(slot_upload(slot, slot->used, (Address){to.block, to.offset + done}, count));
        slot->used += divide_up(count, ALIGNMENT) * ALIGNMENT;
    }
    return count_time_since(began);
}

// Piece k is requested into slot k, and emptied one step later. The wait for the first is also that for the
// kernels before it, so the clock starts afterwards.
static GrB_Info download(StagingRing *ring, HostEnd to, Address from, size_t bytes) {
    size_t step = tuning.staging_bytes, pieces = divide_up(bytes, step);
    double began = clock_seconds();
    for (size_t k = 0; k <= pieces; k++) {
        if (k < pieces) {
            StagingSlot *slot = &ring->slots[(ring->current + k) % SLOTS_PER_RING];
            TRY(slot_reserve(slot));
            TRY(slot_download(slot, (Address){from.block, from.offset + k * step},
                              lesser(step, bytes - k * step)));
        }
        if (k > 0) {
            StagingSlot *slot = &ring->slots[(ring->current + k - 1) % SLOTS_PER_RING];
            TRY(slot_drain(slot));
            began = k == 1 ? clock_seconds() : began;
            exchange(to, slot->bytes, (k - 1) * step, lesser(step, bytes - (k - 1) * step), false);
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
    StagingRing *ring = lock_ring();
    GrB_Info status = upload(ring, to, from, bytes);
    pthread_mutex_unlock(&ring->lock);
    return status;
}

GrB_Info transfer_download(HostEnd to, Address from, size_t bytes) {
    if (from.block->bars_host)
        return relay(from, to, bytes, false);
    if (!to.stage && mailbox_fetch(to.memory, from, bytes)) {
        transfers->bytes_moved += bytes;
        return GrB_SUCCESS;
    }
    StagingRing *ring = lock_ring();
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
    return transfers->bytes_moved;
}

double transfer_seconds_spent(void) {
    return 1e-9 * (double)transfers->nanoseconds_spent;
}

void transfers_open(void) {
    for (size_t queue = 0; queue < QUEUE_LIMIT; queue++)
        pthread_mutex_init(&transfers->rings[queue].lock, NULL);
}

void transfers_close(void) {
    for (StagingRing *ring = transfers->rings; ring < transfers->rings + QUEUE_LIMIT; ring++) {
        for (size_t k = 0; k < SLOTS_PER_RING; k++)
            slot_free(&ring->slots[k]);
        pthread_mutex_destroy(&ring->lock);
    }
}

// ---- Mirrors

struct Mirror {
    size_t slot_count, slot_bytes;
    StagingSlot slots[];
};

// Pinned pages cannot be swapped out, and a mirror is only an aid.
enum { MACHINES_PER_LIMIT = 4 };

static bool fits_machine(size_t bytes) {
    return transfers->mirrored_bytes + bytes <= memory_of_machine() / MACHINES_PER_LIMIT;
}

Mirror *mirror_new(const void *array, size_t bytes) {
    size_t step = tuning.staging_bytes, count = divide_up(bytes, step);
    Mirror *mirror = fits_machine(count * step)
                         ? memory_allocate_zeroed(1, sizeof *mirror + count * sizeof(StagingSlot))
                         : NULL;
    if (!mirror)
        return NULL;
    mirror->slot_count = count;
    mirror->slot_bytes = step;
    transfers->mirrored_bytes += count * step;
    for (size_t k = 0; k < count; k++) {
        if (slot_reserve(&mirror->slots[k]) != GrB_SUCCESS) {
            mirror_free(mirror);
            return NULL;
        }
        memory_copy(mirror->slots[k].bytes, (const char *)array + k * step, lesser(step, bytes - k * step));
    }
    return mirror;
}

void mirror_free(Mirror *mirror) {
    if (!mirror)
        return;
    transfers->mirrored_bytes -= mirror->slot_count * mirror->slot_bytes;
    for (size_t k = 0; k < mirror->slot_count; k++)
        slot_free(&mirror->slots[k]);
    memory_free(mirror);
}

GrB_Info mirror_upload(Address to, Mirror *from, size_t first, size_t bytes) {
    for (size_t done = 0, count = 0; done < bytes; done += count) {
        size_t within = (first + done) % from->slot_bytes;
        count = lesser(from->slot_bytes - within, bytes - done);
        TRY(slot_upload(&from->slots[(first + done) / from->slot_bytes], within,
                        (Address){to.block, to.offset + done}, count));
    }
    return GrB_SUCCESS;
}
