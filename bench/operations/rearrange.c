// The cells of a square matrix in other places: transposed, in the other order, packed and unpacked.
#include "catalog.h"

enum { HOST_TILE = 16 };

static void plain_transpose(float *to, const float *from, size_t size) {
#pragma omp parallel for
    for (size_t first = 0; first < size; first += HOST_TILE)
        for (size_t j = 0; j < size; j++)
            for (size_t i = first; i < first + HOST_TILE && i < size; i++)
                to[j * size + i] = from[i * size + j];
}

// Where column j of a packed lower triangle would start if it had all its rows.
static size_t packed_column(size_t size, size_t j) {
    return j * (2 * size - j - 1) / 2;
}

static void plain_pack(float *to, const float *from, size_t size) {
#pragma omp parallel for schedule(dynamic, HOST_TILE)
    for (size_t j = 0; j < size; j++)
        memcpy(to + packed_column(size, j) + j, from + j * size + j, (size - j) * sizeof(float));
}

static void plain_unpack(float *to, const float *from, size_t size) {
#pragma omp parallel for
    for (size_t j = 0; j < size; j++)
        for (size_t i = 0; i < size; i++)
            to[j * size + i] = i < j ? 0 : from[packed_column(size, j) + i];
}

typedef struct {
    size_t size;
    gn_format from, to;
    void (*plain)(float *to, const float *from, size_t size);
} Problem;

static Shape square(const Problem *problem, gn_format format) {
    return (Shape){problem->size, problem->size, format};
}

static void expect_output(const Trial *trial, const Problem *problem) {
    const Arrays *arrays = trial->arrays;
    problem->plain(arrays->scratch, trial->input, problem->size);
    expect_equal_arrays(arrays->output, arrays->scratch, shape_length(square(problem, problem->to)));
}

typedef struct {
    const Problem *problem;
    GrB_Matrix original, A, C;
} Call;

// A view or a duplicate starts with nothing cached.
static void reset(void *state) {
    Call *call = state;
    CHECK(GrB_Matrix_free(&call->A));
    if (call->problem->to == GN_FORMAT_PACKED_LOWER)
        CHECK(gn_matrix_view_part(&call->A, call->original, GN_PART_LOWER));
    else
        CHECK(GrB_Matrix_dup(&call->A, call->original));
    CHECK(GrB_Matrix_wait(call->A, GrB_MATERIALIZE));
}

static void rearrange(void *state) {
    const Call *call = state;
    if (call->problem->from == call->problem->to)
        CHECK(GrB_transpose(call->C, NULL, NULL, call->A, NULL));
    else
        CHECK(gn_matrix_copy(call->C, call->A, NULL, NULL));
    CHECK(GrB_Matrix_wait(call->C, GrB_MATERIALIZE));
}

static Timing time_grapnel(const Trial *trial, const void *data) {
    const Problem *problem = data;
    Call call = {.problem = problem,
                 .original = dense_matrix(GrB_FP32, square(problem, problem->from), trial->input),
                 .C = dense_matrix(GrB_FP32, square(problem, problem->to), NULL)};
    Timing timing = measure(trial->budget, reset, rearrange, &call);
    gn_format smaller = problem->to == GN_FORMAT_PACKED_LOWER ? problem->to : problem->from;
    timing.least_bytes = 2 * shape_length(square(problem, smaller)) * sizeof(float);
    dense_read(trial->arrays->output, square(problem, problem->to), call.C);
    expect_output(trial, problem);
    GrB_Matrix_free(&call.original);
    GrB_Matrix_free(&call.A);
    GrB_Matrix_free(&call.C);
    return timing;
}

#ifdef BENCH_HAS_CUDA
static void cublas_rearrange(const CudaJob *job) {
    const Problem *problem = job->problem;
    const float one = 1, zero = 0;
    int n = (int)problem->size;
    if (problem->to == GN_FORMAT_PACKED_LOWER)
        CHECK(cublasStrttp(cublas, CUBLAS_FILL_MODE_LOWER, n, job->a, n, job->c));
    else if (problem->from == GN_FORMAT_PACKED_LOWER)
        CHECK(cublasStpttr(cublas, CUBLAS_FILL_MODE_LOWER, n, job->a, job->c, n));
    else
        CHECK(cublasSgeam(cublas, CUBLAS_OP_T, CUBLAS_OP_N, n, n, &one, job->a, n, &zero, job->c, n, job->c,
                          n));
}

static Timing time_cublas(const Trial *trial, const void *data) {
    const Problem *problem = data;
    const char *other = problem->from == GN_FORMAT_PACKED_LOWER ? "Stpttr" : "Sgeam";
    CudaJob job = {.method = problem->to == GN_FORMAT_PACKED_LOWER ? "Strttp" : other,
                   .enqueue = cublas_rearrange,
                   .problem = problem,
                   .a = trial->input,
                   .c = trial->arrays->output,
                   .a_bytes = shape_length(square(problem, problem->from)) * sizeof(float),
                   .c_bytes = shape_length(square(problem, problem->to)) * sizeof(float)};
    Timing timing = cuda_time_job(trial->budget, job);
    expect_output(trial, problem);
    return timing;
}
#endif

static void compare_moves(const Arena *arena, Problem problem) {
    problem.size = arena->options->dense_size;
    compare(arena, &problem, (Contestants){.grapnel = time_grapnel, .cublas = IF_CUDA(time_cublas)});
}

void bench_dense_transpose(const Arena *arena) {
    compare_moves(
        arena,
        (Problem){.from = GN_FORMAT_DENSE_BY_ROW, .to = GN_FORMAT_DENSE_BY_ROW, .plain = plain_transpose});
}

void bench_reorder(const Arena *arena) {
    compare_moves(
        arena,
        (Problem){.from = GN_FORMAT_DENSE_BY_ROW, .to = GN_FORMAT_DENSE_BY_COLUMN, .plain = plain_transpose});
}

void bench_pack(const Arena *arena) {
    compare_moves(
        arena,
        (Problem){.from = GN_FORMAT_DENSE_BY_COLUMN, .to = GN_FORMAT_PACKED_LOWER, .plain = plain_pack});
}

void bench_unpack(const Arena *arena) {
    compare_moves(
        arena,
        (Problem){.from = GN_FORMAT_PACKED_LOWER, .to = GN_FORMAT_DENSE_BY_COLUMN, .plain = plain_unpack});
}
