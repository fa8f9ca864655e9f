// C = A B for full square matrices in row order.
#include "catalog.h"
#include "product.h"

typedef struct {
    size_t size;
    bool min_plus, fp64;
} Problem;

static size_t matrix_bytes(const Problem *problem) {
    return problem->size * problem->size * (problem->fp64 ? sizeof(double) : sizeof(float));
}

// A and then B, in the problem's type.
static const char *operands(const Trial *trial, const Problem *problem) {
    if (!problem->fp64)
        return (const char *)trial->input;
    double *wide = (void *)trial->arrays->scratch;
#pragma omp parallel for
    for (size_t k = 0; k < 2 * problem->size * problem->size; k++)
        wide[k] = trial->input[k];
    return (const char *)wide;
}

static void finish(Timing *timing, const Trial *trial, const Problem *problem) {
    size_t n = problem->size;
    expect_dense_product(trial->arrays->output, (Product){n, n, n, trial->input, trial->input + n * n,
                                                          problem->min_plus, problem->fp64});
    timing_note(timing, "at %.3g TFLOP/s", 2e-9 * (double)(n * n * n) / timing->median_ms);
}

typedef struct {
    GrB_Semiring semiring;
    GrB_Matrix A, B, C;
} Call;

static void multiply(void *state) {
    const Call *call = state;
    CHECK(GrB_mxm(call->C, NULL, NULL, call->semiring, call->A, call->B, NULL));
    CHECK(GrB_Matrix_wait(call->C, GrB_MATERIALIZE));
}

static Timing time_grapnel(const Trial *trial, const void *data) {
    const Problem *problem = data;
    const char *input = operands(trial, problem);
    Shape shape = {problem->size, problem->size, GN_FORMAT_DENSE_BY_ROW};
    GrB_Type type = problem->fp64 ? GrB_FP64 : GrB_FP32;
    GrB_Semiring plus_times = problem->fp64 ? GrB_PLUS_TIMES_SEMIRING_FP64 : GrB_PLUS_TIMES_SEMIRING_FP32;
    Call call = {.semiring = problem->min_plus ? GrB_MIN_PLUS_SEMIRING_FP32 : plus_times,
                 .A = dense_matrix(type, shape, input),
                 .B = dense_matrix(type, shape, input + matrix_bytes(problem)),
                 .C = dense_matrix(type, shape, NULL)};
    Timing timing = measure(trial->budget, NULL, multiply, &call);
    dense_read(trial->arrays->output, shape, call.C);
    finish(&timing, trial, problem);
    GrB_Matrix_free(&call.A);
    GrB_Matrix_free(&call.B);
    GrB_Matrix_free(&call.C);
    return timing;
}

static Timing time_plus_times(const Trial *trial, const void *data) {
    const Problem *problem = data;
    return time_grapnel(trial, &(Problem){.size = problem->size});
}

#ifdef BENCH_HAS_CUDA
// cuBLAS reads in column order, so it is asked for C' = B' A'. Its default math mode does not use TF32.
static void cublas_multiply(const CudaJob *job) {
    const Problem *problem = job->problem;
    int n = (int)problem->size;
    if (problem->fp64)
        CHECK(cublasDgemm(cublas, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &(double){1}, job->b, n, job->a, n,
                          &(double){0}, job->c, n));
    else
        CHECK(cublasSgemm(cublas, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &(float){1}, job->b, n, job->a, n,
                          &(float){0}, job->c, n));
}

static Timing time_cublas(const Trial *trial, const void *data) {
    const Problem *problem = data;
    const char *input = operands(trial, problem), *method = problem->fp64 ? "Dgemm" : "Sgemm";
    size_t bytes = matrix_bytes(problem);
    Timing timing =
        cuda_time_job(trial->budget, (CudaJob){method, cublas_multiply, problem, input, input + bytes,
                                               trial->arrays->output, bytes, bytes, bytes});
    finish(&timing, trial, problem);
    return timing;
}
#endif

static void compare_products(const Arena *arena, bool min_plus, bool fp64) {
    Contestants contestants = {.grapnel = time_grapnel, .baseline_name = "plus_times"};
    if (min_plus)
        contestants.baseline = time_plus_times;
    else
        contestants.cublas = IF_CUDA(time_cublas);
    compare(arena, &(Problem){arena->options->dense_size / 4, min_plus, fp64}, contestants);
}

void bench_gemm(const Arena *arena) {
    compare_products(arena, false, false);
}

void bench_gemm_fp64(const Arena *arena) {
    compare_products(arena, false, true);
}

void bench_gemm_min_plus(const Arena *arena) {
    compare_products(arena, true, false);
}
