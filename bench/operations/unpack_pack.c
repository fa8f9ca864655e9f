// A matrix's arrays pass to the program and back, as CSR or in a container. The first unpack also widens the
// indices.
#include "catalog.h"

typedef struct {
    const Library *grb;
    GrB_Matrix A;
    GxB_Container container;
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

static void unload_and_load(void *state) {
    const Call *call = state;
    CHECK(call->grb->unload_Matrix_into_Container(call->A, call->container, NULL));
    CHECK(call->grb->load_Matrix_from_Container(call->A, call->container, NULL));
}

static Timing time_round_trip(const Trial *trial, void (*round_trip)(void *state), GxB_Container container) {
    Call call = {.grb = trial->grb, .container = container};
    CHECK(call.grb->Matrix_dup(&call.A, trial->A));
    Timing timing = measure(trial->budget, NULL, round_trip, &call);
    expect_matrix(call.grb, call.A, trial->graph);
    call.grb->Matrix_free(&call.A);
    return timing;
}

static Timing time_arrays(const Trial *trial, const void *unused) {
    (void)unused;
    return time_round_trip(trial, unpack_and_pack, NULL);
}

static Timing time_container(const Trial *trial, const void *unused) {
    (void)unused;
    GxB_Container container = NULL;
    CHECK(trial->grb->Container_new(&container));
    Timing timing = time_round_trip(trial, unload_and_load, container);
    trial->grb->Container_free(&container);
    return timing;
}

void bench_unpack_pack(const Arena *arena) {
    compare(arena, NULL, (Contestants){.grapnel = time_arrays, .suitesparse = time_arrays});
}

void bench_unload_load(const Arena *arena) {
    bool has_peer = arena->suitesparse && arena->suitesparse->Container_new;
    compare(arena, NULL,
            (Contestants){.grapnel = time_container, .suitesparse = has_peer ? time_container : NULL});
}
