// gn_kcore, against peeling: for k = 0, 1, ..., remove vertices of degree k or less until there is none.
#include "catalog.h"
#include "edge_support.h"
#include "graph_job.h"

typedef struct {
    Csr graph;
    uint32_t *degree; // among the vertices that are left, but never lowered below k
    uint32_t *removed, removed_count;
} Peeling;

static void peel(Peeling *peeling, uint32_t k) {
    const Csr *A = &peeling->graph;
    uint32_t head = peeling->removed_count;
    for (uint32_t v = 0; v < A->size; v++)
        if (peeling->degree[v] == k)
            peeling->removed[peeling->removed_count++] = v;
    for (; head < peeling->removed_count; head++) {
        uint32_t v = peeling->removed[head];
        for (uint32_t p = A->offsets[v]; p < A->offsets[v + 1]; p++)
            if (peeling->degree[A->columns[p]] > k && --peeling->degree[A->columns[p]] == k)
                peeling->removed[peeling->removed_count++] = A->columns[p];
    }
}

static double *plain_cores(const Csr *graph) {
    uint32_t size = graph->size;
    Peeling peeling = {simple_graph(graph), allocate(size, sizeof(uint32_t)),
                       allocate(size, sizeof(uint32_t)), 0};
    for (uint32_t v = 0; v < size; v++)
        peeling.degree[v] = csr_row_length(&peeling.graph, v);
    for (uint32_t k = 0; peeling.removed_count < size; k++)
        peel(&peeling, k);
    double *core = allocate(size, sizeof(double));
    for (uint32_t v = 0; v < size; v++)
        core[v] = peeling.degree[v];
    csr_free(&peeling.graph);
    free(peeling.degree);
    free(peeling.removed);
    return core;
}

static void run(GraphCall *call) {
    CHECK(gn_kcore(&call->vector, call->graph));
}

void bench_kcore(const Arena *arena) {
    if (!is_undirected(arena))
        return;
    compare_on_graph(arena,
                     (GraphJob){.run = run, .starts_afresh = true, .vector = plain_cores(&arena->graph)});
}
