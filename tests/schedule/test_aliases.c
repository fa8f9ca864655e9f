// Objects that wrap the same memory, and memory that the host may not touch.
#include "schedule/caller.h"
#include "support/dice.h"

TEST_ON(opencl, exchange, a_write_through_one_wrapper_reaches_the_copies_and_caches_of_another) {
    cl_mem memory = BUFFER_OF(1, 2, 3, 4);
    GrB_Matrix A = caller_wrap(2, 2, memory, NULL);
    GrB_Vector tail = caller_wrap_vector(2, memory, GN_LAYOUT(.offset = 2));
    HOLDS(tail, "3 4");
    square_scale(A, A, 10);
    HOLDS(tail, "30 40");
    HOLDS(A, "10 20; 30 40");
    OK(GrB_Vector_setElement(tail, 7, 0));
    HOLDS(A, "10 20; 7 40");
    caller_read_matrix(memory, A);
    caller_write(memory, (int32_t[]){5, 6, 7, 8}, 4 * sizeof(int32_t));
    OK(gn_cl_matrix_mark_changed(A, NULL));
    HOLDS(tail, "7 8");
}

TEST_ON(opencl, exchange, buffers_that_were_handed_out_have_aliases_too) {
    GrB_Matrix A = square_of(1, 2, 3, 4);
    gn_cl_buffers buffers = GN_CL_BUFFERS_DEFAULTS;
    OK(gn_cl_matrix_share(&buffers, A));
    GrB_Matrix B = caller_wrap(2, 2, buffers.values, NULL);
    HOLDS(A, "1 2; 3 4");
    square_scale(B, B, 2);
    HOLDS(A, "2 4; 6 8");
}

// The write waits on one queue for an event, and the read is on another.
TEST_ON(opencl, exchange, a_read_of_one_wrapper_follows_a_write_of_another_across_queues) {
    cl_mem memory = BUFFER_OF(1, 2, 3, 4);
    GrB_Matrix A = caller_wrap(2, 2, memory, NULL), B = caller_wrap(2, 2, memory, NULL), C = square_blank();
    GrB_Matrix late = caller_wrap(2, 2, BUFFER_OF(5, 6, 7, 8), NULL);
    cl_event gate = caller_user_event();
    OK(gn_cl_matrix_mark_changed(late, gate));
    OK(gn_cl_use_queue(caller_new_queue(caller_context(), 0)));
    square_scale(A, late, 2);
    OK(gn_cl_use_queue(NULL));
    square_scale(C, B, 10);
    caller_complete(gate);
    HOLDS(C, "100 120; 140 160");
}

// The schedule is put in order before the second wrapper has an alias, and again afterwards.
TEST_ON(opencl, exchange, a_schedule_orders_wrappers_that_overlap_and_no_others) {
    cl_mem memory = BUFFER_OF(1, 2, 3, 4, 5, 6, 7, 8);
    GrB_Matrix first = caller_wrap(2, 2, memory, NULL),
               second = caller_wrap(2, 2, memory, GN_LAYOUT(.offset = 4));
    rig_begin();
    square_scale(first, first, 2);
    square_scale(second, second, 3);
    rig_run();
    cr_expect_neq(rig_task(0)->queue, rig_task(1)->queue);

    GrB_Matrix middle = caller_wrap(2, 2, memory, GN_LAYOUT(.offset = 2));
    cr_expect_eq(rig_task(0)->queue, rig_task(1)->queue);
    GrB_Matrix C = square_blank();
    rig_begin();
    square_scale(C, middle, 1);
    rig_submit();
    square_scale(first, first, 0);
    HOLDS(C, "12 16; 45 54");
    HOLDS(middle, "0 0; 45 54");
}

TEST_ON(opencl, exchange, buffers_that_bar_the_host_are_read_and_written_all_the_same) {
    const cl_mem_flags bars[] = {CL_MEM_HOST_NO_ACCESS, CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_WRITE_ONLY};
    for (size_t k = 0; k < LENGTH_OF(bars); k++) {
        cl_mem memory = caller_buffer_in(caller_context(), bars[k], (int32_t[]){1, 2, 3, 4}, 16);
        GrB_Matrix A = caller_wrap(2, 2, memory, NULL);
        int32_t out[4] = {0};
        HOLDS(A, "1 2; 3 4");
        OK(gn_matrix_upload(A, (int32_t[]){5, 6, 7, 8}, 4, NULL, NULL));
        OK(GrB_Matrix_setElement(A, 9, 1, 0));
        OK(gn_matrix_download(out, 4, NULL, A, NULL));
        ARRAY_HOLDS(out, 5, 6, 9, 8);
    }
}
