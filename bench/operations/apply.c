// C = -A.
#include "catalog.h"

typedef struct {
    const Trial *trial;
    GrB_Matrix C;
} Call;

static void reset(void *state) {
    Call *call = state;
    matrix_renew(call->trial->grb, &call->C, call->trial->graph->size);
}

static void negate(void *state) {
    const Call *call = state;
    const Library *grb = call->trial->grb;
    CHECK(grb->Matrix_apply(call->C, NULL, NULL, grb->AINV_FP32, call->trial->A, NULL));
    CHECK(grb->Matrix_wait(call->C, GrB_MATERIALIZE));
}

static Timing time_graphblas(const Trial *trial, const void *negated) {
    Call call = {.trial = trial};
    Timing timing = measure(trial->budget, reset, negate, &call);
    // The result may share the pattern.
    timing.least_bytes = 2 * sizeof(float) * trial->graph->entries;
    expect_matrix(trial->grb, call.C, negated);
    trial->grb->Matrix_free(&call.C);
    return timing;
}

void bench_apply(const Arena *arena) {
    Csr negated = arena->graph;
    negated.values = allocate(negated.entries, sizeof(float));
#pragma omp parallel for
    for (uint32_t k = 0; k < negated.entries; k++)
        negated.values[k] = -arena->graph.values[k];
    compare(arena, &negated, (Contestants){.grapnel = time_graphblas, .suitesparse = time_graphblas});
    free(negated.values);
}
