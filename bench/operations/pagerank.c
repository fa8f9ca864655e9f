// gn_pagerank for a fixed number of iterations. The times are per iteration, with the set-up shared out.
// From r = 1/n: r(v) = (1 - d)/n + d * (dangling/n + the sum of r(u)/degree(u) over v's neighbours u).
#include "catalog.h"
#include "grapnel.h"

enum { ITERATIONS = 20 };
static const double DAMPING = 0.85;

typedef struct {
    GrB_Type type;
    double tolerance; // of each score
    double *score;
} Problem;

static double *plain_pagerank(const Csr *A) {
    double *score = allocate(A->size, sizeof(double)), *share = allocate(A->size, sizeof(double));
#pragma omp parallel for
    for (uint32_t v = 0; v < A->size; v++)
        score[v] = 1.0 / A->size;
    for (int iteration = 0; iteration < ITERATIONS; iteration++) {
        double dangling = 0;
#pragma omp parallel for reduction(+ : dangling)
        for (uint32_t v = 0; v < A->size; v++) {
            uint32_t degree = A->offsets[v + 1] - A->offsets[v];
            if (degree > 0)
                share[v] = score[v] / degree;
            else
                dangling += score[v];
        }
#pragma omp parallel for schedule(dynamic, ROW_CHUNK)
        for (uint32_t v = 0; v < A->size; v++) {
            double received = dangling / A->size;
            for (uint32_t k = A->offsets[v]; k < A->offsets[v + 1]; k++)
                received += share[A->columns[k]];
            score[v] = (1 - DAMPING) / A->size + DAMPING * received;
        }
    }
    free(share);
    return score;
}

static void expect_scores(const Trial *trial, const Problem *problem, GrB_Vector result) {
    uint32_t size = trial->graph->size, wrong = 0;
    double *score = array_from_vector(trial->grb, result, size), worst = 0;
#pragma omp parallel for reduction(+ : wrong) reduction(max : worst)
    for (uint32_t v = 0; v < size; v++) {
        double error = fabs(score[v] / problem->score[v] - 1);
        wrong += isnan(error) || error > problem->tolerance;
        worst = error > worst ? error : worst;
    }
    expect(wrong == 0, "%u scores are missing or wrong, by up to %.3g of their value", wrong, worst);
    free(score);
}

typedef struct {
    GrB_Matrix A;
    gn_pagerank_options options;
    GrB_Vector score;
    uint64_t iterations;
} Call;

static void reset(void *state) {
    Call *call = state;
    GrB_Vector_free(&call->score);
}

static void rank(void *state) {
    Call *call = state;
    CHECK(gn_pagerank(&call->score, &call->iterations, call->A, &call->options));
    CHECK(GrB_Vector_wait(call->score, GrB_MATERIALIZE));
}

static Timing time_grapnel(const Trial *trial, const void *data) {
    const Problem *problem = data;
    Call call = {.A = trial->A, .options = GN_PAGERANK_DEFAULTS};
    call.options.damping = DAMPING;
    call.options.tolerance = 0;
    call.options.max_iterations = ITERATIONS;
    call.options.type = problem->type;
    Timing timing = measure(trial->budget, reset, rank, &call);
    expect(call.iterations == ITERATIONS, "%" PRIu64 " iterations, not %d", call.iterations, ITERATIONS);
    expect_scores(trial, problem, call.score);
    reset(&call);
    return timing_per_iteration(timing, ITERATIONS);
}

static void compare_ranks(const Arena *arena, GrB_Type type, double tolerance) {
    Problem problem = {type, tolerance, plain_pagerank(&arena->graph)};
    compare(arena, &problem, (Contestants){.grapnel = time_grapnel});
    free(problem.score);
}

void bench_pagerank(const Arena *arena) {
    compare_ranks(arena, GrB_FP32, 1e-3);
}

void bench_pagerank_fp64(const Arena *arena) {
    compare_ranks(arena, GrB_FP64, 1e-9);
}
