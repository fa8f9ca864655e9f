// gn_spanning_forest, against Kruskal's method: take the edges from the lightest, unless they close a cycle.
#include "catalog.h"
#include "graph_job.h"

typedef struct {
    float weight;
    uint32_t row, column;
} Edge;

static int compare_edges(const void *left, const void *right) {
    const Edge *a = left, *b = right;
    if (a->weight != b->weight)
        return a->weight < b->weight ? -1 : 1;
    return a->row != b->row ? (a->row > b->row) - (a->row < b->row)
                            : (a->column > b->column) - (a->column < b->column);
}

static uint32_t root_of(uint32_t *parents, uint32_t v) {
    for (; parents[v] != v; v = parents[v])
        parents[v] = parents[parents[v]];
    return v;
}

static void mark_entry(Csr *A, uint32_t row, uint32_t column) {
    uint32_t k = A->offsets[row];
    for (uint32_t end = A->offsets[row + 1]; A->columns[k] != column;) {
        uint32_t middle = k + (end - k) / 2;
        *(A->columns[middle] <= column ? &k : &end) = middle;
    }
    A->values[k] = 1;
}

static bool is_marked(const Csr *A, uint32_t row, uint32_t k) {
    (void)row;
    return A->values[k] != 0;
}

static Csr plain_forest(const Csr *A) {
    Edge *edges = allocate(A->entries, sizeof(Edge));
    uint32_t *parents = allocate(A->size, sizeof(uint32_t)), count = 0;
    for (uint32_t row = 0; row < A->size; row++) {
        parents[row] = row;
        for (uint32_t k = A->offsets[row]; k < A->offsets[row + 1]; k++)
            if (row < A->columns[k])
                edges[count++] = (Edge){A->values[k], row, A->columns[k]};
    }
    qsort(edges, count, sizeof(Edge), compare_edges);
    Csr marks = *A;
    marks.values = allocate(A->entries, sizeof(float));
    for (const Edge *edge = edges; edge < edges + count; edge++) {
        uint32_t x = root_of(parents, edge->row), y = root_of(parents, edge->column);
        if (x == y)
            continue;
        parents[x] = y;
        mark_entry(&marks, edge->row, edge->column);
        mark_entry(&marks, edge->column, edge->row);
    }
    Csr forest = csr_filter(&marks, is_marked);
    for (uint32_t k = 0, kept = 0; k < A->entries; k++)
        if (marks.values[k] != 0)
            forest.values[kept++] = A->values[k];
    free(marks.values);
    free(edges);
    free(parents);
    return forest;
}

static void run(GraphCall *call) {
    CHECK(gn_spanning_forest(&call->matrix, call->graph, false));
}

void bench_spanning_forest(const Arena *arena) {
    if (!is_undirected(arena))
        return;
    Csr forest = plain_forest(&arena->graph);
    compare_on_graph(arena, (GraphJob){.run = run, .starts_afresh = true, .matrix = &forest});
    csr_free(&forest);
}
