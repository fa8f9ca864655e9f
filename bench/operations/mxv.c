// y = A x with a full random x.
#include "catalog.h"

// Of the sum of a row's magnitudes.
static const double FP64_TOLERANCE = 1e-11;
static const float ISO_VALUE = 3;

// A matrix gets its swept layout after a number of products, which a warm-up by time may not reach.
enum { CALLS_OF_MUCH_USED_MATRIX = 24 };

typedef enum { PLUS_TIMES, MIN_PLUS, ISO, FP64 } Flavour;

typedef struct {
    Flavour flavour;
    float *x;
    double *y; // NaN for an empty row
    double *allowed_error;
} Problem;

static void solve_row(const Problem *problem, const Csr *A, uint32_t i) {
    double y = NAN, magnitude = 0;
    for (uint32_t k = A->offsets[i]; k < A->offsets[i + 1]; k++) {
        float a = problem->flavour == ISO ? ISO_VALUE : A->values[k], x = problem->x[A->columns[k]];
        if (problem->flavour == MIN_PLUS) {
            y = y <= a + x ? y : a + x;
        } else {
            y = (k > A->offsets[i] ? y : 0) + (double)a * x;
            magnitude += fabs((double)a * x);
        }
    }
    problem->y[i] = y;
    problem->allowed_error[i] =
        (problem->flavour == FP64 ? FP64_TOLERANCE : fp32_sum_tolerance(csr_row_length(A, i))) * magnitude;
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

// These replace operands by new ones, made from them.
static void make_iso(Call *call, uint32_t size) {
    const Library *grb = call->grb;
    GrB_Matrix graph = call->A;
    CHECK(grb->Matrix_new(&call->A, grb->FP32, size, size));
    CHECK(grb->Matrix_apply_BinaryOp2nd_FP32(call->A, NULL, NULL, grb->SECOND_FP32, graph, ISO_VALUE, NULL));
}

static void widen(Call *call, uint32_t size) {
    const Library *grb = call->grb;
    GrB_Matrix graph = call->A;
    GrB_Vector narrow = call->x;
    CHECK(grb->Matrix_new(&call->A, grb->FP64, size, size));
    CHECK(grb->Matrix_apply(call->A, NULL, NULL, grb->IDENTITY_FP64, graph, NULL));
    CHECK(grb->Vector_new(&call->x, grb->FP64, size));
    CHECK(grb->Vector_apply(call->x, NULL, NULL, grb->IDENTITY_FP64, narrow, NULL));
    CHECK(grb->Vector_wait(call->x, GrB_MATERIALIZE));
    grb->Vector_free(&narrow);
    call->semiring = grb->PLUS_TIMES_SEMIRING_FP64;
}

static Call prepare(const Trial *trial, const Problem *problem) {
    const Library *grb = trial->grb;
    uint32_t size = trial->graph->size;
    Call call = {grb, grb->PLUS_TIMES_SEMIRING_FP32, trial->A, vector_from_array(grb, problem->x, size),
                 NULL};
    switch (problem->flavour) {
    case PLUS_TIMES: break;
    case MIN_PLUS: call.semiring = grb->MIN_PLUS_SEMIRING_FP32; break;
    case ISO: make_iso(&call, size); break;
    case FP64: widen(&call, size); break;
    }
    if (library_is_grapnel(grb) && trial->is_symmetric)
        CHECK(gn_matrix_declare_symmetric(call.A));
    CHECK(grb->Matrix_wait(call.A, GrB_MATERIALIZE));
    CHECK(grb->Vector_new(&call.y, problem->flavour == FP64 ? grb->FP64 : grb->FP32, size));
    return call;
}

static Timing time_graphblas(const Trial *trial, const void *data) {
    const Problem *problem = data;
    const Library *grb = trial->grb;
    Call call = prepare(trial, problem);
    Budget budget = trial->budget;
    budget.warm_up_calls = library_is_grapnel(grb) ? CALLS_OF_MUCH_USED_MATRIX : 0;
    Timing timing = measure(budget, NULL, multiply, &call);
    size_t value_size = problem->flavour == FP64 ? sizeof(double) : sizeof(float);
    timing.least_bytes = csr_bytes(trial->graph, problem->flavour == ISO ? 0 : value_size) +
                         2 * value_size * trial->graph->size;
    double *y = array_from_vector(grb, call.y, trial->graph->size);
    expect_product(problem, y, trial->graph->size);
    free(y);
    if (call.A != trial->A)
        grb->Matrix_free(&call.A);
    grb->Vector_free(&call.x);
    grb->Vector_free(&call.y);
    return timing;
}

#ifdef BENCH_HAS_CUDA
// How cuSPARSE is told of one floating-point type.
typedef struct {
    cudaDataType code;
    size_t size;
    const void *one, *zero;
} Precision;

static const Precision SINGLE = {CUDA_R_32F, sizeof(float), &(const float){1}, &(const float){0}};
static const Precision DOUBLE = {CUDA_R_64F, sizeof(double), &(const double){1}, &(const double){0}};

// All on the device. The values stand in for the matrix's own.
typedef struct {
    const Precision *precision;
    Csr pattern;
    void *values, *x, *y;
} CusparseOperands;

typedef struct {
    const Precision *precision;
    cusparseSpMVAlg_t algorithm;
    cusparseSpMatDescr_t A;
    cusparseDnVecDescr_t x, y;
    void *workspace;
} CusparseCall;

// The functions differ only in their last argument.
#define SPMV(function, call, last)                                                                     \
    function(cusparse, CUSPARSE_OPERATION_NON_TRANSPOSE, (call)->precision->one, (call)->A, (call)->x, \
             (call)->precision->zero, (call)->y, (call)->precision->code, (call)->algorithm, last)

static void cusparse_multiply(void *state) {
    const CusparseCall *call = state;
    CHECK(SPMV(cusparseSpMV, call, call->workspace));
    CHECK(cudaDeviceSynchronize());
}

// A descriptor remembers its preprocessing, so each algorithm gets its own.
static Timing time_algorithm(Budget budget, cusparseSpMVAlg_t algorithm, const CusparseOperands *operands) {
    const Csr *A = &operands->pattern;
    cudaDataType type = operands->precision->code;
    CusparseCall call = {operands->precision, algorithm,
                         .A = cuda_csr_describe_as(A, operands->values, type)};
    size_t bytes = 0;
    CHECK(cusparseCreateDnVec(&call.x, A->size, operands->x, type));
    CHECK(cusparseCreateDnVec(&call.y, A->size, operands->y, type));
    CHECK(SPMV(cusparseSpMV_bufferSize, &call, &bytes));
    call.workspace = cuda_allocate(bytes);
    cusparseStatus_t preprocessed = SPMV(cusparseSpMV_preprocess, &call, call.workspace);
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
static void expect_device_product(const Problem *problem, const CusparseOperands *operands) {
    uint32_t size = operands->pattern.size;
    void *raw = allocate(size, operands->precision->size);
    double *y = allocate(size, sizeof(double));
    CHECK(cudaMemcpy(raw, operands->y, size * operands->precision->size, cudaMemcpyDeviceToHost));
#pragma omp parallel for
    for (uint32_t i = 0; i < size; i++) {
        double value = problem->flavour == FP64 ? ((double *)raw)[i] : ((float *)raw)[i];
        y[i] = isnan(problem->y[i]) && value == 0 ? NAN : value;
    }
    expect_product(problem, y, size);
    free(raw);
    free(y);
}

static void *upload_widened(const float *narrow, size_t count) {
    double *wide = allocate(count, sizeof(double));
#pragma omp parallel for
    for (size_t k = 0; k < count; k++)
        wide[k] = narrow[k];
    void *device = cuda_upload(wide, count * sizeof(double));
    free(wide);
    return device;
}

static void *upload_values(const Problem *problem, const Csr *A) {
    if (problem->flavour == FP64)
        return upload_widened(A->values, A->entries);
    if (problem->flavour != ISO)
        return cuda_upload(A->values, A->entries * sizeof(float));
    float *values = allocate(A->entries, sizeof(float));
    array_fill(values, A->entries, ISO_VALUE);
    void *device = cuda_upload(values, A->entries * sizeof(float));
    free(values);
    return device;
}

static CusparseOperands upload_operands(const Problem *problem, const Csr *A) {
    bool is_wide = problem->flavour == FP64;
    return (CusparseOperands){
        .precision = is_wide ? &DOUBLE : &SINGLE,
        .pattern = {.size = A->size,
                    .entries = A->entries,
                    .offsets = cuda_upload(A->offsets, (A->size + 1) * sizeof(uint32_t)),
                    .columns = cuda_upload(A->columns, A->entries * sizeof(uint32_t))},
        .values = upload_values(problem, A),
        .x =
            is_wide ? upload_widened(problem->x, A->size) : cuda_upload(problem->x, A->size * sizeof(float))};
}

static Timing time_cusparse(const Trial *trial, const void *data) {
    static const struct {
        cusparseSpMVAlg_t code;
        const char *name;
    } algorithms[] = {{CUSPARSE_SPMV_CSR_ALG1, "CSR_ALG1"},
                      {CUSPARSE_SPMV_CSR_ALG2, "CSR_ALG2"},
                      {CUSPARSE_SPMV_ALG_DEFAULT, "ALG_DEFAULT"}};
    const Problem *problem = data;
    CusparseOperands operands = upload_operands(problem, trial->graph);
    Timing best = {.median_ms = INFINITY};
    for (size_t i = 0; i < sizeof algorithms / sizeof algorithms[0]; i++) {
        operands.y = cuda_allocate(trial->graph->size * operands.precision->size);
        Timing timing = time_algorithm(trial->budget, algorithms[i].code, &operands);
        timing_note(&timing, "%s", algorithms[i].name);
        best = timing.median_ms < best.median_ms ? timing : best;
        expect_device_product(problem, &operands);
        cudaFree(operands.y);
    }
    cudaFree(operands.x);
    cudaFree(operands.values);
    cuda_csr_free(&operands.pattern);
    return best;
}
#endif

static void compare_products(const Arena *arena, Flavour flavour, Contestant cusparse_peer) {
    const Csr *A = &arena->graph;
    Problem problem = {.flavour = flavour,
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
    compare_products(arena, PLUS_TIMES, IF_CUDA(time_cusparse));
}

void bench_mxv_min_plus(const Arena *arena) {
    compare_products(arena, MIN_PLUS, NULL);
}

void bench_mxv_iso(const Arena *arena) {
    compare_products(arena, ISO, IF_CUDA(time_cusparse));
}

void bench_mxv_fp64(const Arena *arena) {
    compare_products(arena, FP64, IF_CUDA(time_cusparse));
}
