// Updates of a matrix that has entries, to which they add new ones.
#include "catalog.h"
#include "operands.h"

static const float SCALAR = 0.5f;

// C(I, I) += A, where C is the graph, I a random half of its vertices, and A its leading block.
static void prepare_block(SparseCall *call) {
    const Half *half = call->job->data;
    call->A = leading_block(call, half->count);
    call->initial = call->graph;
}

static void assign_block(SparseCall *call) {
    const Half *half = call->job->data;
    CHECK(call->grb->Matrix_assign(call->C, NULL, call->grb->PLUS_FP32, call->A, half->vertices, half->count,
                                   half->vertices, half->count, NULL));
}

static void solve_block(RowSums *sums, const SparseJob *job, uint32_t row) {
    const Half *half = job->data;
    const Csr *A = job->graph;
    add_row_part(sums, A, row, A->size, -INFINITY);
    uint32_t place = half->places[row];
    if (place == NOT_PICKED)
        return;
    for (uint32_t k = A->offsets[place]; k < A->offsets[place + 1]; k++)
        if (A->columns[k] < half->count)
            add_term(sums, (uint32_t)half->vertices[A->columns[k]], A->values[k]);
}

void bench_assign(const Arena *arena) {
    Half half = half_new(arena);
    compare_sparse(arena, (SparseJob){.prepare = prepare_block,
                                      .run = assign_block,
                                      .has_floor = true,
                                      .solve_row = solve_block,
                                      .data = &half});
    half_free(&half);
}

// C<L> = SCALAR, where C has the greater half of the graph's values and L is its lower triangle.
static void prepare_scalar(SparseCall *call) {
    call->initial = call->A = select_at_least(NULL, call, *(const float *)call->job->data);
    call->mask = select_lower(NULL, call);
}

static void assign_scalar(SparseCall *call) {
    const Library *grb = call->grb;
    CHECK(grb->Matrix_assign_FP32(call->C, call->mask, NULL, SCALAR, grb->ALL, call->job->rows, grb->ALL,
                                  call->job->columns, grb->DESC_S));
}

static void solve_scalar(RowSums *sums, const SparseJob *job, uint32_t row) {
    const Csr *A = job->graph;
    for (uint32_t k = A->offsets[row]; k < A->offsets[row + 1]; k++)
        if (A->columns[k] < row)
            add_term(sums, A->columns[k], SCALAR);
        else if (A->values[k] >= *(const float *)job->data)
            add_term(sums, A->columns[k], A->values[k]);
}

void bench_assign_scalar(const Arena *arena) {
    float least = median_value(&arena->graph);
    compare_sparse(arena, (SparseJob){.prepare = prepare_scalar,
                                      .run = assign_scalar,
                                      .has_floor = true,
                                      .solve_row = solve_scalar,
                                      .data = &least});
}

// C<L> = the graph, with the same C and L. That merges three patterns.
static void assign_graph(SparseCall *call) {
    const Library *grb = call->grb;
    CHECK(grb->Matrix_assign(call->C, call->mask, NULL, call->graph, grb->ALL, call->job->rows, grb->ALL,
                             call->job->columns, grb->DESC_S));
}

static void solve_masked(RowSums *sums, const SparseJob *job, uint32_t row) {
    const Csr *A = job->graph;
    for (uint32_t k = A->offsets[row]; k < A->offsets[row + 1]; k++)
        if (A->columns[k] < row || A->values[k] >= *(const float *)job->data)
            add_term(sums, A->columns[k], A->values[k]);
}

void bench_assign_masked(const Arena *arena) {
    float least = median_value(&arena->graph);
    compare_sparse(arena, (SparseJob){.prepare = prepare_scalar,
                                      .run = assign_graph,
                                      .solve_row = solve_masked,
                                      .data = &least});
}
