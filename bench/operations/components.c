// gn_components, against a flood from each vertex in turn that no earlier flood has reached.
#include "catalog.h"
#include "graph_job.h"
#include "sources.h"

static double *plain_components(const Csr *A) {
    double *component = allocate(A->size, sizeof(double));
    uint32_t *queue = allocate(A->size, sizeof(uint32_t)), head = 0, count = 0;
    bool *seen = allocate(A->size, sizeof(bool));
    for (uint32_t least = 0; least < A->size; least++) {
        if (!seen[least])
            queue[count++] = least;
        seen[least] = true;
        for (; head < count; head++) {
            component[queue[head]] = least;
            count = enqueue_unseen(queue, count, seen, A, queue[head]);
        }
    }
    free(queue);
    free(seen);
    return component;
}

static void run(GraphCall *call) {
    CHECK(gn_components(&call->vector, call->graph));
}

void bench_components(const Arena *arena) {
    if (!is_undirected(arena))
        return;
    compare_on_graph(arena, (GraphJob){.run = run, .vector = plain_components(&arena->graph)});
}
