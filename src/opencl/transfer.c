// The bus is several times faster from pinned memory than from malloc's. So transfers pass through a ring of
// pinned slots: while the device moves one, the host's threads fill or empty another.
#include "opencl/transfer.h"

#include <pthread.h>

#include "base/memory.h"
#include "base/portable.h"

enum { SLOT_COUNT = 4, ALIGNMENT = 64 };

typedef struct {
    cl_mem memory; // created at its first use
    char *bytes;
    size_t used;      // small uploads share a slot
    cl_event pending; // the latest transfer, which follows the earlier ones on its queue
    unsigned queue;
} Stage;

typedef struct {
    Stage *stage;
    Block *block, *source;
    size_t offset, bytes;
} Command;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Stage ring[SLOT_COUNT];
static size_t current;

static void replace_pending(Stage *stage, cl_event event) {
    if (stage->pending)
        clReleaseEvent(stage->pending);
    opencl_count_objects((event != NULL) - (stage->pending != NULL));
    stage->pending = event;
}

static GrB_Info enqueue_map(cl_command_queue handle, void *argument) {
    Stage *stage = argument;
    cl_int code = CL_SUCCESS;
    cl_event mapped = NULL;
    stage->bytes = clEnqueueMapBuffer(handle, stage->memory, CL_FALSE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                      tuning.staging_bytes, 0, NULL, &mapped, &code);
    TRY(opencl_check(code, "clEnqueueMapBuffer"));
    replace_pending(stage, mapped);
    return GrB_SUCCESS;
}

static GrB_Info enqueue_unmap(cl_command_queue handle, void *argument) {
    Stage *stage = argument;
    return opencl_check(clEnqueueUnmapMemObject(handle, stage->memory, stage->bytes, 0, NULL, NULL),
                        "clEnqueueUnmapMemObject");
}

static GrB_Info enqueue_write(cl_command_queue handle, void *argument) {
    Command *command = argument;
    cl_event event = NULL;
    TRY(opencl_check(clEnqueueWriteBuffer(handle, command->block->memory, CL_FALSE, command->offset,
                                          command->bytes, command->stage->bytes + command->stage->used, 0,
                                          NULL, &event),
                     "clEnqueueWriteBuffer"));
    replace_pending(command->stage, event);
    return GrB_SUCCESS;
}

static GrB_Info enqueue_read(cl_command_queue handle, void *argument) {
    Command *command = argument;
    cl_event event = NULL;
    TRY(opencl_check(clEnqueueReadBuffer(handle, command->block->memory, CL_FALSE, command->offset,
                                         command->bytes, command->stage->bytes, 0, NULL, &event),
                     "clEnqueueReadBuffer"));
    replace_pending(command->stage, event);
    return GrB_SUCCESS;
}

static GrB_Info enqueue_copy(cl_command_queue handle, void *argument) {
    Command *command = argument;
    return opencl_check(clEnqueueCopyBuffer(handle, command->source->memory, command->block->memory, 0, 0,
                                            command->bytes, 0, NULL, NULL),
                        "clEnqueueCopyBuffer");
}

static GrB_Info drain(Stage *stage) {
    cl_int code = stage->pending ? clWaitForEvents(1, &stage->pending) : CL_SUCCESS;
    replace_pending(stage, NULL);
    stage->used = 0;
    return opencl_check(code, "clWaitForEvents");
}

// Makes the slot exist and be idle.
static GrB_Info claim(Stage *stage, unsigned queue) {
    if (!stage->memory) {
        cl_int code = CL_SUCCESS;
        stage->memory =
            clCreateBuffer(opencl_context(), CL_MEM_ALLOC_HOST_PTR, tuning.staging_bytes, NULL, &code);
        TRY(opencl_check(code, "clCreateBuffer"));
        opencl_count_objects(1);
    }
    if (!stage->bytes)
        TRY(queue_submit(queue, NULL, 0, enqueue_map, stage));
    stage->queue = queue;
    return drain(stage);
}

static GrB_Info upload(unsigned queue, Block *to, const char *from, size_t bytes) {
    for (size_t done = 0; done < bytes; done += tuning.staging_bytes) {
        Command command = {&ring[current], to, NULL, done, lesser(tuning.staging_bytes, bytes - done)};
        if (!command.stage->used || command.stage->queue != queue ||
            command.stage->used + command.bytes > tuning.staging_bytes) {
            current = (current + (command.stage->used != 0)) % SLOT_COUNT;
            command.stage = &ring[current];
            TRY(claim(command.stage, queue));
        }
        memory_copy(command.stage->bytes + command.stage->used, from + done, command.bytes);
        TRY(queue_submit(queue, &(Access){to, true}, 1, enqueue_write, &command));
        command.stage->used += divide_up(command.bytes, ALIGNMENT) * ALIGNMENT;
        TRY(queue_flush(queue));
    }
    return GrB_SUCCESS;
}

// Piece k is requested into slot k, and emptied one step later.
static GrB_Info download(unsigned queue, char *to, Block *from, size_t offset, size_t bytes) {
    size_t step = tuning.staging_bytes, pieces = divide_up(bytes, step);
    for (size_t k = 0; k <= pieces; k++) {
        if (k < pieces) {
            Command command = {&ring[(current + k) % SLOT_COUNT], from, NULL, offset + k * step,
                               lesser(step, bytes - k * step)};
            TRY(claim(command.stage, queue));
            TRY(queue_submit(queue, &(Access){from, false}, 1, enqueue_read, &command));
            TRY(queue_flush(queue));
        }
        if (k > 0) {
            Stage *stage = &ring[(current + k - 1) % SLOT_COUNT];
            TRY(drain(stage));
            memory_copy(to + (k - 1) * step, stage->bytes, lesser(step, bytes - (k - 1) * step));
        }
    }
    return GrB_SUCCESS;
}

GrB_Info transfer_upload(unsigned queue, Block *to, const void *from, size_t bytes) {
    pthread_mutex_lock(&lock);
    GrB_Info status = upload(queue, to, from, bytes);
    pthread_mutex_unlock(&lock);
    return status;
}

GrB_Info transfer_download(unsigned queue, void *to, Block *from, size_t offset, size_t bytes) {
    pthread_mutex_lock(&lock);
    GrB_Info status = download(queue, to, from, offset, bytes);
    pthread_mutex_unlock(&lock);
    return status;
}

GrB_Info transfer_copy(unsigned queue, Block *to, Block *from, size_t bytes) {
    Access accesses[] = {{to, true}, {from, false}};
    Command command = {.block = to, .source = from, .bytes = bytes};
    return bytes ? queue_submit(queue, accesses, 2, enqueue_copy, &command) : GrB_SUCCESS;
}

void transfer_close(void) {
    for (Stage *stage = ring; stage < ring + SLOT_COUNT; stage++) {
        (void)drain(stage);
        if (stage->bytes && queue_submit(stage->queue, NULL, 0, enqueue_unmap, stage) == GrB_SUCCESS)
            (void)queue_finish(stage->queue);
        if (stage->memory) {
            clReleaseMemObject(stage->memory);
            opencl_count_objects(-1);
        }
        *stage = (Stage){0};
    }
}
