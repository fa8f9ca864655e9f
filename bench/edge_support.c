#include "edge_support.h"

#include <stdlib.h>

#include "check.h"

static bool is_off_diagonal(const Csr *A, uint32_t row, uint32_t k) {
    return A->columns[k] != row;
}

Csr simple_graph(const Csr *graph) {
    return csr_filter(graph, is_off_diagonal);
}

// The heavier end of an edge marks its neighbours, and the lighter end's are looked up.
static void find_supports_at(Csr *A, uint32_t heavy, bool *marked) {
    mark_row(marked, A, heavy, true);
    for (uint32_t k = A->offsets[heavy]; k < A->offsets[heavy + 1]; k++) {
        uint32_t light = A->columns[k], mirror = A->offsets[light];
        if (!csr_is_lighter(A, light, heavy))
            continue;
        while (A->columns[mirror] != heavy)
            mirror++;
        A->values[k] = A->values[mirror] = (float)count_marked(marked, A, light);
    }
    mark_row(marked, A, heavy, false);
}

void find_supports(Csr *simple) {
#pragma omp parallel
    {
        bool *marked = allocate(simple->size, sizeof(bool));
#pragma omp for schedule(dynamic, ROW_CHUNK / 16)
        for (uint32_t v = 0; v < simple->size; v++)
            find_supports_at(simple, v, marked);
        free(marked);
    }
}

uint64_t support_steps(const Csr *graph) {
    uint64_t steps = 0;
#pragma omp parallel for schedule(dynamic, ROW_CHUNK) reduction(+ : steps)
    for (uint32_t v = 0; v < graph->size; v++)
        for (uint32_t k = graph->offsets[v]; k < graph->offsets[v + 1]; k++)
            steps += csr_is_lighter(graph, v, graph->columns[k]) ? csr_row_length(graph, v) : 0;
    return steps;
}
