// The Kronecker product of the graph's leading block, of half its size, and a full 2 x 2 matrix.
#include "catalog.h"
#include "operands.h"

static float factor[] = {2, 3, 5, 7};

static void prepare(SparseCall *call) {
    call->A = leading_block(call, call->job->rows / 2);
    call->B =
        matrix_from_csr(call->grb, &(Csr){2, 4, (uint32_t[]){0, 2, 4}, (uint32_t[]){0, 1, 0, 1}, factor});
}

static void multiply(SparseCall *call) {
    CHECK(call->grb->Matrix_kronecker_BinaryOp(call->C, NULL, NULL, call->grb->TIMES_FP32, call->A, call->B,
                                               NULL));
}

static void solve_row(RowSums *sums, const SparseJob *job, uint32_t row) {
    const Csr *A = job->graph;
    for (uint32_t k = A->offsets[row / 2]; k < A->offsets[row / 2 + 1]; k++)
        for (uint32_t j = 0; j < 2 && A->columns[k] < job->columns / 2; j++)
            add_term(sums, 2 * A->columns[k] + j, A->values[k] * factor[row % 2 * 2 + j]);
}

void bench_kronecker(const Arena *arena) {
    uint32_t size = arena->graph.size + arena->graph.size % 2;
    compare_sparse(arena, (SparseJob){.rows = size,
                                      .columns = size,
                                      .prepare = prepare,
                                      .run = multiply,
                                      .has_floor = true,
                                      .solve_row = solve_row});
}
