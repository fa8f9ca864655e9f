// gn_triangle_count. With each edge directed to its heavier end, a triangle is one path u, v, w with an edge
// from u to w. The host numbers the columns by degree, so that the marks that it reads most lie together.
#include "catalog.h"
#include "edge_support.h"
#include "graph_job.h"

static bool leads_up(const Csr *A, uint32_t row, uint32_t k) {
    return csr_is_lighter(A, row, A->columns[k]);
}

// Column order[r] becomes column r.
static void renumber_columns(Csr *A, const uint32_t *order) {
    uint32_t *rank = allocate(A->size, sizeof(uint32_t));
#pragma omp parallel for
    for (uint32_t r = 0; r < A->size; r++)
        rank[order[r]] = r;
#pragma omp parallel for
    for (uint32_t k = 0; k < A->entries; k++)
        A->columns[k] = rank[A->columns[k]];
    free(rank);
}

static uint64_t plain_triangles(const Csr *graph) {
    Csr up = csr_filter(graph, leads_up);
    uint32_t *order = csr_rows_by_length(graph);
    renumber_columns(&up, order);
    uint64_t triangles = 0;
#pragma omp parallel reduction(+ : triangles)
    {
        bool *marked = allocate(up.size, sizeof(bool));
#pragma omp for schedule(dynamic, ROW_CHUNK)
        for (uint32_t u = 0; u < up.size; u++) {
            mark_row(marked, &up, u, true);
            for (uint32_t k = up.offsets[u]; k < up.offsets[u + 1]; k++)
                triangles += count_marked(marked, &up, order[up.columns[k]]);
            mark_row(marked, &up, u, false);
        }
        free(marked);
    }
    free(order);
    csr_free(&up);
    return triangles;
}

static void run(GraphCall *call) {
    CHECK(gn_triangle_count(&call->count, call->graph));
}

void bench_triangles(const Arena *arena) {
    if (!is_undirected(arena))
        return;
    compare_on_graph(arena,
                     (GraphJob){.run = run, .starts_afresh = true, .count = plain_triangles(&arena->graph)});
}
