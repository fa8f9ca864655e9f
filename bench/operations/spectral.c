// gn_eigenvector, gn_katz and gn_hits. Momentum begins only after the iterations that a run takes, so plain
// products on the host give the same scores.
#include "catalog.h"
#include "graph_job.h"

enum { ITERATIONS = 4 };

typedef enum { EIGENVECTOR, KATZ, HITS } Measure;

static const gn_spectral_options options = {sizeof options, .max_iterations = ITERATIONS, .alpha = 1e-4,
                                            .beta = 1};

static void multiply(double *y, const Csr *A, const double *x) {
#pragma omp parallel for schedule(dynamic, ROW_CHUNK)
    for (uint32_t row = 0; row < A->size; row++) {
        double sum = 0;
        for (uint32_t k = A->offsets[row]; k < A->offsets[row + 1]; k++)
            sum += x[A->columns[k]];
        y[row] = sum;
    }
}

static double length_of(const double *x, uint32_t size) {
    double squares = 0;
    for (uint32_t v = 0; v < size; v++)
        squares += x[v] * x[v];
    return sqrt(squares);
}

static double *plain_scores(const Arena *arena, Measure measure) {
    uint32_t size = arena->graph.size;
    double *x = allocate(size, sizeof(double)), *hubs = allocate(size, sizeof(double)),
           *y = allocate(size, sizeof(double));
    double shift = measure == HITS ? 0 : arena->is_symmetric ? 0.125 : 0.25;
    for (uint32_t v = 0; v < size; v++)
        x[v] = 1;
    for (int iteration = 0; iteration < ITERATIONS; iteration++) {
        if (measure == HITS)
            multiply(hubs, &arena->graph, x);
        multiply(y, &arena->incoming, measure == HITS ? hubs : x);
        double kept = shift * length_of(y, size) / length_of(x, size);
        for (uint32_t v = 0; v < size; v++)
            x[v] = measure == KATZ ? options.alpha * y[v] + options.beta : y[v] + kept * x[v];
    }
    double length = measure == KATZ ? 1 : length_of(x, size);
    for (uint32_t v = 0; v < size; v++)
        x[v] /= length;
    free(hubs);
    free(y);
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
