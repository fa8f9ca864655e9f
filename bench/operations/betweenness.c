// gn_betweenness from a batch of sources, against Brandes's method (2001) with a thread for each source.
// Over v's neighbours w on the next level: dependency(v) = sum of paths(v) / paths(w) * (1 + dependency(w)).
#include "catalog.h"
#include "graph_job.h"
#include "sources.h"

enum { BATCH = 4 };

typedef struct {
    uint32_t *order, count;
    uint32_t *level;    // from 1, and 0 if not reached
    long double *paths; // a large grid has more than a double holds
} Paths;

static Paths count_paths(const Csr *A, uint32_t source) {
    Paths found = {allocate(A->size, sizeof(uint32_t)), 1, allocate(A->size, sizeof(uint32_t)),
                   allocate(A->size, sizeof(long double))};
    found.order[0] = source;
    found.level[source] = 1;
    found.paths[source] = 1;
    for (uint32_t head = 0; head < found.count; head++) {
        uint32_t v = found.order[head];
        for (uint32_t k = A->offsets[v]; k < A->offsets[v + 1]; k++) {
            uint32_t w = A->columns[k];
            if (found.level[w] == 0) {
                found.level[w] = found.level[v] + 1;
                found.order[found.count++] = w;
            }
            if (found.level[w] == found.level[v] + 1)
                found.paths[w] += found.paths[v];
        }
    }
    return found;
}

static void add_dependencies(double *centrality, const Csr *A, uint32_t source) {
    Paths found = count_paths(A, source);
    double *dependency = allocate(A->size, sizeof(double));
    for (uint32_t place = found.count - 1; place > 0; place--) {
        uint32_t v = found.order[place];
        for (uint32_t k = A->offsets[v]; k < A->offsets[v + 1]; k++) {
            uint32_t w = A->columns[k];
            if (found.level[w] == found.level[v] + 1)
                dependency[v] += (double)(found.paths[v] / found.paths[w]) * (1 + dependency[w]);
        }
    }
#pragma omp critical
    for (uint32_t v = 0; v < A->size; v++)
        centrality[v] += dependency[v];
    free(dependency);
    free(found.order);
    free(found.level);
    free(found.paths);
}

typedef struct {
    GrB_Index vertices[SAMPLE];
    size_t count;
} Batch;

static void run(GraphCall *call) {
    const Batch *batch = call->data;
    CHECK(gn_betweenness(&call->vector, call->graph, batch->vertices, batch->count));
}

static void bench_batch(const Arena *arena, const Batch *batch) {
    double *centrality = allocate(arena->graph.size, sizeof(double));
#pragma omp parallel for schedule(dynamic)
    for (size_t i = 0; i < batch->count; i++)
        add_dependencies(centrality, &arena->graph, (uint32_t)batch->vertices[i]);
    compare_on_graph(arena, (GraphJob){.run = run, .data = batch, .vector = centrality, .tolerance = 1e-9});
}

void bench_betweenness(const Arena *arena) {
    if (!is_undirected(arena))
        return;
    Sources sources = sources_choose(arena);
    Batch batch = {.count = BATCH};
    for (size_t i = 0; i < BATCH; i++)
        batch.vertices[i] = sources.vertices[i];
    bench_batch(arena, &batch);
}

void bench_betweenness_64(const Arena *arena) {
    Batch batch = {.count = SAMPLE};
    sources_sample(batch.vertices, arena);
    bench_batch(arena, &batch);
}
