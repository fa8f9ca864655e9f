// C = A B, where B is full and narrow, and both B and C are in row order.
#include "catalog.h"

// About 2^SAMPLE_BITS entries of A are checked.
enum { WIDEST = 256, SAMPLE_BITS = 23 };

// An empty row of A leaves zeros in the array.
static bool row_is_right(const Trial *trial, size_t width, size_t i) {
    const Csr *A = trial->graph;
    double sum[WIDEST] = {0}, magnitude[WIDEST] = {0};
    for (uint32_t k = A->offsets[i]; k < A->offsets[i + 1]; k++)
        for (size_t j = 0; j < width; j++) {
            double term = (double)A->values[k] * trial->input[(size_t)A->columns[k] * width + j];
            sum[j] += term;
            magnitude[j] += fabs(term);
        }
    double tolerance = fp32_sum_tolerance(csr_row_length(A, (uint32_t)i));
    bool right = true;
    for (size_t j = 0; j < width; j++)
        right &= fabs(trial->arrays->output[i * width + j] - sum[j]) <= tolerance * magnitude[j];
    return right;
}

static void expect_output(const Trial *trial, size_t width) {
    size_t step = trial->graph->entries >> SAMPLE_BITS | 1, wrong = 0;
#pragma omp parallel for schedule(dynamic, ROW_CHUNK) reduction(+ : wrong)
    for (size_t i = 0; i < trial->graph->size; i += step)
        wrong += !row_is_right(trial, width, i);
    expect(wrong == 0, "%zu rows of the sample are wrong", wrong);
}

typedef struct {
    GrB_Matrix A, B, C;
} Call;

static void multiply(void *state) {
    const Call *call = state;
    CHECK(GrB_mxm(call->C, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, call->A, call->B, NULL));
    CHECK(GrB_Matrix_wait(call->C, GrB_MATERIALIZE));
}

static Timing time_grapnel(const Trial *trial, const void *data) {
    const Shape *shape = data;
    Call call = {trial->A, dense_matrix(GrB_FP32, *shape, trial->input),
                 dense_matrix(GrB_FP32, *shape, NULL)};
    Timing timing = measure(trial->budget, NULL, multiply, &call);
    timing.least_bytes = csr_bytes(trial->graph, sizeof(float)) + 2 * shape_length(*shape) * sizeof(float);
    dense_read(trial->arrays->output, *shape, call.C);
    expect_output(trial, shape->columns);
    GrB_Matrix_free(&call.B);
    GrB_Matrix_free(&call.C);
    return timing;
}

#ifdef BENCH_HAS_CUDA
static const float one = 1, zero = 0;

typedef struct {
    cusparseSpMMAlg_t algorithm;
    cusparseSpMatDescr_t A;
    cusparseDnMatDescr_t B, C;
    void *workspace;
    bool is_refused;
} CusparseCall;

// The three functions differ only in their last argument.
#define SPMM(function, call, last)                                                                          \
    function(cusparse, CUSPARSE_OPERATION_NON_TRANSPOSE, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, (call)->A, \
             (call)->B, &zero, (call)->C, CUDA_R_32F, (call)->algorithm, last)

// Whether cuSPARSE declined. Any other error is a failure.
static bool declined(cusparseStatus_t status, const char *function) {
    if (status != CUSPARSE_STATUS_NOT_SUPPORTED)
        expect_success((int)status, function);
    return status == CUSPARSE_STATUS_NOT_SUPPORTED;
}

static void cusparse_multiply(void *state) {
    CusparseCall *call = state;
    call->is_refused = declined(SPMM(cusparseSpMM, call, call->workspace), "cusparseSpMM");
    CHECK(cudaDeviceSynchronize());
}

// Infinite if the algorithm is refused. A descriptor remembers its preprocessing, so each gets its own.
static Timing time_algorithm(const Trial *trial, cusparseSpMMAlg_t algorithm, const Csr *A, float *B,
                             uint32_t width) {
    size_t bytes = (size_t)A->size * width * sizeof(float), workspace_bytes = 0;
    float *C = cuda_allocate(bytes);
    CusparseCall call = {.algorithm = algorithm, .A = cuda_csr_describe(A)};
    CHECK(cusparseCreateDnMat(&call.B, A->size, width, width, B, CUDA_R_32F, CUSPARSE_ORDER_ROW));
    CHECK(cusparseCreateDnMat(&call.C, A->size, width, width, C, CUDA_R_32F, CUSPARSE_ORDER_ROW));
    Timing timing = {.median_ms = INFINITY};
    if (!declined(SPMM(cusparseSpMM_bufferSize, &call, &workspace_bytes), "cusparseSpMM_bufferSize")) {
        call.workspace = cuda_allocate(workspace_bytes);
        declined(SPMM(cusparseSpMM_preprocess, &call, call.workspace), "cusparseSpMM_preprocess");
        CHECK(cudaDeviceSynchronize());
        timing = measure(budget_share(trial->budget, 4), NULL, cusparse_multiply, &call);
        if (call.is_refused)
            timing.median_ms = INFINITY;
        else if (CHECK(cudaMemcpy(trial->arrays->output, C, bytes, cudaMemcpyDeviceToHost)))
            expect_output(trial, width);
    }
    cusparseDestroySpMat(call.A);
    cusparseDestroyDnMat(call.B);
    cusparseDestroyDnMat(call.C);
    cudaFree(call.workspace);
    cudaFree(C);
    return timing;
}

static Timing time_cusparse(const Trial *trial, const void *data) {
    static const cusparseSpMMAlg_t algorithms[] = {CUSPARSE_SPMM_CSR_ALG1, CUSPARSE_SPMM_CSR_ALG2,
                                                   CUSPARSE_SPMM_CSR_ALG3};
    const Shape *shape = data;
    Csr A = cuda_csr_upload(trial->graph);
    float *B = cuda_upload(trial->input, shape_length(*shape) * sizeof(float));
    Timing best = {.median_ms = INFINITY};
    for (size_t i = 0; i < sizeof algorithms / sizeof algorithms[0]; i++) {
        Timing timing = time_algorithm(trial, algorithms[i], &A, B, (uint32_t)shape->columns);
        timing_note(&timing, "CSR_ALG%zu", i + 1);
        best = timing.median_ms < best.median_ms ? timing : best;
    }
    expect(isfinite(best.median_ms), "cuSPARSE refused every algorithm");
    cudaFree(B);
    cuda_csr_free(&A);
    return best;
}
#endif

static void compare_products(const Arena *arena, size_t width) {
    Shape shape = {arena->graph.size, width, GN_FORMAT_DENSE_BY_ROW};
    Arrays arrays = arrays_new(shape_length(shape), arena->options->seed);
    Arena with_arrays = *arena;
    with_arrays.arrays = &arrays;
    compare(&with_arrays, &shape, (Contestants){.grapnel = time_grapnel, .cusparse = IF_CUDA(time_cusparse)});
    arrays_free(&arrays);
}

void bench_spmm(const Arena *arena) {
    compare_products(arena, 64);
}

void bench_spmm_8(const Arena *arena) {
    compare_products(arena, 8);
}

void bench_spmm_256(const Arena *arena) {
    compare_products(arena, WIDEST);
}
