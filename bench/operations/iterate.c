// A walk over every entry with a row iterator, on one thread. Each step is a call through a pointer, as in a
// binding, since this program cannot have the inline code of both libraries.
#include "catalog.h"

typedef struct {
    const Trial *trial;
    GxB_Iterator iterator;
    uint64_t checksum;
} Call;

static uint64_t term(uint64_t row, uint64_t column, float value) {
    return 3 * row + 5 * column + (value > 1);
}

static void walk(void *state) {
    Call *call = state;
    const Library *grb = call->trial->grb;
    GxB_Iterator it = call->iterator;
    uint64_t checksum = 0;
    CHECK(grb->rowIterator_attach(it, call->trial->A, NULL));
    // Only GxB_EXHAUSTED is neither of these, and its number differs between SuiteSparse's versions.
    for (GrB_Info info = grb->rowIterator_seekRow(it, 0); info == GrB_SUCCESS || info == GrB_NO_VALUE;
         info = grb->rowIterator_nextRow(it)) {
        GrB_Index row = grb->rowIterator_getRowIndex(it);
        for (; info == GrB_SUCCESS; info = grb->rowIterator_nextCol(it))
            checksum += term(row, grb->rowIterator_getColIndex(it), grb->Iterator_get_FP32(it));
    }
    call->checksum = checksum;
}

static Timing time_graphblas(const Trial *trial, const void *checksum) {
    Call call = {.trial = trial};
    CHECK(trial->grb->Iterator_new(&call.iterator));
    Timing timing = measure(trial->budget, NULL, walk, &call);
    expect(call.checksum == *(const uint64_t *)checksum, "the entries are not those of the graph");
    trial->grb->Iterator_free(&call.iterator);
    return timing;
}

void bench_iterate(const Arena *arena) {
    const Csr *A = &arena->graph;
    uint64_t checksum = 0;
    for (uint32_t row = 0; row < A->size; row++)
        for (uint32_t k = A->offsets[row]; k < A->offsets[row + 1]; k++)
            checksum += term(row, A->columns[k], A->values[k]);
    compare(arena, &checksum, (Contestants){.grapnel = time_graphblas, .suitesparse = time_graphblas});
}
