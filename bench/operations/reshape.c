// A diagonal matrix from a full vector, a diagonal of the graph, and the graph in other shapes.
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

static void reshape(SparseCall *call) {
    CHECK(call->grb->Matrix_free(&call->C));
    CHECK(call->grb->Matrix_reshapeDup(&call->C, call->graph, false, call->job->rows, call->job->columns,
                                       NULL));
}

static void solve_reshape(RowSums *sums, const SparseJob *job, uint32_t row) {
    const Csr *graph = job->graph;
    const uint32_t *offsets = graph->offsets + 2 * (size_t)row;
    for (uint32_t k = offsets[0]; k < offsets[2]; k++)
        add_term(sums, graph->columns[k] + (k < offsets[1] ? 0 : graph->size), graph->values[k]);
}

void bench_reshape(const Arena *arena) {
    uint32_t size = arena->graph.size;
    if (skip_unless(arena, size % 2 == 0, "the number of rows is odd"))
        compare_sparse(
            arena,
            (SparseJob){.rows = size / 2, .columns = 2 * size, .run = reshape, .solve_row = solve_reshape});
}

typedef struct {
    const Trial *trial;
    GrB_Vector diagonal;
} DiagonalCall;

static void take_diagonal(void *state) {
    const DiagonalCall *call = state;
    CHECK(call->trial->grb->Vector_diag(call->diagonal, call->trial->A, 1, NULL));
    CHECK(call->trial->grb->Vector_wait(call->diagonal, GrB_MATERIALIZE));
}

static void expect_diagonal(const DiagonalCall *call) {
    const Csr *graph = call->trial->graph;
    double *actual = array_from_vector(call->trial->grb, call->diagonal, graph->size - 1);
    GrB_Index entries = 0, expected = 0, wrong = 0;
    CHECK(call->trial->grb->Vector_nvals(&entries, call->diagonal));
    for (uint32_t row = 0; row < graph->size; row++)
        for (uint32_t k = graph->offsets[row]; k < graph->offsets[row + 1]; k++)
            if (graph->columns[k] == row + 1) {
                expected++;
                wrong += actual[row] != graph->values[k];
            }
    expect(wrong == 0 && entries == expected, "the diagonal is wrong");
    free(actual);
}

static Timing time_diagonal(const Trial *trial, const void *unused) {
    (void)unused;
    DiagonalCall call = {.trial = trial};
    CHECK(trial->grb->Vector_new(&call.diagonal, trial->grb->FP32, trial->graph->size - 1));
    Timing timing = measure(trial->budget, NULL, take_diagonal, &call);
    expect_diagonal(&call);
    trial->grb->Vector_free(&call.diagonal);
    return timing;
}

void bench_take_diagonal(const Arena *arena) {
    compare(arena, NULL, (Contestants){.grapnel = time_diagonal, .suitesparse = time_diagonal});
}
