// gn_degrees, against a count of each edge's two ends.
#include "catalog.h"
#include "graph_job.h"

static double *plain_degrees(const Csr *A, bool is_symmetric) {
    double *degree = allocate(A->size, sizeof(double));
    for (uint32_t row = 0; row < A->size; row++)
        for (uint32_t k = A->offsets[row]; k < A->offsets[row + 1]; k++)
            if (!is_symmetric || row <= A->columns[k]) {
                degree[row]++;
                degree[A->columns[k]]++;
            }
    return degree;
}

static void run(GraphCall *call) {
    CHECK(gn_degrees(&call->vector, NULL, NULL, call->graph, false));
}

void bench_degrees(const Arena *arena) {
    compare_on_graph(arena, (GraphJob){.run = run,
                                       .starts_afresh = true,
                                       .vector = plain_degrees(&arena->graph, arena->is_symmetric)});
}
