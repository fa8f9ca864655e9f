// Between a matrix and malloc's memory. Plain OpenCL moves the whole array by one blocking call.
#include "catalog.h"
#include "grapnel_cl.h"
#include "opencl/transfer.h"

// Transfers are slow and steady, so they get this share of a measurement's time.
static const double TIME_SHARE = 0.25;

typedef struct {
    bool is_upload, crosses_bus;
    Shape shape;
    gn_part part;
} Problem;

typedef struct {
    const Trial *trial;
    const Problem *problem;
    GrB_Matrix A;
    uint64_t bytes_moved; // by the latest call
    cl_command_queue queue;
    cl_mem buffer;
} Call;

static Timing time_transfer(Call *call, Routine step) {
    Budget budget = call->trial->budget;
    budget.seconds *= TIME_SHARE;
    budget.warm_up_seconds *= TIME_SHARE;
    array_fill(call->trial->arrays->output, shape_length(call->problem->shape), NAN);
    Timing timing = measure(budget, NULL, step, call);
    if (call->bytes_moved > 0)
        timing_note(&timing, "%.1f MB at %.1f GB/s", 1e-6 * (double)call->bytes_moved,
                    1e-6 * (double)call->bytes_moved / timing.median_ms);
    return timing;
}

// ---- Grapnel

static void transfer(void *state) {
    Call *call = state;
    const gn_layout *layout = GN_LAYOUT(.format = call->problem->shape.format, .part = call->problem->part);
    size_t length = shape_length(call->problem->shape);
    uint64_t before = transfer_bytes_moved();
    if (call->problem->is_upload)
        CHECK(gn_matrix_upload(call->A, call->trial->input, length, layout, NULL));
    else
        CHECK(gn_matrix_download(call->trial->arrays->output, length, layout, call->A, NULL));
    CHECK(GrB_Matrix_wait(call->A, GrB_MATERIALIZE));
    call->bytes_moved = transfer_bytes_moved() - before;
}

static const float *lower_part(const Trial *trial, size_t size) {
    float *lower = trial->arrays->scratch;
#pragma omp parallel for
    for (size_t j = 0; j < size; j++) {
        memset(lower + j * size, 0, j * sizeof(float));
        memcpy(lower + j * size + j, trial->input + j * size + j, (size - j) * sizeof(float));
    }
    return lower;
}

static Timing time_grapnel(const Trial *trial, const void *data) {
    const Problem *problem = data;
    Shape shape = problem->shape;
    bool is_part = problem->part == GN_PART_LOWER;
    Call call = {trial, problem,
                 .A = dense_matrix(GrB_FP32, shape, problem->is_upload ? NULL : trial->input)};
    Timing timing = time_transfer(&call, transfer);
    size_t entries =
        shape_length((Shape){shape.rows, shape.columns, is_part ? GN_FORMAT_PACKED_LOWER : shape.format});
    expect(!problem->crosses_bus || call.bytes_moved >= entries * sizeof(float),
           "only %" PRIu64 " bytes crossed the bus for %zu entries", call.bytes_moved, entries);
    if (problem->is_upload)
        dense_read(trial->arrays->output, shape, call.A);
    expect_equal_arrays(trial->arrays->output, is_part ? lower_part(trial, shape.rows) : trial->input,
                        shape_length(shape));
    GrB_Matrix_free(&call.A);
    return timing;
}

static Timing time_square(const Trial *trial, const void *data) {
    Problem square = *(const Problem *)data;
    square.shape.format = GN_FORMAT_DENSE_BY_COLUMN;
    square.part = GN_PART_WHOLE;
    return time_grapnel(trial, &square);
}

// ---- Plain OpenCL

static void write_buffer(void *state) {
    const Call *call = state;
    CHECK(clEnqueueWriteBuffer(call->queue, call->buffer, CL_TRUE, 0, call->bytes_moved, call->trial->input,
                               0, NULL, NULL));
    // A blocking write may return while the driver still holds the data.
    CHECK(clFinish(call->queue));
}

static void read_buffer(void *state) {
    const Call *call = state;
    CHECK(clEnqueueReadBuffer(call->queue, call->buffer, CL_TRUE, 0, call->bytes_moved,
                              call->trial->arrays->output, 0, NULL, NULL));
}

static Timing time_opencl(const Trial *trial, const void *data) {
    const Problem *problem = data;
    size_t length = shape_length(problem->shape);
    Call call = {trial, problem, .bytes_moved = length * sizeof(float)};
    cl_context context = NULL;
    cl_int creation = CL_SUCCESS;
    CHECK(gn_cl_get_context(&context, NULL));
    CHECK(gn_cl_get_queue(&call.queue));
    call.buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, call.bytes_moved, NULL, &creation);
    if (!CHECK(creation))
        return (Timing){0};
    if (!problem->is_upload)
        write_buffer(&call);
    Timing timing = time_transfer(&call, problem->is_upload ? write_buffer : read_buffer);
    if (problem->is_upload)
        read_buffer(&call);
    expect_equal_arrays(trial->arrays->output, trial->input, length);
    clReleaseMemObject(call.buffer);
    return timing;
}

// ---- Rows

static void compare_transfers(const Arena *arena, bool is_upload, gn_format format, gn_part part) {
    size_t size = arena->options->dense_size;
    bool is_triangle = format == GN_FORMAT_PACKED_LOWER || part == GN_PART_LOWER;
    compare(arena, &(Problem){is_upload, arena->is_on_opencl, {size, size, format}, part},
            (Contestants){.grapnel = time_grapnel,
                          .opencl = time_opencl,
                          .baseline = is_triangle ? time_square : NULL,
                          .baseline_name = "square"});
}

void bench_upload(const Arena *arena) {
    compare_transfers(arena, true, GN_FORMAT_DENSE_BY_COLUMN, GN_PART_WHOLE);
}

void bench_upload_packed(const Arena *arena) {
    compare_transfers(arena, true, GN_FORMAT_PACKED_LOWER, GN_PART_WHOLE);
}

void bench_upload_lower(const Arena *arena) {
    compare_transfers(arena, true, GN_FORMAT_DENSE_BY_COLUMN, GN_PART_LOWER);
}

void bench_download(const Arena *arena) {
    compare_transfers(arena, false, GN_FORMAT_DENSE_BY_COLUMN, GN_PART_WHOLE);
}

void bench_download_packed(const Arena *arena) {
    compare_transfers(arena, false, GN_FORMAT_PACKED_LOWER, GN_PART_WHOLE);
}

void bench_download_lower(const Arena *arena) {
    compare_transfers(arena, false, GN_FORMAT_DENSE_BY_COLUMN, GN_PART_LOWER);
}
