// C = A A on plus-times, with sorted rows.
#include "catalog.h"
#include "sparse_job.h"

static const uint64_t MAX_PRODUCTS = (uint64_t)1 << 30;

static void square(SparseCall *call) {
    const Library *grb = call->grb;
    CHECK(grb->mxm(call->C, NULL, NULL, grb->PLUS_TIMES_SEMIRING_FP32, call->graph, call->graph, NULL));
    sort_result(call);
}

static void solve_row(RowSums *sums, const SparseJob *job, uint32_t row) {
    const Csr *A = job->graph;
    for (uint32_t k = A->offsets[row]; k < A->offsets[row + 1]; k++)
        for (uint32_t p = A->offsets[A->columns[k]]; p < A->offsets[A->columns[k] + 1]; p++)
            add_term(sums, A->columns[p], (double)A->values[k] * A->values[p]);
}

#ifdef BENCH_HAS_CUDA
static const float one = 1, zero = 0;
// The share of the products that ALG3 forms at a time.
static const float CHUNK_FRACTION = 0.2f;

enum { ESTIMATION, SIZING, COMPUTATION, C_COLUMNS, C_VALUES, BUFFER_COUNT };

typedef struct {
    cusparseSpGEMMAlg_t algorithm;
    cusparseSpMatDescr_t A, B, C;
    cusparseSpGEMMDescr_t plan;
    Csr result;
    void *buffers[BUFFER_COUNT]; // the cold call allocates them, and the warm ones find them ready
    size_t bytes[BUFFER_COUNT];
    bool is_refused;
} CusparseCall;

// The functions differ only in what follows the plan.
#define SPGEMM(function, call, ...)                                                                        \
    accepted(function(cusparse, CUSPARSE_OPERATION_NON_TRANSPOSE, CUSPARSE_OPERATION_NON_TRANSPOSE, &one,  \
                      (call)->A, (call)->B, &zero, (call)->C, CUDA_R_32F, (call)->algorithm, __VA_ARGS__), \
             #function)

// An algorithm may decline a product that is too large for it. Any other error is a failure.
static bool accepted(cusparseStatus_t status, const char *function) {
    return status != CUSPARSE_STATUS_INSUFFICIENT_RESOURCES && status != CUSPARSE_STATUS_ALLOC_FAILED &&
           status != CUSPARSE_STATUS_NOT_SUPPORTED && expect_success((int)status, function);
}

// Whether it fits. The buffer is never NULL then, which would turn a call into a query.
static bool reserve(CusparseCall *call, int buffer, size_t bytes) {
    if (call->buffers[buffer] && bytes <= call->bytes[buffer])
        return true;
    cudaFree(call->buffers[buffer]);
    call->bytes[buffer] = bytes;
    if (cudaMalloc(&call->buffers[buffer], bytes ? bytes : 1) == cudaSuccess)
        return true;
    call->buffers[buffer] = NULL;
    cudaGetLastError();
    return false;
}

static bool estimate_work(CusparseCall *call) {
    size_t bytes = 0;
    return SPGEMM(cusparseSpGEMM_workEstimation, call, call->plan, &bytes, NULL) &&
           reserve(call, ESTIMATION, bytes) &&
           SPGEMM(cusparseSpGEMM_workEstimation, call, call->plan, &bytes, call->buffers[ESTIMATION]);
}

static bool estimate_memory(CusparseCall *call, size_t *compute_bytes) {
    if (call->algorithm == CUSPARSE_SPGEMM_DEFAULT)
        return SPGEMM(cusparseSpGEMM_compute, call, call->plan, compute_bytes, NULL);
    size_t bytes = 0;
    return SPGEMM(cusparseSpGEMM_estimateMemory, call, call->plan, CHUNK_FRACTION, &bytes, NULL, NULL) &&
           reserve(call, SIZING, bytes) &&
           SPGEMM(cusparseSpGEMM_estimateMemory, call, call->plan, CHUNK_FRACTION, &bytes,
                  call->buffers[SIZING], compute_bytes);
}

static bool compute(CusparseCall *call) {
    size_t bytes = 0;
    return estimate_memory(call, &bytes) && reserve(call, COMPUTATION, bytes) &&
           SPGEMM(cusparseSpGEMM_compute, call, call->plan, &bytes, call->buffers[COMPUTATION]);
}

static bool copy_result(CusparseCall *call) {
    int64_t rows = 0, columns = 0, entries = 0;
    if (!CHECK(cusparseSpMatGetSize(call->C, &rows, &columns, &entries)) ||
        !reserve(call, C_COLUMNS, (size_t)entries * sizeof(uint32_t)) ||
        !reserve(call, C_VALUES, (size_t)entries * sizeof(float)))
        return false;
    Csr *C = &call->result;
    *C = (Csr){C->size, (uint32_t)entries, C->offsets, call->buffers[C_COLUMNS], call->buffers[C_VALUES]};
    return CHECK(cusparseCsrSetPointers(call->C, C->offsets, C->columns, C->values)) &&
           SPGEMM(cusparseSpGEMM_copy, call, call->plan);
}

static void cusparse_square(void *state) {
    CusparseCall *call = state;
    call->is_refused = call->is_refused || !estimate_work(call) || !compute(call) || !copy_result(call);
    CHECK(cudaDeviceSynchronize());
}

static void forget_product(CusparseCall *call) {
    if (call->plan)
        CHECK(cusparseSpGEMM_destroyDescr(call->plan));
    if (call->C)
        CHECK(cusparseDestroySpMat(call->C));
}

static void cusparse_reset(void *state) {
    CusparseCall *call = state;
    forget_product(call);
    CHECK(cusparseSpGEMM_createDescr(&call->plan));
    call->C = cuda_csr_describe(&(Csr){.size = call->result.size, .offsets = call->result.offsets});
    CHECK(cudaDeviceSynchronize());
}

// Replaces *best if the algorithm fits and is faster.
static void try_algorithm(Timing *best, const Trial *trial, const SparseJob *job, const Csr *A, int number) {
    static const cusparseSpGEMMAlg_t algorithms[] = {CUSPARSE_SPGEMM_DEFAULT, CUSPARSE_SPGEMM_ALG2,
                                                     CUSPARSE_SPGEMM_ALG3};
    CusparseCall call = {
        .algorithm = algorithms[number - 1],
        .A = cuda_csr_describe(A),
        .B = cuda_csr_describe(A),
        .result = {.size = A->size, .offsets = cuda_allocate(((size_t)A->size + 1) * sizeof(uint32_t))}};
    Timing timing = measure(budget_share(trial->budget, 4), cusparse_reset, cusparse_square, &call);
    if (!call.is_refused && !first_failure() && timing.median_ms < best->median_ms) {
        size_t workspace = call.bytes[ESTIMATION] + call.bytes[SIZING] + call.bytes[COMPUTATION];
        timing_note(&timing, "SPGEMM_ALG%d, %.2f GB of workspace", number, 1e-9 * (double)workspace);
        *best = timing;
        Csr C = cuda_csr_download(&call.result);
        expect_sparse_result(&C, job);
        csr_free(&C);
    }
    forget_product(&call);
    cusparseDestroySpMat(call.A);
    cusparseDestroySpMat(call.B);
    cudaFree(call.result.offsets);
    for (int buffer = 0; buffer < BUFFER_COUNT; buffer++)
        cudaFree(call.buffers[buffer]);
}

static Timing time_cusparse(const Trial *trial, const void *job) {
    Csr A = cuda_csr_upload(trial->graph);
    Timing best = {.median_ms = INFINITY};
    for (int number = 1; number <= 3 && !first_failure(); number++)
        try_algorithm(&best, trial, job, &A, number);
    expect(isfinite(best.median_ms), "no algorithm of cuSPARSE fits");
    cuda_csr_free(&A);
    return best;
}
#endif

void bench_mxm(const Arena *arena) {
    // A row is used once for each entry of its column.
    uint64_t products = 0;
    for (uint32_t i = 0; i < arena->graph.size; i++)
        products += (uint64_t)csr_row_length(&arena->graph, i) * csr_row_length(&arena->incoming, i);
    if (is_affordable(arena, products, MAX_PRODUCTS, "products"))
        compare_sparse(arena, (SparseJob){.run = square,
                                          .has_floor = true,
                                          .solve_row = solve_row,
                                          .cusparse = IF_CUDA(time_cusparse)});
}
