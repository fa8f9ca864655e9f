// The bus is several times faster from pinned memory than from malloc's. So transfers pass through a ring of
// pinned slots: while the device moves one, the host's threads fill or empty another. Each queue has its own
// ring, so one that is held up holds up no other.
#include "opencl/transfer.h"

#include <pthread.h>
#include <stdatomic.h>

#include "base/memory.h"
#include "base/portable.h"
#include "base/trace.h"
#include "opencl/pool.h"

enum { SLOT_COUNT = 4, ALIGNMENT = 64 };

typedef struct {
    cl_mem memory; // created at its first use
    char *bytes;
    size_t used;      // small uploads share a slot
    cl_event pending; // the latest transfer, which follows the earlier ones
} Stage;

typedef struct {
    pthread_mutex_t lock;
    Stage stages[SLOT_COUNT];
    size_t current;
} Ring;

typedef struct {
    Stage *stage;
    Address device, source;
    size_t bytes;
} Piece;

static Ring rings[QUEUE_LIMIT];
static pthread_once_t ring_setup = PTHREAD_ONCE_INIT;
static _Atomic uint64_t bytes_moved, nanoseconds_spent;

static void set_up_rings(void) {
    for (Ring *ring = rings; ring < rings + QUEUE_LIMIT; ring++)
        pthread_mutex_init(&ring->lock, NULL);
}

static Ring *lock_ring(void) {
    pthread_once(&ring_setup, set_up_rings);
    pthread_mutex_lock(&rings[queue_current()].lock);
    return &rings[queue_current()];
}

static cl_int enqueue_map(cl_command_queue handle, const void *data, cl_event *event) {
    Stage *stage = ((const Piece *)data)->stage;
    cl_int code = CL_SUCCESS;
    stage->bytes = clEnqueueMapBuffer(handle, stage->memory, CL_FALSE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                      tuning.staging_bytes, 0, NULL, event, &code);
    return code;
}

static cl_int enqueue_unmap(cl_command_queue handle, const void *data, cl_event *event) {
    const Stage *stage = data;
    return clEnqueueUnmapMemObject(handle, stage->memory, stage->bytes, 0, NULL, event);
}

static cl_int enqueue_write(cl_command_queue handle, const void *data, cl_event *event) {
    const Piece *piece = data;
    return clEnqueueWriteBuffer(handle, piece->device.block->memory, CL_FALSE, piece->device.offset,
                                piece->bytes, piece->stage->bytes + piece->stage->used, 0, NULL, event);
}

static cl_int enqueue_read(cl_command_queue handle, const void *data, cl_event *event) {
    const Piece *piece = data;
    return clEnqueueReadBuffer(handle, piece->device.block->memory, CL_FALSE, piece->device.offset,
                               piece->bytes, piece->stage->bytes, 0, NULL, event);
}

static cl_int enqueue_copy(cl_command_queue handle, const void *data, cl_event *event) {
    const Piece *piece = data;
    return clEnqueueCopyBuffer(handle, piece->source.block->memory, piece->device.block->memory,
                               piece->source.offset, piece->device.offset, piece->bytes, 0, NULL, event);
}

static GrB_Info start(Stage *stage, Command command) {
    cl_event event = NULL;
    TRY(queue_submit(command, &event));
    opencl_count_objects(1);
    opencl_release_event(stage->pending);
    stage->pending = event;
    return queue_flush();
}

static GrB_Info drain(Stage *stage) {
    GrB_Info status = stage->pending ? opencl_wait(stage->pending) : GrB_SUCCESS;
    opencl_release_event(stage->pending);
    stage->pending = NULL;
    stage->used = 0;
    return status;
}

// Mapping waits its turn on a queue, so it gets one on which nothing can be waiting for the caller.
static GrB_Info create(Stage *stage) {
    cl_int code = CL_SUCCESS;
    if (!stage->memory) {
        stage->memory =
            clCreateBuffer(opencl_context(), CL_MEM_ALLOC_HOST_PTR, tuning.staging_bytes, NULL, &code);
        TRY(opencl_check(code, "clCreateBuffer"));
        opencl_count_objects(1);
    }
    unsigned own = queue_current();
    queue_use(QUEUE_MAPPING);
    GrB_Info status = start(stage, (Command){.enqueue = enqueue_map, .data = &(Piece){.stage = stage}});
    queue_use(own);
    return status;
}

// Makes the slot exist and be idle.
static GrB_Info claim(Stage *stage) {
    TRY(opencl_check_alive());
    if (!stage->bytes)
        TRY(create(stage));
    return drain(stage);
}

static void exchange(HostEnd host, char *slot, size_t first, size_t count, bool fills_slot) {
    bytes_moved += count;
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
        Piece piece = {&ring->stages[ring->current],
                       {to.block, to.offset + done},
                       .bytes = lesser(tuning.staging_bytes, bytes - done)};
        if (!piece.stage->used || piece.stage->used + piece.bytes > tuning.staging_bytes) {
            ring->current = (ring->current + (piece.stage->used != 0)) % SLOT_COUNT;
            piece.stage = &ring->stages[ring->current];
            TRY(claim(piece.stage));
        }
        exchange(from, piece.stage->bytes + piece.stage->used, done, piece.bytes, true);
        TRY(start(piece.stage, (Command){"upload", enqueue_write, &piece, &(Access){to.block, true}, 1}));
        piece.stage->used += divide_up(piece.bytes, ALIGNMENT) * ALIGNMENT;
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
            Piece piece = {&ring->stages[(ring->current + k) % SLOT_COUNT],
                           {from.block, from.offset + k * step},
                           .bytes = lesser(step, bytes - k * step)};
            TRY(claim(piece.stage));
            TRY(start(piece.stage,
                      (Command){"download", enqueue_read, &piece, &(Access){from.block, false}, 1}));
        }
        if (k > 0) {
            Stage *stage = &ring->stages[(ring->current + k - 1) % SLOT_COUNT];
            TRY(drain(stage));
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

GrB_Info transfer_copy(Address to, Address from, size_t bytes) {
    Access accesses[] = {{to.block, true}, {from.block, false}};
    Piece piece = {NULL, to, from, bytes};
    return bytes ? queue_submit((Command){"copy", enqueue_copy, &piece, accesses, 2}, NULL) : GrB_SUCCESS;
}

uint64_t transfer_bytes_moved(void) {
    return bytes_moved;
}

double transfer_seconds_spent(void) {
    return 1e-9 * (double)nanoseconds_spent;
}

void transfer_close(void) {
    queue_use(QUEUE_MAPPING);
    for (size_t k = 0; k < (size_t)QUEUE_LIMIT * SLOT_COUNT; k++) {
        Stage *stage = &rings[k / SLOT_COUNT].stages[k % SLOT_COUNT];
        (void)drain(stage);
        if (stage->bytes &&
            queue_submit((Command){.enqueue = enqueue_unmap, .data = stage}, NULL) == GrB_SUCCESS)
            (void)queue_finish();
        if (stage->memory) {
            clReleaseMemObject(stage->memory);
            opencl_count_objects(-1);
        }
        *stage = (Stage){0};
    }
}
