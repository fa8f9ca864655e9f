// C<A> = X Y', where X and Y are full, narrow and in row order: a dot product for each edge of the graph.
#include "catalog.h"
#include "sparse_job.h"

enum { WIDTH = 64 };

// The problem is X, with Y behind it in the same array.
static size_t factor_length(const Csr *graph) {
    return (size_t)graph->size * WIDTH;
}

static void solve_row(RowSums *sums, const SparseJob *job, uint32_t row) {
    const Csr *A = job->graph;
    const float *X = job->data, *Y = X + factor_length(A);
    for (uint32_t k = A->offsets[row]; k < A->offsets[row + 1]; k++)
        for (size_t j = 0; j < WIDTH; j++)
            add_term(sums, A->columns[k],
                     (double)X[(size_t)row * WIDTH + j] * Y[(size_t)A->columns[k] * WIDTH + j]);
}

static GrB_Matrix factor(const Library *grb, const Csr *graph, const float *values) {
    if (library_is_grapnel(grb))
        return dense_matrix(GrB_FP32, (Shape){graph->size, WIDTH, GN_FORMAT_DENSE_BY_ROW}, values);
    GrB_Index length = factor_length(graph), *rows = allocate(length, sizeof *rows),
              *columns = allocate(length, sizeof *columns);
    for (GrB_Index k = 0; k < length; k++) {
        rows[k] = k / WIDTH;
        columns[k] = k % WIDTH;
    }
    GrB_Matrix F = NULL;
    CHECK(grb->Matrix_new(&F, grb->FP32, graph->size, WIDTH));
    CHECK(grb->Matrix_build_FP32(F, rows, columns, values, length, grb->PLUS_FP32));
    free(rows);
    free(columns);
    return F;
}

static void prepare(SparseCall *call) {
    const SparseJob *job = call->job;
    const float *X = job->data;
    call->A = factor(call->grb, job->graph, X);
    call->B = factor(call->grb, job->graph, X + factor_length(job->graph));
}

static void multiply(SparseCall *call) {
    const Library *grb = call->grb;
    CHECK(
        grb->mxm(call->C, call->graph, NULL, grb->PLUS_TIMES_SEMIRING_FP32, call->A, call->B, grb->DESC_ST1));
}

#ifdef BENCH_HAS_CUDA
static const float one = 1, zero = 0;

typedef struct {
    cusparseDnMatDescr_t X, Y;
    cusparseSpMatDescr_t C;
    void *workspace;
} CusparseCall;

// The three functions differ only in their last argument.
#define SDDMM(function, call, last)                                                                \
    CHECK(function(cusparse, CUSPARSE_OPERATION_NON_TRANSPOSE, CUSPARSE_OPERATION_TRANSPOSE, &one, \
                   (call)->X, (call)->Y, &zero, (call)->C, CUDA_R_32F, CUSPARSE_SDDMM_ALG_DEFAULT, last))

static void cusparse_multiply(void *state) {
    const CusparseCall *call = state;
    SDDMM(cusparseSDDMM, call, call->workspace);
    CHECK(cudaDeviceSynchronize());
}

static Timing time_cusparse(const Trial *trial, const void *data) {
    const SparseJob *job = data;
    size_t length = factor_length(trial->graph), bytes = 0;
    float *factors = cuda_upload(job->data, 2 * length * sizeof(float));
    Csr C = cuda_csr_upload(trial->graph);
    CusparseCall call = {.C = cuda_csr_describe(&C)};
    CHECK(cusparseCreateDnMat(&call.X, C.size, WIDTH, WIDTH, factors, CUDA_R_32F, CUSPARSE_ORDER_ROW));
    CHECK(
        cusparseCreateDnMat(&call.Y, C.size, WIDTH, WIDTH, factors + length, CUDA_R_32F, CUSPARSE_ORDER_ROW));
    SDDMM(cusparseSDDMM_bufferSize, &call, &bytes);
    call.workspace = cuda_allocate(bytes);
    SDDMM(cusparseSDDMM_preprocess, &call, call.workspace);
    Timing timing = measure(trial->budget, NULL, cusparse_multiply, &call);
    timing_note(&timing, "SDDMM");
    Csr result = cuda_csr_download(&C);
    expect_sparse_result(&result, job);
    csr_free(&result);
    cusparseDestroySpMat(call.C);
    cusparseDestroyDnMat(call.X);
    cusparseDestroyDnMat(call.Y);
    cudaFree(call.workspace);
    cudaFree(factors);
    cuda_csr_free(&C);
    return timing;
}
#endif

void bench_sddmm(const Arena *arena) {
    size_t length = 2 * factor_length(&arena->graph);
    float *factors = allocate(length, sizeof *factors);
#pragma omp parallel for
    for (size_t k = 0; k < length; k++)
        factors[k] = random_fraction(arena->options->seed, k);
    // The count of the result's bytes includes its pattern, which is read as the mask and not written.
    compare_sparse(arena, (SparseJob){.prepare = prepare,
                                      .run = multiply,
                                      .solve_row = solve_row,
                                      .data = factors,
                                      .has_floor = true,
                                      .read_bytes = length * sizeof *factors,
                                      .cusparse = IF_CUDA(time_cusparse)});
    free(factors);
}
