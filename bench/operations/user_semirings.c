// y = A x on semirings that a program defines: one multiplies by an index-binary operator, and one adds by a
// terminal monoid. The operators have source, so that a device or a JIT can compile them.
#include "catalog.h"

// It is the threshold of the index-binary operator, and the terminal value of the monoid.
static const float LIMIT = 0.5F;

// This defines a function, and its source as the string NAME_source.
#define WITH_SOURCE(name, ...) \
    static void name __VA_ARGS__ static const char name##_source[] = "void " #name #__VA_ARGS__;

// clang-format off
WITH_SOURCE(lower_or_small, (float *z, const float *a, GrB_Index i, GrB_Index j, const float *x, GrB_Index k,
                             GrB_Index column, const float *theta) {
    (void)a, (void)j, (void)column;
    *z = k < i || *x < *theta ? 1.0F : 0.0F;
})
WITH_SOURCE(capped_maximum, (float *z, const float *x, const float *y) {
    float greater = *x > *y ? *x : *y;
    *z = greater < 0.5F ? greater : 0.5F;
})
// clang-format on

typedef struct {
    bool is_indexed;
    float *x;
} Problem;

typedef struct {
    const Library *grb;
    GrB_BinaryOp op;
    GxB_IndexBinaryOp indexed;
    GrB_Monoid monoid;
    GrB_Semiring semiring;
    GrB_Matrix A;
    GrB_Vector x, y;
} Call;

static void define_indexed(Call *call) {
    const Library *grb = call->grb;
    GrB_Scalar theta = NULL;
    CHECK(grb->Scalar_new(&theta, grb->FP32));
    CHECK(grb->Scalar_setElement_FP32(theta, LIMIT));
    CHECK(grb->IndexBinaryOp_new(&call->indexed, (GxB_index_binary_function)lower_or_small, grb->FP32,
                                 grb->FP32, grb->FP32, grb->FP32, "lower_or_small", lower_or_small_source));
    CHECK(grb->BinaryOp_new_IndexOp(&call->op, call->indexed, theta));
    CHECK(grb->Semiring_new(&call->semiring, grb->PLUS_MONOID_FP32, call->op));
    grb->Scalar_free(&theta);
}

static void define_terminal(Call *call) {
    const Library *grb = call->grb;
    CHECK(grb->BinaryOp_new(&call->op, (GxB_binary_function)capped_maximum, grb->FP32, grb->FP32, grb->FP32,
                            "capped_maximum", capped_maximum_source));
    CHECK(grb->Monoid_terminal_new_FP32(&call->monoid, call->op, 0, LIMIT));
    CHECK(grb->Semiring_new(&call->semiring, call->monoid, grb->SECOND_FP32));
}

static void multiply(void *state) {
    const Call *call = state;
    CHECK(call->grb->mxv(call->y, NULL, NULL, call->semiring, call->A, call->x, NULL));
    CHECK(call->grb->Vector_wait(call->y, GrB_MATERIALIZE));
}

// Both sums are exact in any order, in a row of up to 2^24 entries.
static bool row_is_right(const Problem *problem, const Csr *A, uint32_t i, double actual) {
    double sum = 0;
    for (uint32_t k = A->offsets[i]; k < A->offsets[i + 1]; k++) {
        float x = problem->x[A->columns[k]];
        sum = problem->is_indexed ? sum + (A->columns[k] < i || x < LIMIT) : fmax(sum, x);
    }
    return csr_row_length(A, i) == 0 ? isnan(actual) : actual == sum;
}

static void expect_product(const Call *call, const Problem *problem, const Csr *A) {
    double *y = array_from_vector(call->grb, call->y, A->size);
    uint32_t wrong = 0;
#pragma omp parallel for schedule(dynamic, ROW_CHUNK) reduction(+ : wrong)
    for (uint32_t i = 0; i < A->size; i++)
        wrong += !row_is_right(problem, A, i, y[i]);
    expect(wrong == 0, "%u rows are wrong", wrong);
    free(y);
}

static Timing time_graphblas(const Trial *trial, const void *data) {
    const Problem *problem = data;
    const Library *grb = trial->grb;
    Call call = {.grb = grb, .A = trial->A, .x = vector_from_array(grb, problem->x, trial->graph->size)};
    (problem->is_indexed ? define_indexed : define_terminal)(&call);
    CHECK(grb->Vector_new(&call.y, grb->FP32, trial->graph->size));
    Timing timing = measure(trial->budget, NULL, multiply, &call);
    expect_product(&call, problem, trial->graph);
    grb->Vector_free(&call.x);
    grb->Vector_free(&call.y);
    grb->Semiring_free(&call.semiring);
    grb->Monoid_free(&call.monoid);
    grb->BinaryOp_free(&call.op);
    if (call.indexed)
        grb->IndexBinaryOp_free(&call.indexed);
    return timing;
}

// Half of the values in x are the limit, and the others lie below it.
static void compare_products(const Arena *arena, bool is_indexed) {
    Problem problem = {is_indexed, allocate(arena->graph.size, sizeof(float))};
    for (uint32_t i = 0; i < arena->graph.size; i++)
        problem.x[i] = fminf(random_fraction(arena->options->seed, i), LIMIT);
    bool has_peer = !is_indexed || (arena->suitesparse && arena->suitesparse->IndexBinaryOp_new);
    compare(arena, &problem,
            (Contestants){.grapnel = time_graphblas, .suitesparse = has_peer ? time_graphblas : NULL});
    free(problem.x);
}

void bench_mxv_indexed(const Arena *arena) {
    compare_products(arena, true);
}

void bench_mxv_terminal(const Arena *arena) {
    compare_products(arena, false);
}
