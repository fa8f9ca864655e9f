// C = A - B, where A is the graph's lower triangle and B has the greater half of its values.
#include "catalog.h"
#include "operands.h"

// It stands in for a missing operand.
static const float DEFAULT_VALUE = 0.5f;

static void prepare(SparseCall *call) {
    const Library *grb = call->grb;
    call->A = select_lower(NULL, call);
    call->B = select_at_least(NULL, call, *(const float *)call->job->data);
    CHECK(grb->Scalar_new(&call->scalar, grb->FP32));
    CHECK(grb->Scalar_setElement_FP32(call->scalar, DEFAULT_VALUE));
}

static void subtract(SparseCall *call) {
    CHECK(call->grb->Matrix_eWiseUnion(call->C, NULL, NULL, call->grb->MINUS_FP32, call->A, call->scalar,
                                       call->B, call->scalar, NULL));
}

static void solve_row(RowSums *sums, const SparseJob *job, uint32_t row) {
    const Csr *graph = job->graph;
    for (uint32_t k = graph->offsets[row]; k < graph->offsets[row + 1]; k++) {
        float value = graph->values[k];
        bool has_a = graph->columns[k] < row, has_b = value >= *(const float *)job->data;
        if (has_a || has_b)
            add_term(sums, graph->columns[k],
                     (has_a ? value : DEFAULT_VALUE) - (has_b ? value : DEFAULT_VALUE));
    }
}

void bench_ewise_union(const Arena *arena) {
    float least = median_value(&arena->graph);
    compare_sparse(
        arena,
        (SparseJob){
            .prepare = prepare, .run = subtract, .has_floor = true, .solve_row = solve_row, .data = &least});
}
