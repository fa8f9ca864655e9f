// A matrix's CSR arrays pass to the program and back. The first call also widens the indices.
#include "catalog.h"

typedef struct {
    const Library *grb;
    GrB_Matrix A;
} Call;

static void unpack_and_pack(void *state) {
    const Call *call = state;
    GrB_Index *offsets = NULL, *indices = NULL, sizes[3];
    void *values = NULL;
    bool iso = false, jumbled = false;
    CHECK(call->grb->Matrix_unpack_CSR(call->A, &offsets, &indices, &values, &sizes[0], &sizes[1], &sizes[2],
                                       &iso, &jumbled, NULL));
    CHECK(call->grb->Matrix_pack_CSR(call->A, &offsets, &indices, &values, sizes[0], sizes[1], sizes[2], iso,
                                     jumbled, NULL));
}

static Timing time_graphblas(const Trial *trial, const void *graph) {
    Call call = {.grb = trial->grb};
    CHECK(call.grb->Matrix_dup(&call.A, trial->A));
    Timing timing = measure(trial->budget, NULL, unpack_and_pack, &call);
    expect_matrix(call.grb, call.A, graph);
    call.grb->Matrix_free(&call.A);
    return timing;
}

void bench_unpack_pack(const Arena *arena) {
    compare(arena, &arena->graph, (Contestants){.grapnel = time_graphblas, .suitesparse = time_graphblas});
}
