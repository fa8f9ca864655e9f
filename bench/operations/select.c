// The entries below the diagonal, and those with the greater half of the values.
#include "catalog.h"
#include "operands.h"

static void run_lower(SparseCall *call) {
    select_lower(call->C, call);
}

static void solve_lower(RowSums *sums, const SparseJob *job, uint32_t row) {
    add_row_part(sums, job->graph, row, row, -INFINITY);
}

void bench_select(const Arena *arena) {
    compare_sparse(arena, (SparseJob){.run = run_lower, .has_floor = true, .solve_row = solve_lower});
}

static void run_by_value(SparseCall *call) {
    select_at_least(call->C, call, *(const float *)call->job->data);
}

static void solve_by_value(RowSums *sums, const SparseJob *job, uint32_t row) {
    add_row_part(sums, job->graph, row, job->columns, *(const float *)job->data);
}

void bench_select_value(const Arena *arena) {
    float least = median_value(&arena->graph);
    compare_sparse(
        arena,
        (SparseJob){.run = run_by_value, .has_floor = true, .solve_row = solve_by_value, .data = &least});
}
