// gn_sssp from several sources in the giant component.
// With positive weights, distances are right exactly if the source has 0 and every other vertex has the least
// d(u) + weight(u, v), rounded to fp32, an unreached vertex counting as infinite. One pass checks that.
#include "catalog.h"
#include "grapnel.h"
#include "sources.h"

typedef struct {
    const Trial *trial;
    uint32_t source;
    GrB_Vector distance;
} Call;

static float *read_distances(const Call *call) {
    uint32_t size = call->trial->graph->size, infinite = 0;
    double *values = array_from_vector(call->trial->grb, call->distance, size);
    float *distance = allocate(size, sizeof(float));
#pragma omp parallel for reduction(+ : infinite)
    for (uint32_t v = 0; v < size; v++) {
        infinite += isinf(values[v]) != 0;
        distance[v] = isnan(values[v]) ? INFINITY : (float)values[v];
    }
    expect(infinite == 0, "%u entries are infinite", infinite);
    free(values);
    return distance;
}

static float least_offer(const Csr *A, const float *distance, uint32_t vertex) {
    float least = INFINITY;
    for (uint32_t k = A->offsets[vertex]; k < A->offsets[vertex + 1]; k++) {
        float offer = distance[A->columns[k]] + A->values[k];
        least = offer < least ? offer : least;
    }
    return least;
}

static void expect_distances(const Call *call) {
    const Csr *A = call->trial->incoming;
    float *distance = read_distances(call);
    uint32_t wrong = 0;
#pragma omp parallel for schedule(dynamic, ROW_CHUNK) reduction(+ : wrong)
    for (uint32_t v = 0; v < A->size; v++)
        wrong += distance[v] != (v == call->source ? 0 : least_offer(A, distance, v));
    expect(wrong == 0, "from source %u, %u distances are wrong", call->source, wrong);
    free(distance);
}

static void reset(void *state) {
    Call *call = state;
    GrB_Vector_free(&call->distance);
}

static void search(void *state) {
    Call *call = state;
    CHECK(gn_sssp(&call->distance, call->trial->A, call->source));
    CHECK(GrB_Vector_wait(call->distance, GrB_MATERIALIZE));
}

static Timing time_search(const Trial *trial, uint32_t source, const void *data) {
    (void)data;
    Call call = {.trial = trial, .source = source};
    Timing timing = measure(trial->budget, reset, search, &call);
    expect_distances(&call);
    reset(&call);
    return timing;
}

void bench_sssp(const Arena *arena) {
    uint32_t unfit = 0;
#pragma omp parallel for reduction(+ : unfit)
    for (uint32_t k = 0; k < arena->graph.entries; k++)
        unfit += !(arena->graph.values[k] > 0);
    if (skip_unless(arena, unfit == 0, "its check needs positive weights"))
        compare_searches(arena, time_search);
}
