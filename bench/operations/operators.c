// SuiteSparse's other operators: a mathematical function of each entry, and the older select.
#include "catalog.h"
#include "operands.h"

static void run_atan(SparseCall *call) {
    CHECK(call->grb->Matrix_apply(call->C, NULL, NULL, call->grb->ATAN_FP32, call->graph, NULL));
}

static void solve_atan(RowSums *sums, const SparseJob *job, uint32_t row) {
    const Csr *A = job->graph;
    for (uint32_t k = A->offsets[row]; k < A->offsets[row + 1]; k++)
        add_term(sums, A->columns[k], atan((double)A->values[k]));
}

void bench_apply_atan(const Arena *arena) {
    compare_sparse(arena, (SparseJob){.run = run_atan, .solve_row = solve_atan});
}

static void prepare_thunk(SparseCall *call) {
    CHECK(call->grb->Scalar_new(&call->scalar, call->grb->FP32));
    CHECK(call->grb->Scalar_setElement_FP32(call->scalar, *(const float *)call->job->data));
}

static void run_select(SparseCall *call) {
    CHECK(
        call->grb->Matrix_select(call->C, NULL, NULL, call->grb->GE_THUNK, call->graph, call->scalar, NULL));
}

static void solve_select(RowSums *sums, const SparseJob *job, uint32_t row) {
    add_row_part(sums, job->graph, row, job->columns, *(const float *)job->data);
}

void bench_select_thunk(const Arena *arena) {
    float least = median_value(&arena->graph);
    compare_sparse(arena, (SparseJob){.prepare = prepare_thunk,
                                      .run = run_select,
                                      .has_floor = true,
                                      .solve_row = solve_select,
                                      .data = &least});
}
