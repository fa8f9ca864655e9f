// The graph to and from a blob, with the default compression. Each library reads the blob that it wrote.
#include "catalog.h"

typedef struct {
    const Trial *trial;
    void *blob;
    GrB_Index size;
    GrB_Matrix C;
} Call;

static void drop_blob(void *state) {
    Call *call = state;
    free(call->blob);
    call->blob = NULL;
}

static void write_blob(void *state) {
    Call *call = state;
    CHECK(call->trial->grb->Matrix_serialize(&call->blob, &call->size, call->trial->A, NULL));
}

static void drop_matrix(void *state) {
    Call *call = state;
    call->trial->grb->Matrix_free(&call->C);
}

static void read_blob(void *state) {
    Call *call = state;
    const Library *grb = call->trial->grb;
    CHECK(grb->Matrix_deserialize(&call->C, NULL, call->blob, call->size, NULL));
    CHECK(grb->Matrix_wait(call->C, GrB_MATERIALIZE));
}

static Timing checked(Call *call, Timing timing) {
    timing_note(&timing, " (%" PRIu64 " bytes)", call->size);
    expect_matrix(call->trial->grb, call->C, call->trial->graph);
    drop_matrix(call);
    drop_blob(call);
    return timing;
}

static Timing time_writing(const Trial *trial, const void *problem) {
    (void)problem;
    Call call = {.trial = trial};
    Timing timing = measure(trial->budget, drop_blob, write_blob, &call);
    read_blob(&call);
    return checked(&call, timing);
}

static Timing time_reading(const Trial *trial, const void *problem) {
    (void)problem;
    Call call = {.trial = trial};
    write_blob(&call);
    return checked(&call, measure(trial->budget, drop_matrix, read_blob, &call));
}

void bench_serialize(const Arena *arena) {
    compare(arena, NULL, (Contestants){.grapnel = time_writing, .suitesparse = time_writing});
}

void bench_deserialize(const Arena *arena) {
    compare(arena, NULL, (Contestants){.grapnel = time_reading, .suitesparse = time_reading});
}
