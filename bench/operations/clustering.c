// gn_clustering_coefficient. In an undirected graph, the supports of a vertex's edges add up to the entries
// between its neighbours.
#include "catalog.h"
#include "edge_support.h"
#include "graph_job.h"

static const uint64_t MAX_STEPS = (uint64_t)1 << 34;

static double *plain_clustering(const Csr *graph) {
    Csr A = simple_graph(graph);
    find_supports(&A);
    double *coefficient = allocate(A.size, sizeof(double));
#pragma omp parallel for schedule(dynamic, ROW_CHUNK)
    for (uint32_t v = 0; v < A.size; v++) {
        double degree = csr_row_length(&A, v), links = 0;
        for (uint32_t k = A.offsets[v]; k < A.offsets[v + 1]; k++)
            links += A.values[k];
        coefficient[v] = degree < 2 ? 0 : links / (degree * (degree - 1));
    }
    csr_free(&A);
    return coefficient;
}

static void run(GraphCall *call) {
    CHECK(gn_clustering_coefficient(&call->vector, call->graph));
}

void bench_clustering(const Arena *arena) {
    if (!is_undirected(arena))
        return;
    if (!is_affordable(arena, support_steps(&arena->graph), MAX_STEPS, "steps of intersecting"))
        return;
    double *coefficient = plain_clustering(&arena->graph);
    compare_on_graph(
        arena, (GraphJob){.run = run, .starts_afresh = true, .vector = coefficient, .tolerance = 1e-12});
}
