// Harmonic gn_closeness from a sample of sources, against a plain breadth-first search from each.
#include "catalog.h"
#include "graph_job.h"
#include "sources.h"

static void add_inverse_levels(double *sums, const Csr *A, uint32_t source) {
    uint32_t *queue = allocate(A->size, sizeof(uint32_t)), count = 1;
    bool *seen = allocate(A->size, sizeof(bool));
    queue[0] = source;
    seen[source] = true;
    for (uint32_t head = 0, level = 1; head < count; level++) {
        uint32_t end = count;
        for (; head < end; head++)
            count = enqueue_unseen(queue, count, seen, A, queue[head]);
        for (uint32_t k = end; k < count; k++) {
#pragma omp atomic
            sums[queue[k]] += 1.0 / level;
        }
    }
    free(queue);
    free(seen);
}

static void run(GraphCall *call) {
    gn_closeness_options options = GN_CLOSENESS_DEFAULTS;
    options.harmonic = true;
    CHECK(gn_closeness(&call->vector, call->graph, call->data, SAMPLE, &options));
}

void bench_closeness(const Arena *arena) {
    GrB_Index sample[SAMPLE];
    sources_sample(sample, arena);
    double *sums = allocate(arena->graph.size, sizeof(double));
#pragma omp parallel for schedule(dynamic)
    for (size_t k = 0; k < SAMPLE; k++)
        add_inverse_levels(sums, &arena->graph, (uint32_t)sample[k]);
    compare_on_graph(arena, (GraphJob){.run = run, .data = sample, .vector = sums, .tolerance = 1e-12});
}
