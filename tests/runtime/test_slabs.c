// Small blocks as parts of larger buffers. Only GPUs have these unless they are asked for.
#include "opencl/pool.h"
#include "schedule/caller.h"
#include "support/settings.h"

enum { SLAB_BYTES = 65536 };

static void start(void) {
    set_tuning("slab_bytes", SLAB_BYTES);
    rig_start("opencl");
}

TestSuite(slabs, .init = start, .fini = rig_stop);

static cl_mem handed_out(GrB_Matrix A) {
    gn_cl_buffers buffers = GN_CL_BUFFERS_DEFAULTS;
    OK(gn_cl_matrix_share(&buffers, A));
    return buffers.values;
}

Test(slabs, are_counted_whole) {
    cr_expect_eq(pool_held_bytes(), 0);
    for (int32_t k = 0; k < 10; k++) {
        square_of(k, 2, 3, 4);
        cr_expect_eq(pool_held_bytes(), SLAB_BYTES);
    }
}

Test(slabs, a_small_matrix_is_handed_out_in_a_buffer_of_its_own) {
    GrB_Matrix neighbour = square_of(5, 6, 7, 8), A = square_of(1, 2, 3, 4);
    cl_mem memory = handed_out(A), parent = NULL;
    CL_OK(clGetMemObjectInfo(memory, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof(cl_mem), &parent, NULL));
    cr_expect_null(parent);
    ARRAY_HOLDS(caller_read_matrix(memory, A), 1, 2, 3, 4);
    caller_write(memory, (int32_t[]){10, 20, 30, 40}, 4 * sizeof(int32_t));
    OK(gn_cl_matrix_mark_changed(A, NULL));
    square_add(A, A, neighbour);
    ARRAY_HOLDS(caller_read_matrix(memory, A), 15, 26, 37, 48);
    HOLDS(neighbour, "5 6; 7 8");
}

// Those that stay must not each keep a slab alive.
Test(slabs, many_hand_outs_hold_no_more_than_a_few) {
    enum { SIDE = 32, CELLS = SIDE * SIDE };
    static const int32_t array[CELLS] = {1};
    uint64_t held = 0;
    for (int32_t round = 0; round < 20; round++) {
        handed_out(square_of(round, 2, 3, 4));
        for (int k = 0; k < 20; k++) {
            GrB_Matrix A = NULL;
            OK(GrB_Matrix_new(&A, GrB_INT32, SIDE, SIDE));
            OK(gn_matrix_upload(A, array, CELLS, NULL, NULL));
            caller_read_matrix(handed_out(A), A);
            OK(GrB_free(&A));
        }
        held = round ? held : pool_held_bytes();
    }
    cr_expect_eq(held, SLAB_BYTES);
    cr_expect_eq(pool_held_bytes(), held);
}
