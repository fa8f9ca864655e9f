// C = A B for full matrices in row order: square ones, and the tall, thin ones of a neural network's layer.
#include "catalog.h"
#include "openblas_peer.h"
#include "product.h"

// A job is a product with its arrays, in the product's type.
typedef struct {
    Product product;
    const char *a, *b;
    void *c;
    size_t a_bytes, b_bytes, c_bytes;
} Job;

static Job job_for(const Trial *trial, Product product) {
    size_t a_cells = product.rows * product.depth, b_cells = product.depth * product.columns;
    size_t size = cell_size(product.type);
    product.A = trial->input;
    product.B = trial->input + a_cells * cell_parts(product.type);
    cells_from_floats(trial->arrays->scratch, product.type, trial->input, a_cells + b_cells);
    const char *a = (const char *)trial->arrays->scratch;
    return (Job){product,
                 a,
                 a + a_cells * size,
                 trial->arrays->output,
                 a_cells * size,
                 b_cells * size,
                 product.rows * product.columns * size};
}

static Timing checked(Timing timing, const Job *job) {
    const Product *p = &job->product;
    size_t parts = cell_parts(p->type);
    expect_dense_product(job->c, *p);
    timing_note(&timing, "at %.3g TFLOP/s",
                2e-9 * (double)(p->rows * parts * p->depth * parts * p->columns) / timing.median_ms);
    return timing;
}

typedef struct {
    GrB_Semiring semiring;
    GrB_Matrix A, B, C;
    GrB_Descriptor descriptor;
} Call;

static void multiply(void *state) {
    const Call *call = state;
    CHECK(GrB_mxm(call->C, NULL, NULL, call->semiring, call->A, call->B, call->descriptor));
    CHECK(GrB_Matrix_wait(call->C, GrB_MATERIALIZE));
}

static Timing time_grapnel(const Trial *trial, const void *data) {
    const struct {
        GrB_Type type;
        GrB_Semiring plus_times;
    } algebras[] = {[CELL_FP32] = {GrB_FP32, GrB_PLUS_TIMES_SEMIRING_FP32},
                    [CELL_FP64] = {GrB_FP64, GrB_PLUS_TIMES_SEMIRING_FP64},
                    [CELL_FP16] = {gn_FP16, gn_PLUS_TIMES_SEMIRING_FP16},
                    [CELL_FC32] = {GxB_FC32, GxB_PLUS_TIMES_FC32},
                    [CELL_FC64] = {GxB_FC64, GxB_PLUS_TIMES_FC64}};
    const Product *p = data;
    Job job = job_for(trial, *p);
    GrB_Type type = algebras[p->type].type;
    Shape of_a = {p->transposes_a ? p->depth : p->rows, p->transposes_a ? p->rows : p->depth,
                  GN_FORMAT_DENSE_BY_ROW};
    Shape of_b = {p->depth, p->columns, GN_FORMAT_DENSE_BY_ROW},
          of_c = {p->rows, p->columns, GN_FORMAT_DENSE_BY_ROW};
    Call call = {.semiring = p->min_plus ? GrB_MIN_PLUS_SEMIRING_FP32 : algebras[p->type].plus_times,
                 .A = dense_matrix(type, of_a, job.a),
                 .B = dense_matrix(type, of_b, job.b),
                 .C = dense_matrix(type, of_c, NULL),
                 .descriptor = p->transposes_a ? GrB_DESC_T0 : NULL};
    Timing timing = measure(trial->budget, NULL, multiply, &call);
    timing.least_bytes = job.a_bytes + job.b_bytes + job.c_bytes;
    dense_read(job.c, of_c, call.C);
    GrB_Matrix_free(&call.A);
    GrB_Matrix_free(&call.B);
    GrB_Matrix_free(&call.C);
    return checked(timing, &job);
}

static Timing time_plus_times(const Trial *trial, const void *data) {
    Product product = *(const Product *)data;
    product.min_plus = false;
    return time_grapnel(trial, &product);
}

static void multiply_by_openblas(void *state) {
    const Job *job = state;
    openblas_multiply(job->c, job->a, job->b, &job->product);
}

// OpenBLAS has no halves, so it multiplies floats.
static Timing time_openblas(const Trial *trial, const void *data) {
    Product product = *(const Product *)data;
    product.type = product.type == CELL_FP16 ? CELL_FP32 : product.type;
    Job job = job_for(trial, product);
    return checked(measure(trial->budget, NULL, multiply_by_openblas, &job), &job);
}

#ifdef BENCH_HAS_CUDA
// cuBLAS reads in column order, so it is asked for C' = B' A'. Its default math mode does not use TF32.
static void cublas_multiply(const CudaJob *job) {
    const Product *p = job->problem;
    int m = (int)p->rows, n = (int)p->columns, k = (int)p->depth, a_stride = p->transposes_a ? m : k;
    cublasOperation_t of_a = p->transposes_a ? CUBLAS_OP_T : CUBLAS_OP_N;
    if (p->type == CELL_FP64)
        CHECK(cublasDgemm(cublas, CUBLAS_OP_N, of_a, n, m, k, &(double){1}, job->b, n, job->a, a_stride,
                          &(double){0}, job->c, n));
    else
        CHECK(cublasSgemm(cublas, CUBLAS_OP_N, of_a, n, m, k, &(float){1}, job->b, n, job->a, a_stride,
                          &(float){0}, job->c, n));
}

static Timing time_cublas(const Trial *trial, const void *data) {
    Job job = job_for(trial, *(const Product *)data);
    const char *method = job.product.type == CELL_FP64 ? "Dgemm" : "Sgemm";
    return checked(cuda_time_job(trial->budget, (CudaJob){method, cublas_multiply, &job.product, job.a, job.b,
                                                          job.c, job.a_bytes, job.b_bytes, job.c_bytes}),
                   &job);
}
#endif

static void compare_products(const Arena *arena, Product product) {
    Contestants contestants = {.grapnel = time_grapnel, .openblas = time_openblas};
    if (product.min_plus)
        contestants = (Contestants){
            .grapnel = time_grapnel, .baseline = time_plus_times, .baseline_name = "plus_times"};
    else if (product.type == CELL_FP32 || product.type == CELL_FP64)
        contestants.cublas = IF_CUDA(time_cublas);
    compare(arena, &product, contestants);
}

static void compare_squares(const Arena *arena, CellType type, bool min_plus) {
    size_t n = arena->options->dense_size / 4;
    compare_products(arena,
                     (Product){.rows = n, .depth = n, .columns = n, .min_plus = min_plus, .type = type});
}

// The arrays hold the weights too only from a side of 128 on.
static void compare_layers(const Arena *arena, size_t inputs, size_t outputs, bool is_gradient) {
    size_t side = arena->options->dense_size, vertices = side * side / 256;
    if (skip_unless(arena, side >= 128, "it needs a side of 128"))
        compare_products(arena, (Product){.rows = is_gradient ? inputs : vertices,
                                          .depth = is_gradient ? vertices : inputs,
                                          .columns = outputs,
                                          .transposes_a = is_gradient});
}

void bench_gemm(const Arena *arena) {
    compare_squares(arena, CELL_FP32, false);
}

void bench_gemm_fp64(const Arena *arena) {
    compare_squares(arena, CELL_FP64, false);
}

void bench_gemm_fp16(const Arena *arena) {
    compare_squares(arena, CELL_FP16, false);
}

void bench_gemm_fc32(const Arena *arena) {
    compare_squares(arena, CELL_FC32, false);
}

void bench_gemm_fc64(const Arena *arena) {
    compare_squares(arena, CELL_FC64, false);
}

void bench_gemm_min_plus(const Arena *arena) {
    compare_squares(arena, CELL_FP32, true);
}

void bench_gemm_tall(const Arena *arena) {
    compare_layers(arena, 128, 64, false);
}

void bench_gemm_tall_16(const Arena *arena) {
    compare_layers(arena, 64, 16, false);
}

void bench_gemm_gradient(const Arena *arena) {
    compare_layers(arena, 128, 64, true);
}
