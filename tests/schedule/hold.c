#include "schedule/hold.h"

#include <semaphore.h>

static const int32_t late_values[] = {1, 2, 3, 4};
static GrB_Matrix witness;
static cl_mem memory;
static cl_event gate;
static sem_t permission;

static GrB_Info write_when_allowed(void *A) {
    while (sem_wait(&permission) != 0)
        continue;
    return gn_matrix_upload(A, late_values, 4, NULL, NULL);
}

GrB_Matrix hold_matrix(void) {
    witness = square_of(5, 6, 7, 8);
    if (rig_is_on_opencl()) {
        memory = BUFFER_OF(0, 0, 0, 0);
        gate = caller_user_event();
        GrB_Matrix A = caller_wrap(2, 2, memory, NULL);
        OK(gn_cl_matrix_mark_changed(A, gate));
        return A;
    }
    GrB_Matrix A = square_of(0, 0, 0, 0);
    sem_init(&permission, 0, 0);
    rig_begin();
    RECORD_CALLBACK(write_when_allowed, A, GN_WRITES(A));
    rig_end();
    return A;
}

void hold_let_go(void) {
    if (rig_is_on_opencl()) {
        caller_write(memory, late_values, sizeof late_values);
        caller_complete(gate);
    } else {
        sem_post(&permission);
    }
}

static GrB_Info let_go(void *unused) {
    (void)unused;
    hold_let_go();
    return GrB_SUCCESS;
}

void hold_record_letting_go(void) {
    square_scale(witness, witness, 2);
    RECORD_CALLBACK(let_go, NULL, GN_READS(witness));
}
