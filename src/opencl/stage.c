#include "opencl/stage.h"

typedef struct {
    Stage *stage;
    size_t first;
    Address device;
    size_t bytes;
} Piece;

static _Atomic uint64_t bytes_moved;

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
                                piece->bytes, piece->stage->bytes + piece->first, 0, NULL, event);
}

static cl_int enqueue_read(cl_command_queue handle, const void *data, cl_event *event) {
    const Piece *piece = data;
    return clEnqueueReadBuffer(handle, piece->device.block->memory, CL_FALSE, piece->device.offset,
                               piece->bytes, piece->stage->bytes, 0, NULL, event);
}

static GrB_Info start(Stage *stage, Command command) {
    cl_event event = NULL;
    TRY(queue_submit(command, &event));
    opencl_count_objects(1);
    opencl_release_event(stage->pending);
    stage->pending = event;
    bytes_moved += ((const Piece *)command.data)->bytes;
    return queue_flush();
}

GrB_Info stage_upload(Stage *stage, size_t first, Address to, size_t bytes) {
    Piece piece = {stage, first, to, bytes};
    return start(stage, (Command){"upload", enqueue_write, &piece, &(Access){to.block, true}, 1});
}

GrB_Info stage_download(Stage *stage, Address from, size_t bytes) {
    Piece piece = {stage, 0, from, bytes};
    return start(stage, (Command){"download", enqueue_read, &piece, &(Access){from.block, false}, 1});
}

GrB_Info stage_drain(Stage *stage) {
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

GrB_Info stage_claim(Stage *stage) {
    TRY(opencl_check_alive());
    if (!stage->bytes)
        TRY(create(stage));
    return stage_drain(stage);
}

void stage_free(Stage *stage) {
    (void)stage_drain(stage);
    unsigned own = queue_current();
    queue_use(QUEUE_MAPPING);
    if (stage->bytes && opencl_device() &&
        queue_submit((Command){.enqueue = enqueue_unmap, .data = stage}, NULL) == GrB_SUCCESS)
        (void)queue_finish();
    queue_use(own);
    if (stage->memory) {
        clReleaseMemObject(stage->memory);
        opencl_count_objects(-1);
    }
    *stage = (Stage){0};
}

uint64_t stage_bytes_moved(void) {
    return bytes_moved;
}
