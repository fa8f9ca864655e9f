// The entries below the diagonal, and those with the greater half of the values.
#include "catalog.h"
#include "cub_select.h"
#include "operands.h"

#ifdef BENCH_HAS_CUB
static void run_cub(void *call) {
    CHECK(cub_select(call));
    CHECK(cudaDeviceSynchronize());
}

static uint32_t *rows_on_device(const Csr *graph) {
    uint32_t *rows = allocate(graph->entries, sizeof *rows);
    for (uint32_t i = 0; i < graph->size; i++)
        for (uint32_t k = graph->offsets[i]; k < graph->offsets[i + 1]; k++)
            rows[k] = i;
    uint32_t *on_device = cuda_upload(rows, graph->entries * sizeof *rows);
    free(rows);
    return on_device;
}

static void expect_kept_tuples(const CubSelect *call, Csr kept, const SparseJob *job) {
    CHECK(cudaMemcpy(&kept.entries, call->kept_count, sizeof kept.entries, cudaMemcpyDeviceToHost));
    Csr C = cuda_csr_download(&kept);
    uint32_t *rows = allocate(C.entries, sizeof *rows);
    CHECK(cudaMemcpy(rows, call->kept.rows, C.entries * sizeof *rows, cudaMemcpyDeviceToHost));
    for (uint32_t i = 0, k = 0; i < C.size; C.offsets[++i] = k)
        while (k < C.entries && rows[k] == i)
            k++;
    expect_sparse_result(&C, job);
    free(rows);
    csr_free(&C);
}

// A job that has data selects by value.
static Timing time_cub(const Trial *trial, const void *data) {
    const SparseJob *job = data;
    Csr A = cuda_csr_upload(job->graph), C = cuda_csr_new(A.size, A.entries);
    CubSelect call = {.given = {rows_on_device(job->graph), A.columns, A.values},
                      .kept = {cuda_allocate(A.entries * sizeof(uint32_t)), C.columns, C.values},
                      .count = A.entries,
                      .kept_count = cuda_allocate(sizeof(uint32_t)),
                      .keeps_lower = !job->data,
                      .least = job->data ? *(const float *)job->data : 0};
    CHECK(cub_select(&call));
    call.workspace = cuda_allocate(call.workspace_bytes);
    Timing timing = measure(trial->budget, NULL, run_cub, &call);
    timing_note(&timing, "CUB's DeviceSelect on tuples");
    expect_kept_tuples(&call, C, job);
    void *arrays[] = {call.given.rows, call.kept.rows, call.kept_count, call.workspace};
    for (size_t k = 0; k < sizeof arrays / sizeof arrays[0]; k++)
        cudaFree(arrays[k]);
    cuda_csr_free(&A);
    cuda_csr_free(&C);
    return timing;
}
#else
static const Contestant time_cub = NULL;
#endif

static void run_lower(SparseCall *call) {
    select_lower(call->C, call);
}

static void solve_lower(RowSums *sums, const SparseJob *job, uint32_t row) {
    add_row_part(sums, job->graph, row, row, -INFINITY);
}

void bench_select(const Arena *arena) {
    compare_sparse(
        arena, (SparseJob){.run = run_lower, .has_floor = true, .solve_row = solve_lower, .cuda = time_cub});
}

static void run_by_value(SparseCall *call) {
    select_at_least(call->C, call, *(const float *)call->job->data);
}

static void solve_by_value(RowSums *sums, const SparseJob *job, uint32_t row) {
    add_row_part(sums, job->graph, row, job->columns, *(const float *)job->data);
}

void bench_select_value(const Arena *arena) {
    float least = median_value(&arena->graph);
    compare_sparse(arena, (SparseJob){.run = run_by_value,
                                      .has_floor = true,
                                      .solve_row = solve_by_value,
                                      .data = &least,
                                      .cuda = time_cub});
}
