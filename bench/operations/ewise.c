// C = A + B and C = A .* B. Each operand keeps a random three quarters of the graph's positions, so the two
// patterns must really be merged.
#include "catalog.h"

static bool left_operand(float *value, uint64_t seed, uint32_t row, uint32_t column) {
    *value = random_entry(seed, row, column);
    return *value <= 0.75f;
}

static bool right_operand(float *value, uint64_t seed, uint32_t row, uint32_t column) {
    return left_operand(value, ~seed, row, column);
}

static bool sum(float *value, uint64_t seed, uint32_t row, uint32_t column) {
    float a = 0, b = 0;
    bool has_a = left_operand(&a, seed, row, column), has_b = right_operand(&b, seed, row, column);
    *value = (has_a ? a : 0) + (has_b ? b : 0);
    return has_a || has_b;
}

static bool product(float *value, uint64_t seed, uint32_t row, uint32_t column) {
    float a = 0, b = 0;
    bool has_a = left_operand(&a, seed, row, column), has_b = right_operand(&b, seed, row, column);
    *value = a * b;
    return has_a && has_b;
}

typedef struct {
    const Library *grb;
    uint32_t size;
    GrB_Matrix A, B, C;
} Call;

static void reset(void *state) {
    Call *call = state;
    matrix_renew(call->grb, &call->C, call->size);
}

static void add(void *state) {
    const Call *call = state;
    const Library *grb = call->grb;
    CHECK(grb->Matrix_eWiseAdd_BinaryOp(call->C, NULL, NULL, grb->PLUS_FP32, call->A, call->B, NULL));
    CHECK(grb->Matrix_wait(call->C, GrB_MATERIALIZE));
}

static void multiply(void *state) {
    const Call *call = state;
    const Library *grb = call->grb;
    CHECK(grb->Matrix_eWiseMult_BinaryOp(call->C, NULL, NULL, grb->TIMES_FP32, call->A, call->B, NULL));
    CHECK(grb->Matrix_wait(call->C, GrB_MATERIALIZE));
}

typedef struct {
    Routine operation;
    Csr A, B, C;
} Problem;

static Timing time_graphblas(const Trial *trial, const void *data) {
    const Problem *problem = data;
    const Library *grb = trial->grb;
    Call call = {.grb = grb,
                 .size = trial->graph->size,
                 .A = matrix_from_csr(grb, &problem->A),
                 .B = matrix_from_csr(grb, &problem->B)};
    Timing timing = measure(trial->budget, reset, problem->operation, &call);
    timing.least_bytes = csr_bytes(&problem->A, sizeof(float)) + csr_bytes(&problem->B, sizeof(float)) +
                         csr_bytes(&problem->C, sizeof(float));
    expect_matrix(grb, call.C, &problem->C);
    grb->Matrix_free(&call.A);
    grb->Matrix_free(&call.B);
    grb->Matrix_free(&call.C);
    return timing;
}

#ifdef BENCH_HAS_CUDA
typedef struct {
    Csr A, B, C;
    cusparseMatDescr_t general;
    void *workspace;
} CusparseCall;

static const float one = 1;

// Two of the functions take the same arguments but for the last.
#define GEAM(function, call, last)                                                                        \
    CHECK(function(cusparse, (int)(call)->C.size, (int)(call)->C.size, &one, (call)->general,             \
                   (int)(call)->A.entries, (call)->A.values, (int *)(call)->A.offsets,                    \
                   (int *)(call)->A.columns, &one, (call)->general, (int)(call)->B.entries,               \
                   (call)->B.values, (int *)(call)->B.offsets, (int *)(call)->B.columns, (call)->general, \
                   (call)->C.values, (int *)(call)->C.offsets, (int *)(call)->C.columns, last))

// The time includes finding the result's offsets and count, but its arrays are allocated beforehand.
static void cusparse_add(void *state) {
    const CusparseCall *call = state;
    const Csr *A = &call->A, *B = &call->B;
    int entries = 0;
    CHECK(cusparseXcsrgeam2Nnz(cusparse, (int)A->size, (int)A->size, call->general, (int)A->entries,
                               (int *)A->offsets, (int *)A->columns, call->general, (int)B->entries,
                               (int *)B->offsets, (int *)B->columns, call->general, (int *)call->C.offsets,
                               &entries, call->workspace));
    if (expect((uint32_t)entries == call->C.entries, "%d entries, and not %u", entries, call->C.entries))
        GEAM(cusparseScsrgeam2, call, call->workspace);
    CHECK(cudaDeviceSynchronize());
}

static Timing time_cusparse(const Trial *trial, const void *data) {
    const Problem *problem = data;
    CusparseCall call = {.A = cuda_csr_upload(&problem->A),
                         .B = cuda_csr_upload(&problem->B),
                         .C = cuda_csr_new(problem->C.size, problem->C.entries)};
    size_t bytes = 0;
    CHECK(cusparseCreateMatDescr(&call.general));
    GEAM(cusparseScsrgeam2_bufferSizeExt, &call, &bytes);
    call.workspace = cuda_allocate(bytes);
    Timing timing = measure(trial->budget, NULL, cusparse_add, &call);
    timing_note(&timing, "csrgeam2");
    Csr result = cuda_csr_download(&call.C);
    expect_equal_csr(&result, &problem->C);
    csr_free(&result);
    cudaFree(call.workspace);
    cusparseDestroyMatDescr(call.general);
    cuda_csr_free(&call.A);
    cuda_csr_free(&call.B);
    cuda_csr_free(&call.C);
    return timing;
}
#endif

static void compare_merges(const Arena *arena, Routine operation, EntryRule answer, Contestant peer) {
    uint64_t seed = arena->options->seed;
    Problem problem = {.operation = operation,
                       .A = csr_derive(&arena->graph, left_operand, seed),
                       .B = csr_derive(&arena->graph, right_operand, seed),
                       .C = csr_derive(&arena->graph, answer, seed)};
    compare(arena, &problem,
            (Contestants){.grapnel = time_graphblas, .suitesparse = time_graphblas, .cusparse = peer});
    csr_free(&problem.A);
    csr_free(&problem.B);
    csr_free(&problem.C);
}

void bench_ewise_add(const Arena *arena) {
    compare_merges(arena, add, sum, IF_CUDA(time_cusparse));
}

void bench_ewise_mult(const Arena *arena) {
    compare_merges(arena, multiply, product, NULL);
}
