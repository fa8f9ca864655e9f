#include "model.h"

enum { FULL_ROW = 7 };

int32_t model_matrix(GrB_Index row, GrB_Index column) {
    uint64_t bits = (row * SIZE + column + 1) * 0x9e3779b97f4a7c15u;
    bits = ((bits ^ (bits >> 32)) * 0xbf58476d1ce4e5b9u) >> 32;
    bool present = row == FULL_ROW || (row % 11 != 10 && column != FULL_ROW && bits % 75 == 0);
    return present ? (int32_t)(1 + bits / 75 % 9) : 0;
}

int32_t model_vector(Density density, GrB_Index index) {
    return density == DENSE || index % 97 == FULL_ROW ? (int32_t)(1 + index % 5) : 0;
}

GrB_Index model_entries(void) {
    GrB_Index count = 0;
    for (GrB_Index i = 0; i < SIZE; i++)
        for (GrB_Index j = 0; j < SIZE; j++)
            count += model_matrix(i, j) != 0;
    return count;
}

// By setElement and in reverse, so that the library has as much as possible left to put off.
Shared shared_new(void) {
    Shared shared = {0};
    MUST(GrB_Matrix_new(&shared.A, GrB_INT32, SIZE, SIZE));
    for (GrB_Index i = SIZE; i-- > 0;)
        for (GrB_Index j = SIZE; j-- > 0;)
            if (model_matrix(i, j))
                MUST(GrB_Matrix_setElement_INT32(shared.A, model_matrix(i, j), i, j));
    MUST(GrB_Matrix_wait(shared.A, GrB_COMPLETE));
    for (Density density = SPARSE; density <= DENSE; density++) {
        MUST(GrB_Vector_new(&shared.u[density], GrB_INT32, SIZE));
        for (GrB_Index i = SIZE; i-- > 0;)
            if (model_vector(density, i))
                MUST(GrB_Vector_setElement_INT32(shared.u[density], model_vector(density, i), i));
        MUST(GrB_Vector_wait(shared.u[density], GrB_COMPLETE));
    }
    return shared;
}

void shared_free(Shared *shared) {
    MUST(GrB_Matrix_free(&shared->A));
    MUST(GrB_Vector_free(&shared->u[SPARSE]));
    MUST(GrB_Vector_free(&shared->u[DENSE]));
}

void must_succeed(GrB_Info info, const char *call) {
    if (info == GrB_SUCCESS)
        return;
    fprintf(stderr, "%s gave %d: %s\n", call, info, gn_last_error());
    _Exit(1);
}

void start_thread(pthread_t *thread, void *(*function)(void *), void *argument) {
    if (pthread_create(thread, NULL, function, argument) == 0)
        return;
    fputs("cannot start a thread\n", stderr);
    _Exit(1);
}
