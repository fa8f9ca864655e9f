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

static void compare_merges(const Arena *arena, Routine operation, EntryRule answer) {
    uint64_t seed = arena->options->seed;
    Problem problem = {.operation = operation,
                       .A = csr_derive(&arena->graph, left_operand, seed),
                       .B = csr_derive(&arena->graph, right_operand, seed),
                       .C = csr_derive(&arena->graph, answer, seed)};
    compare(arena, &problem, (Contestants){.grapnel = time_graphblas, .suitesparse = time_graphblas});
    csr_free(&problem.A);
    csr_free(&problem.B);
    csr_free(&problem.C);
}

void bench_ewise_add(const Arena *arena) {
    compare_merges(arena, add, sum);
}

void bench_ewise_mult(const Arena *arena) {
    compare_merges(arena, multiply, product);
}
