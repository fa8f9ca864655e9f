// The sum of a matrix's values, received on the host.
#include "catalog.h"

// Of the sum of the magnitudes: fp32 sums differ with their order.
static const double SUM_TOLERANCE = 1e-4;

typedef struct {
    double sum, magnitude;
    uint64_t terms;
} Problem;

static void expect_sum(const Problem *problem, float sum) {
    expect(fabs(sum - problem->sum) <= SUM_TOLERANCE * problem->magnitude, "the sum is %.9g, not %.9g", sum,
           problem->sum);
}

typedef struct {
    const Trial *trial;
    float sum;
} Call;

static void reduce(void *state) {
    Call *call = state;
    const Library *grb = call->trial->grb;
    CHECK(grb->Matrix_reduce_FP32(&call->sum, NULL, grb->PLUS_MONOID_FP32, call->trial->A, NULL));
}

static Timing time_graphblas(const Trial *trial, const void *data) {
    const Problem *problem = data;
    Call call = {trial, NAN};
    Timing timing = measure(trial->budget, NULL, reduce, &call);
    timing.least_bytes = problem->terms * sizeof(float);
    expect_sum(problem, call.sum);
    return timing;
}

#ifdef BENCH_HAS_CUDA
typedef struct {
    float *values;
    uint32_t count;
    float sum;
} CublasCall;

static void cublas_reduce(void *state) {
    CublasCall *call = state;
    CHECK(cublasSasum(cublas, (int)call->count, call->values, 1, &call->sum));
}

static Timing time_cublas(const Trial *trial, const void *problem) {
    const Csr *A = trial->graph;
    CublasCall call = {cuda_upload(A->values, A->entries * sizeof(float)), A->entries, NAN};
    Timing timing = measure(trial->budget, NULL, cublas_reduce, &call);
    timing_note(&timing, "Sasum");
    expect_sum(problem, call.sum);
    cudaFree(call.values);
    return timing;
}
#endif

void bench_reduce(const Arena *arena) {
    const Csr *A = &arena->graph;
    double sum = 0, magnitude = 0;
    uint32_t negatives = 0;
#pragma omp parallel for reduction(+ : sum, magnitude, negatives)
    for (uint32_t k = 0; k < A->entries; k++) {
        sum += A->values[k];
        magnitude += fabsf(A->values[k]);
        negatives += A->values[k] < 0;
    }
    Contestants contestants = {.grapnel = time_graphblas, .suitesparse = time_graphblas};
    // cuBLAS sums only magnitudes.
    if (negatives == 0)
        contestants.cublas = IF_CUDA(time_cublas);
    compare(arena, &(Problem){sum, magnitude, A->entries}, contestants);
}

static Timing time_dense(const Trial *trial, const void *data) {
    const Shape *shape = data;
    double sum = 0;
#pragma omp parallel for reduction(+ : sum)
    for (size_t k = 0; k < shape->rows * shape->columns; k++)
        sum += trial->input[k];
    Trial dense = *trial;
    dense.A = dense_matrix(GrB_FP32, *shape, trial->input);
    Timing timing = time_graphblas(&dense, &(Problem){sum, sum, shape_length(*shape)});
    GrB_Matrix_free(&dense.A);
    return timing;
}

void bench_dense_reduce(const Arena *arena) {
    size_t size = arena->options->dense_size;
    compare(arena, &(Shape){size, size, GN_FORMAT_DENSE_BY_ROW}, (Contestants){.grapnel = time_dense});
}
