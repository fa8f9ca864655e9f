// C = A', where A has the graph's pattern and values that are not symmetric.
#include "catalog.h"

typedef struct {
    Csr A, transposed;
} Problem;

static bool transposed_values(float *value, uint64_t seed, uint32_t row, uint32_t column) {
    return random_values(value, seed, column, row);
}

typedef struct {
    const Library *grb;
    uint32_t size;
    GrB_Matrix original, A, C;
} Call;

// Grapnel caches a matrix's transpose, but a duplicate starts without it.
static void reset(void *state) {
    Call *call = state;
    matrix_renew(call->grb, &call->C, call->size);
    CHECK(call->grb->Matrix_free(&call->A));
    CHECK(call->grb->Matrix_dup(&call->A, call->original));
    CHECK(call->grb->Matrix_wait(call->A, GrB_MATERIALIZE));
}

static void transpose(void *state) {
    const Call *call = state;
    CHECK(call->grb->transpose(call->C, NULL, NULL, call->A, NULL));
    CHECK(call->grb->Matrix_wait(call->C, GrB_MATERIALIZE));
}

static Timing time_graphblas(const Trial *trial, const void *data) {
    const Problem *problem = data;
    const Library *grb = trial->grb;
    Call call = {.grb = grb, .size = problem->A.size, .original = matrix_from_csr(grb, &problem->A)};
    Timing timing = measure(trial->budget, reset, transpose, &call);
    timing.least_bytes = 2 * csr_bytes(&problem->A, sizeof(float));
    expect_matrix(grb, call.C, &problem->transposed);
    grb->Matrix_free(&call.original);
    grb->Matrix_free(&call.A);
    grb->Matrix_free(&call.C);
    return timing;
}

#ifdef BENCH_HAS_CUDA
typedef struct {
    Csr A, C;
    void *workspace;
} CusparseCall;

static void cusparse_transpose(void *state) {
    const CusparseCall *call = state;
    const Csr *A = &call->A, *C = &call->C;
    CHECK(cusparseCsr2cscEx2(cusparse, (int)A->size, (int)A->size, (int)A->entries, A->values,
                             (int *)A->offsets, (int *)A->columns, C->values, (int *)C->offsets,
                             (int *)C->columns, CUDA_R_32F, CUSPARSE_ACTION_NUMERIC, CUSPARSE_INDEX_BASE_ZERO,
                             CUSPARSE_CSR2CSC_ALG1, call->workspace));
    CHECK(cudaDeviceSynchronize());
}

static Timing time_cusparse(const Trial *trial, const void *data) {
    const Problem *problem = data;
    Csr A = cuda_csr_upload(&problem->A), C = cuda_csr_new(A.size, A.entries);
    size_t bytes = 0;
    CHECK(cusparseCsr2cscEx2_bufferSize(cusparse, (int)A.size, (int)A.size, (int)A.entries, A.values,
                                        (int *)A.offsets, (int *)A.columns, C.values, (int *)C.offsets,
                                        (int *)C.columns, CUDA_R_32F, CUSPARSE_ACTION_NUMERIC,
                                        CUSPARSE_INDEX_BASE_ZERO, CUSPARSE_CSR2CSC_ALG1, &bytes));
    CusparseCall call = {A, C, cuda_allocate(bytes)};
    Timing timing = measure(trial->budget, NULL, cusparse_transpose, &call);
    timing_note(&timing, "Csr2cscEx2");
    Csr result = cuda_csr_download(&C);
    expect_equal_csr(&result, &problem->transposed);
    csr_free(&result);
    cudaFree(call.workspace);
    cuda_csr_free(&A);
    cuda_csr_free(&C);
    return timing;
}
#endif

void bench_transpose(const Arena *arena) {
    Problem problem = {csr_derive(&arena->graph, random_values, arena->options->seed),
                       csr_derive(&arena->incoming, transposed_values, arena->options->seed)};
    compare(arena, &problem,
            (Contestants){.grapnel = time_graphblas,
                          .suitesparse = time_graphblas,
                          .cusparse = IF_CUDA(time_cusparse)});
    csr_free(&problem.A);
    csr_free(&problem.transposed);
}
