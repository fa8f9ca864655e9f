// gn_label_propagation. The times are per iteration, with the set-up shared out. In an undirected graph every
// entry is both an in-edge and an out-edge, so counting each once picks the same labels.
#include "catalog.h"
#include "graph_job.h"

enum { ITERATIONS = 10 };

// `votes` is all zeros before and after.
static uint32_t commonest_label(const Csr *A, const uint32_t *label, uint32_t vertex, uint32_t *votes) {
    uint32_t best = label[vertex], most = 0;
    for (uint32_t k = A->offsets[vertex]; k < A->offsets[vertex + 1]; k++) {
        uint32_t candidate = label[A->columns[k]], count = ++votes[candidate];
        if (count > most || (count == most && candidate < best)) {
            best = candidate;
            most = count;
        }
    }
    for (uint32_t k = A->offsets[vertex]; k < A->offsets[vertex + 1]; k++)
        votes[label[A->columns[k]]] = 0;
    return best;
}

// Whether any label changed.
static bool propagate(const Csr *A, uint32_t *label) {
    uint32_t *next = allocate(A->size, sizeof(uint32_t));
#pragma omp parallel
    {
        uint32_t *votes = allocate(A->size, sizeof(uint32_t));
#pragma omp for schedule(dynamic, ROW_CHUNK)
        for (uint32_t v = 0; v < A->size; v++)
            next[v] = commonest_label(A, label, v, votes);
        free(votes);
    }
    bool changed = memcmp(label, next, A->size * sizeof(uint32_t)) != 0;
    memcpy(label, next, A->size * sizeof(uint32_t));
    free(next);
    return changed;
}

static void run(GraphCall *call) {
    CHECK(gn_label_propagation(&call->vector, &call->count, call->graph, ITERATIONS));
}

void bench_label_propagation(const Arena *arena) {
    if (!is_undirected(arena))
        return;
    const Csr *A = &arena->graph;
    GraphJob job = {.run = run, .is_per_iteration = true, .vector = allocate(A->size, sizeof(double))};
    uint32_t *label = allocate(A->size, sizeof(uint32_t));
    for (uint32_t v = 0; v < A->size; v++)
        label[v] = v;
    for (bool changed = true; changed && job.count < ITERATIONS; job.count++)
        changed = propagate(A, label);
    for (uint32_t v = 0; v < A->size; v++)
        job.vector[v] = label[v];
    free(label);
    compare_on_graph(arena, job);
}
