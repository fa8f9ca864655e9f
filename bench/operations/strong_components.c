// gn_strong_components, against Kosaraju's method: flood the transpose from each vertex in turn, in the
// reverse of the order in which a depth-first search finishes them.
#include "catalog.h"
#include "graph_job.h"
#include "sources.h"

// An undirected graph keeps about half of its entries, so that its edges have directions.
static bool is_drawn(const Csr *A, uint32_t row, uint32_t k) {
    return random_bits(row, A->columns[k]) % 2;
}

static uint32_t *finishing_order(const Csr *A) {
    uint32_t *order = allocate(A->size, sizeof(uint32_t)), finished = 0;
    uint32_t *path = allocate(A->size, sizeof(uint32_t)), *followed = allocate(A->size, sizeof(uint32_t));
    bool *seen = allocate(A->size, sizeof(bool));
    for (uint32_t root = 0; root < A->size; root++) {
        path[0] = root;
        for (uint32_t depth = !seen[root]; depth > 0;) {
            uint32_t v = path[depth - 1];
            seen[v] = true;
            if (followed[v] == csr_row_length(A, v)) {
                order[finished++] = path[--depth];
                continue;
            }
            uint32_t next = A->columns[A->offsets[v] + followed[v]++];
            if (!seen[next])
                path[depth++] = next;
        }
    }
    free(path);
    free(followed);
    free(seen);
    return order;
}

static double *plain_strong_components(const Csr *A) {
    Csr reversed = csr_transpose(A);
    double *component = allocate(A->size, sizeof(double));
    uint32_t *order = finishing_order(A), *queue = allocate(A->size, sizeof(uint32_t));
    bool *seen = allocate(A->size, sizeof(bool));
    for (uint32_t k = A->size; k-- > 0;) {
        uint32_t least = queue[0] = order[k], count = !seen[least];
        seen[least] = true;
        for (uint32_t head = 0; head < count; head++) {
            least = queue[head] < least ? queue[head] : least;
            count = enqueue_unseen(queue, count, seen, &reversed, queue[head]);
        }
        while (count > 0)
            component[queue[--count]] = least;
    }
    csr_free(&reversed);
    free(order);
    free(queue);
    free(seen);
    return component;
}

static void run(GraphCall *call) {
    CHECK(gn_strong_components(&call->vector, call->graph));
}

void bench_strong_components(const Arena *arena) {
    Arena directed = *arena;
    if (arena->is_symmetric) {
        directed.graph = csr_filter(&arena->graph, is_drawn);
        directed.grapnel_matrix = matrix_from_csr(arena->grapnel, &directed.graph);
        directed.is_symmetric = false;
    }
    compare_on_graph(
        &directed,
        (GraphJob){.run = run, .starts_afresh = true, .vector = plain_strong_components(&directed.graph)});
    if (arena->is_symmetric) {
        GrB_Matrix_free(&directed.grapnel_matrix);
        csr_free(&directed.graph);
    }
}
