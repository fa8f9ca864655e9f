// y = A x for a full square A, and the sums of its rows or columns, which cuBLAS gets from an x of ones.
#include "catalog.h"
#include "product.h"

typedef struct {
    size_t size;
    bool is_reduction;
    bool is_across; // the terms of a sum are a leading dimension apart
    float *x;
} Problem;

static void expect_output(const Trial *trial, const Problem *problem) {
    size_t n = problem->size;
    expect_dense_product(trial->arrays->output, problem->is_across
                                                    ? (Product){1, n, n, .A = problem->x, .B = trial->input}
                                                    : (Product){n, n, 1, .A = trial->input, .B = problem->x});
}

typedef struct {
    const Problem *problem;
    GrB_Matrix A;
    GrB_Vector x, y;
} Call;

static void compute(void *state) {
    const Call *call = state;
    if (call->problem->is_reduction)
        CHECK(GrB_Matrix_reduce_Monoid(call->y, NULL, NULL, GrB_PLUS_MONOID_FP32, call->A,
                                       call->problem->is_across ? GrB_DESC_T0 : NULL));
    else
        CHECK(GrB_mxv(call->y, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, call->A, call->x, NULL));
    CHECK(GrB_Vector_wait(call->y, GrB_MATERIALIZE));
}

static Timing time_grapnel(const Trial *trial, const void *data) {
    const Problem *problem = data;
    size_t n = problem->size;
    gn_format format =
        problem->is_across && !problem->is_reduction ? GN_FORMAT_DENSE_BY_COLUMN : GN_FORMAT_DENSE_BY_ROW;
    Call call = {problem, .A = dense_matrix(GrB_FP32, (Shape){n, n, format}, trial->input)};
    CHECK(GrB_Vector_new(&call.x, GrB_FP32, n));
    CHECK(GrB_Vector_new(&call.y, GrB_FP32, n));
    CHECK(gn_vector_upload(call.x, problem->x, n, NULL, NULL));
    Timing timing = measure(trial->budget, NULL, compute, &call);
    timing.least_bytes = (n + (problem->is_reduction ? 1 : 2)) * n * sizeof(float);
    CHECK(gn_vector_download(trial->arrays->output, n, NULL, call.y, NULL));
    expect_output(trial, problem);
    GrB_Matrix_free(&call.A);
    GrB_Vector_free(&call.x);
    GrB_Vector_free(&call.y);
    return timing;
}

#ifdef BENCH_HAS_CUDA
static void cublas_multiply(const CudaJob *job) {
    const Problem *problem = job->problem;
    int n = (int)problem->size;
    CHECK(cublasSgemv(cublas, problem->is_across ? CUBLAS_OP_N : CUBLAS_OP_T, n, n, &(float){1}, job->a, n,
                      job->b, 1, &(float){0}, job->c, 1));
}

static Timing time_cublas(const Trial *trial, const void *data) {
    const Problem *problem = data;
    size_t bytes = problem->size * sizeof(float);
    Timing timing =
        cuda_time_job(trial->budget, (CudaJob){"Sgemv", cublas_multiply, problem, trial->input, problem->x,
                                               trial->arrays->output, problem->size * bytes, bytes, bytes});
    expect_output(trial, problem);
    return timing;
}
#endif

static void compare_sums(const Arena *arena, Problem problem) {
    problem.size = arena->options->dense_size;
    problem.x = allocate(problem.size, sizeof(float));
    for (size_t i = 0; i < problem.size; i++)
        problem.x[i] = problem.is_reduction ? 1 : random_fraction(~arena->options->seed, i);
    compare(arena, &problem, (Contestants){.grapnel = time_grapnel, .cublas = IF_CUDA(time_cublas)});
    free(problem.x);
}

void bench_gemv_by_row(const Arena *arena) {
    compare_sums(arena, (Problem){0});
}

void bench_gemv_by_column(const Arena *arena) {
    compare_sums(arena, (Problem){.is_across = true});
}

void bench_reduce_rows(const Arena *arena) {
    compare_sums(arena, (Problem){.is_reduction = true});
}

void bench_reduce_columns(const Arena *arena) {
    compare_sums(arena, (Problem){.is_reduction = true, .is_across = true});
}
