// gn_eigenvector, gn_katz and gn_hits. Momentum begins only after the iterations that a run takes, so plain
// products on the host give the same scores.
#include "catalog.h"
#include "graph_job.h"

enum { ITERATIONS = 4 };

typedef enum { EIGENVECTOR, KATZ, HITS } Measure;

static const gn_spectral_options options = {sizeof options, .max_iterations = ITERATIONS, .alpha = 1e-4,
                                            .beta = 1};

// Returns factor * A * x + shift * x + constant, and frees x.
static double *multiply(const Csr *A, double *x, double factor, double shift, double constant) {
    double *y = allocate(A->size, sizeof(double));
#pragma omp parallel for schedule(dynamic, ROW_CHUNK)
    for (uint32_t row = 0; row < A->size; row++) {
        double sum = 0;
        for (uint32_t k = A->offsets[row]; k < A->offsets[row + 1]; k++)
            sum += x[A->columns[k]];
        y[row] = factor * sum + shift * x[row] + constant;
    }
    free(x);
    return y;
}

// Returns the length that the vector had.
static double normalise(double *x, uint32_t size) {
    double squares = 0;
    for (uint32_t v = 0; v < size; v++)
        squares += x[v] * x[v];
    for (uint32_t v = 0; v < size; v++)
        x[v] /= sqrt(squares);
    return sqrt(squares);
}

static double *plain_scores(const Arena *arena, Measure measure) {
    const Csr *in = &arena->incoming;
    double *x = allocate(in->size, sizeof(double)), shift = 0;
    for (uint32_t v = 0; measure != KATZ && v < in->size; v++)
        x[v] = 1 / sqrt(in->size);
    for (int iteration = 0; iteration < ITERATIONS; iteration++) {
        if (measure == HITS)
            x = multiply(&arena->graph, x, 1, 0, 0);
        x = measure == KATZ ? multiply(in, x, options.alpha, 0, options.beta) : multiply(in, x, 1, shift, 0);
        double length = measure == KATZ ? 0 : normalise(x, in->size);
        shift = measure == EIGENVECTOR ? (length - shift) / (arena->is_symmetric ? 8 : 4) : 0;
    }
    return x;
}

static void run(GraphCall *call) {
    Measure measure = *(const Measure *)call->data;
    gn_convergence outcome;
    CHECK(measure == HITS
              ? gn_hits(&call->vector, NULL, &outcome, call->graph, &options)
              : (measure == KATZ ? gn_katz : gn_eigenvector)(&call->vector, &outcome, call->graph, &options));
    call->count = outcome.iterations;
}

static void bench_measure(const Arena *arena, Measure measure) {
    compare_on_graph(arena, (GraphJob){.run = run,
                                       .data = &measure,
                                       .is_per_iteration = true,
                                       .vector = plain_scores(arena, measure),
                                       .tolerance = 1e-10,
                                       .count = ITERATIONS});
}

void bench_eigenvector(const Arena *arena) {
    bench_measure(arena, EIGENVECTOR);
}

void bench_katz(const Arena *arena) {
    bench_measure(arena, KATZ);
}

void bench_hits(const Arena *arena) {
    bench_measure(arena, HITS);
}
