// C<L> = L L' on plus-pair, where L is the graph's lower triangle, as in triangle counting.
#include "catalog.h"
#include "operands.h"

static const uint64_t MAX_STEPS = (uint64_t)1 << 33;

static void prepare(SparseCall *call) {
    call->A = select_lower(NULL, call);
    call->type = call->grb->INT64;
}

static void count_triangles(SparseCall *call) {
    const Library *grb = call->grb;
    CHECK(grb->mxm(call->C, call->A, NULL, grb->PLUS_PAIR_INT64, call->A, call->A, grb->DESC_ST1));
}

// Adds 1 at column j for each neighbour before j that vertices i and j share.
static void add_shared(RowSums *sums, const Csr *A, uint32_t i, uint32_t j) {
    uint32_t p = A->offsets[i];
    for (uint32_t k = A->offsets[j]; k < A->offsets[j + 1] && A->columns[k] < j; k++) {
        // Row i has an entry at j, which ends this search.
        while (A->columns[p] < A->columns[k])
            p++;
        if (A->columns[p] == A->columns[k])
            add_term(sums, j, 1);
    }
}

static void solve_row(RowSums *sums, const SparseJob *job, uint32_t row) {
    const Csr *A = job->graph;
    for (uint32_t k = A->offsets[row]; k < A->offsets[row + 1] && A->columns[k] < row; k++)
        add_shared(sums, A, row, A->columns[k]);
}

// A row of L is merged with another once for each edge of its vertex.
static uint64_t count_steps(const Csr *A) {
    uint64_t steps = 0;
#pragma omp parallel for schedule(dynamic, ROW_CHUNK) reduction(+ : steps)
    for (uint32_t i = 0; i < A->size; i++)
        for (uint32_t k = A->offsets[i]; k < A->offsets[i + 1] && A->columns[k] < i; k++)
            steps += csr_row_length(A, i);
    return steps;
}

void bench_mxm_masked(const Arena *arena) {
    if (is_affordable(arena, count_steps(&arena->graph), MAX_STEPS, "steps of merging"))
        compare_sparse(
            arena, (SparseJob){
                       .renews_a = true, .prepare = prepare, .run = count_triangles, .solve_row = solve_row});
}
