// gn_ktruss, against dropping the edges of too little support until none is left to drop.
#include "catalog.h"
#include "edge_support.h"
#include "graph_job.h"

enum { K = 4 };
static const uint64_t MAX_STEPS = (uint64_t)1 << 32;

static bool is_supported(const Csr *A, uint32_t row, uint32_t k) {
    (void)row;
    return A->values[k] >= K - 2;
}

static Csr plain_truss(const Csr *graph) {
    Csr truss = simple_graph(graph);
    for (bool shrank = true; shrank;) {
        find_supports(&truss);
        Csr kept = csr_filter(&truss, is_supported);
        shrank = kept.entries < truss.entries;
        csr_free(&truss);
        truss = kept;
    }
    return truss;
}

static void run(GraphCall *call) {
    CHECK(gn_ktruss(&call->matrix, call->graph, K));
}

void bench_ktruss(const Arena *arena) {
    if (!is_undirected(arena))
        return;
    if (!is_affordable(arena, support_steps(&arena->graph), MAX_STEPS, "steps of intersecting"))
        return;
    Csr truss = plain_truss(&arena->graph);
    compare_on_graph(arena, (GraphJob){.run = run, .starts_afresh = true, .matrix = &truss});
    csr_free(&truss);
}
