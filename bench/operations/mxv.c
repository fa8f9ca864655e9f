// y = A x with a full random x, on plus-times and on min-plus.
#include "catalog.h"

// Of the sum of a row's magnitudes: fp32 sums differ with their order.
static const double SUM_TOLERANCE = 1e-4;

typedef struct {
    bool min_plus;
    float *x;
    double *y; // NaN for an empty row
    double *allowed_error;
} Problem;

static void solve_row(const Problem *problem, const Csr *A, uint32_t i) {
    double y = NAN, magnitude = 0;
    for (uint32_t k = A->offsets[i]; k < A->offsets[i + 1]; k++) {
        float a = A->values[k], x = problem->x[A->columns[k]];
        if (problem->min_plus) {
            y = y <= a + x ? y : a + x;
        } else {
            y = (k > A->offsets[i] ? y : 0) + (double)a * x;
            magnitude += fabs((double)a * x);
        }
    }
    problem->y[i] = y;
    problem->allowed_error[i] = SUM_TOLERANCE * magnitude;
}

static void expect_product(const Problem *problem, const double *y, uint32_t size) {
    uint32_t wrong = 0, first = size;
#pragma omp parallel for reduction(+ : wrong) reduction(min : first)
    for (uint32_t i = 0; i < size; i++) {
        bool right =
            isnan(problem->y[i]) ? isnan(y[i]) : fabs(y[i] - problem->y[i]) <= problem->allowed_error[i];
        if (!right) {
            wrong++;
            first = i < first ? i : first;
        }
    }
    if (wrong > 0)
        expect(false, "%u rows are wrong: y(%u) is %.9g, not %.9g", wrong, first, y[first],
               problem->y[first]);
}

typedef struct {
    const Library *grb;
    GrB_Semiring semiring;
    GrB_Matrix A;
    GrB_Vector x, y;
} Call;

static void multiply(void *state) {
    const Call *call = state;
    CHECK(call->grb->mxv(call->y, NULL, NULL, call->semiring, call->A, call->x, NULL));
    CHECK(call->grb->Vector_wait(call->y, GrB_MATERIALIZE));
}

static Timing time_graphblas(const Trial *trial, const void *data) {
    const Problem *problem = data;
    const Library *grb = trial->grb;
    uint32_t size = trial->graph->size;
    Call call = {.grb = grb,
                 .semiring = problem->min_plus ? grb->MIN_PLUS_SEMIRING_FP32 : grb->PLUS_TIMES_SEMIRING_FP32,
                 .A = trial->A,
                 .x = vector_from_array(grb, problem->x, size)};
    CHECK(grb->Vector_new(&call.y, grb->FP32, size));
    Timing timing = measure(trial->budget, NULL, multiply, &call);
    double *y = array_from_vector(grb, call.y, size);
    expect_product(problem, y, size);
    free(y);
    grb->Vector_free(&call.x);
    grb->Vector_free(&call.y);
    return timing;
}

#ifdef BENCH_HAS_CUDA
static const float one = 1, zero = 0;

typedef struct {
    cusparseSpMVAlg_t algorithm;
    cusparseSpMatDescr_t A;
    cusparseDnVecDescr_t x, y;
    void *workspace;
} CusparseCall;

static void cusparse_multiply(void *state) {
    const CusparseCall *call = state;
    CHECK(cusparseSpMV(cusparse, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, call->A, call->x, &zero, call->y,
                       CUDA_R_32F, call->algorithm, call->workspace));
    CHECK(cudaDeviceSynchronize());
}

// A descriptor remembers its preprocessing, so each algorithm gets its own.
static Timing time_algorithm(Budget budget, cusparseSpMVAlg_t algorithm, const Csr *A, float *x, float *y) {
    CusparseCall call = {.algorithm = algorithm, .A = cuda_csr_describe(A)};
    size_t bytes = 0;
    CHECK(cusparseCreateDnVec(&call.x, A->size, x, CUDA_R_32F));
    CHECK(cusparseCreateDnVec(&call.y, A->size, y, CUDA_R_32F));
    CHECK(cusparseSpMV_bufferSize(cusparse, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, call.A, call.x, &zero,
                                  call.y, CUDA_R_32F, algorithm, &bytes));
    call.workspace = cuda_allocate(bytes);
    cusparseStatus_t preprocessed =
        cusparseSpMV_preprocess(cusparse, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, call.A, call.x, &zero,
                                call.y, CUDA_R_32F, algorithm, call.workspace);
    if (preprocessed != CUSPARSE_STATUS_NOT_SUPPORTED)
        CHECK(preprocessed);
    Timing timing = measure(budget, NULL, cusparse_multiply, &call);
    cusparseDestroySpMat(call.A);
    cusparseDestroyDnVec(call.x);
    cusparseDestroyDnVec(call.y);
    cudaFree(call.workspace);
    return timing;
}

// cuSPARSE gives 0 where GraphBLAS has no entry.
static void expect_device_product(const Problem *problem, const float *device_y, uint32_t size) {
    float *narrow = allocate(size, sizeof(float));
    double *y = allocate(size, sizeof(double));
    CHECK(cudaMemcpy(narrow, device_y, size * sizeof(float), cudaMemcpyDeviceToHost));
#pragma omp parallel for
    for (uint32_t i = 0; i < size; i++)
        y[i] = isnan(problem->y[i]) && narrow[i] == 0 ? NAN : narrow[i];
    expect_product(problem, y, size);
    free(narrow);
    free(y);
}

static Timing time_cusparse(const Trial *trial, const void *data) {
    static const struct {
        cusparseSpMVAlg_t code;
        const char *name;
    } algorithms[] = {{CUSPARSE_SPMV_CSR_ALG1, "CSR_ALG1"},
                      {CUSPARSE_SPMV_CSR_ALG2, "CSR_ALG2"},
                      {CUSPARSE_SPMV_ALG_DEFAULT, "ALG_DEFAULT"}};
    const Problem *problem = data;
    Csr A = cuda_csr_upload(trial->graph);
    float *x = cuda_upload(problem->x, A.size * sizeof(float));
    Timing best = {.median_ms = INFINITY};
    for (size_t i = 0; i < sizeof algorithms / sizeof algorithms[0]; i++) {
        float *y = cuda_allocate(A.size * sizeof(float));
        Timing timing = time_algorithm(trial->budget, algorithms[i].code, &A, x, y);
        snprintf(timing.method, sizeof timing.method, "%s", algorithms[i].name);
        best = timing.median_ms < best.median_ms ? timing : best;
        expect_device_product(problem, y, A.size);
        cudaFree(y);
    }
    cudaFree(x);
    cuda_csr_free(&A);
    return best;
}
#endif

static void compare_products(const Arena *arena, bool min_plus, Contestant cusparse_peer) {
    const Csr *A = &arena->graph;
    Problem problem = {.min_plus = min_plus,
                       .x = allocate(A->size, sizeof(float)),
                       .y = allocate(A->size, sizeof(double)),
                       .allowed_error = allocate(A->size, sizeof(double))};
#pragma omp parallel for
    for (uint32_t i = 0; i < A->size; i++)
        problem.x[i] = random_fraction(arena->options->seed, i);
#pragma omp parallel for schedule(dynamic, ROW_CHUNK)
    for (uint32_t i = 0; i < A->size; i++)
        solve_row(&problem, A, i);
    compare(
        arena, &problem,
        (Contestants){.grapnel = time_graphblas, .suitesparse = time_graphblas, .cusparse = cusparse_peer});
    free(problem.x);
    free(problem.y);
    free(problem.allowed_error);
}

void bench_mxv(const Arena *arena) {
    compare_products(arena, false, IF_CUDA(time_cusparse));
}

void bench_mxv_min_plus(const Arena *arena) {
    compare_products(arena, true, NULL);
}
