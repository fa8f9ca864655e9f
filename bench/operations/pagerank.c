// PageRank for a fixed number of iterations. The times are per iteration, with the set-up shared out.
// From r = 1/n: r(v) = (1 - d)/n + d * (dangling/n + the sum of r(u)/degree(u) over the edges from u to v).
// The standard program, like GAP's, leaves out the dangling term.
#include "catalog.h"
#include "grapnel.h"
#include "standard_programs.h"

enum { ITERATIONS = 20 };
static const double DAMPING = 0.85;
// A change is an fp32 sum of n differences between close numbers.
static const double CHANGE_TOLERANCE = 0.05;

typedef struct {
    GrB_Type type;
    double tolerance; // of each score
    bool is_standard;
    double *score;
    double changes[ITERATIONS]; // in the 1-norm
} Problem;

static void solve(Problem *problem, const Csr *A, const Csr *incoming) {
    double *score = allocate(A->size, sizeof(double)), *share = allocate(A->size, sizeof(double));
#pragma omp parallel for
    for (uint32_t v = 0; v < A->size; v++)
        score[v] = 1.0 / A->size;
    for (int iteration = 0; iteration < ITERATIONS; iteration++) {
        double dangling = 0, change = 0;
#pragma omp parallel for reduction(+ : dangling)
        for (uint32_t v = 0; v < A->size; v++)
            if (csr_row_length(A, v) > 0)
                share[v] = score[v] / csr_row_length(A, v);
            else if (!problem->is_standard)
                dangling += score[v];
#pragma omp parallel for schedule(dynamic, ROW_CHUNK) reduction(+ : change)
        for (uint32_t v = 0; v < A->size; v++) {
            double received = dangling / A->size, before = score[v];
            for (uint32_t k = incoming->offsets[v]; k < incoming->offsets[v + 1]; k++)
                received += share[incoming->columns[k]];
            score[v] = (1 - DAMPING) / A->size + DAMPING * received;
            change += fabs(score[v] - before);
        }
        problem->changes[iteration] = change;
    }
    free(share);
    problem->score = score;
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

// It reads the pattern, the degrees and the scores, and writes the new scores.
static Timing of_one_iteration(Timing timing, const Trial *trial, const Problem *problem) {
    size_t score_size = problem->type == GrB_FP64 ? sizeof(double) : sizeof(float);
    timing.least_bytes =
        csr_bytes(trial->graph, 0) + trial->graph->size * (sizeof(uint32_t) + 2 * score_size);
    return timing_per_iteration(timing, ITERATIONS);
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
    return of_one_iteration(timing, trial, problem);
}

typedef struct {
    StandardGraph graph;
    GrB_Vector score;
    float changes[ITERATIONS];
} StandardCall;

static void reset_standard(void *state) {
    StandardCall *call = state;
    call->graph.grb->Vector_free(&call->score);
}

static void rank_standard(void *state) {
    StandardCall *call = state;
    call->score = standard_pagerank(call->changes, &call->graph, (float)DAMPING, ITERATIONS);
    CHECK(call->graph.grb->Vector_wait(call->score, GrB_MATERIALIZE));
}

static Timing time_standard(const Trial *trial, const void *data) {
    const Problem *problem = data;
    StandardCall call = {.graph = standard_graph_new(trial->grb, trial->A, trial->is_symmetric)};
    Timing timing = measure(trial->budget, reset_standard, rank_standard, &call);
    expect_scores(trial, problem, call.score);
    for (int k = 0; k < ITERATIONS; k++)
        expect(fabs(call.changes[k] - problem->changes[k]) <=
                   CHANGE_TOLERANCE * problem->changes[k] + problem->tolerance,
               "iteration %d changed the scores by %g, not %g", k, call.changes[k], problem->changes[k]);
    reset_standard(&call);
    standard_graph_free(&call.graph);
    return of_one_iteration(timing, trial, problem);
}

static void compare_ranks(const Arena *arena, Problem problem, Contestants contestants) {
    solve(&problem, &arena->graph, &arena->incoming);
    compare(arena, &problem, contestants);
    free(problem.score);
}

void bench_pagerank(const Arena *arena) {
    compare_ranks(arena, (Problem){.type = GrB_FP32, .tolerance = 1e-3},
                  (Contestants){.grapnel = time_grapnel});
}

void bench_pagerank_fp64(const Arena *arena) {
    compare_ranks(arena, (Problem){.type = GrB_FP64, .tolerance = 1e-9},
                  (Contestants){.grapnel = time_grapnel});
}

void bench_standard_pagerank(const Arena *arena) {
    compare_ranks(arena, (Problem){.tolerance = 1e-3, .is_standard = true},
                  (Contestants){.grapnel = time_standard, .suitesparse = time_standard});
}
