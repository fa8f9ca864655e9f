// A diagonal matrix from a full vector, and the graph cut to three quarters of its rows and columns.
#include "catalog.h"
#include "operands.h"

static void prepare_diag(SparseCall *call) {
    call->u = random_vector(call->grb, call->job->rows, call->job->seed);
}

// GrB_Matrix_diag makes its own matrix, so the empty one goes.
static void diag(SparseCall *call) {
    CHECK(call->grb->Matrix_free(&call->C));
    CHECK(call->grb->Matrix_diag(&call->C, call->u, 0));
}

static void solve_diag(RowSums *sums, const SparseJob *job, uint32_t row) {
    add_term(sums, row, random_fraction(job->seed, row));
}

void bench_diag(const Arena *arena) {
    compare_sparse(arena, (SparseJob){.prepare = prepare_diag, .run = diag, .solve_row = solve_diag});
}

static void prepare_resize(SparseCall *call) {
    call->initial = call->graph;
}

static void resize(SparseCall *call) {
    CHECK(call->grb->Matrix_resize(call->C, call->job->rows, call->job->columns));
}

static void solve_resize(RowSums *sums, const SparseJob *job, uint32_t row) {
    add_row_part(sums, job->graph, row, job->columns, -INFINITY);
}

void bench_resize(const Arena *arena) {
    uint32_t size = arena->graph.size - arena->graph.size / 4;
    compare_sparse(arena, (SparseJob){.rows = size,
                                      .columns = size,
                                      .prepare = prepare_resize,
                                      .run = resize,
                                      .solve_row = solve_resize});
}
