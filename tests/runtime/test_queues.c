// Order between queues. A missing dependency usually stays hidden, so the first queue is held back by a user
// event until the second has had every chance to overtake it.
#include <unistd.h>

#include "opencl/pool.h"
#include "opencl/transfer.h"
#include "runtime/fixtures.h"

static GrB_Info enqueue_gate(cl_command_queue handle, void *gate) {
    return opencl_check(clEnqueueBarrierWithWaitList(handle, 1, (cl_event *)gate, NULL), "the gate");
}

static cl_event hold(unsigned queue) {
    cl_event gate = clCreateUserEvent(opencl_context(), NULL);
    OK(queue_submit(queue, NULL, 0, enqueue_gate, &gate));
    return gate;
}

static void let_go(cl_event gate, unsigned other_queue) {
    OK(queue_flush(other_queue));
    usleep(50000);
    cr_assert(clSetUserEventStatus(gate, CL_COMPLETE) == CL_SUCCESS && clReleaseEvent(gate) == CL_SUCCESS);
}

static Block *block_holding(int value) {
    Block *block = NULL;
    OK(pool_take_block(&block, sizeof value, 0));
    OK(transfer_upload(0, block, &value, sizeof value));
    OK(queue_finish(0));
    return block;
}

static int take_value(Block *block) {
    int value = 0;
    OK(transfer_download(0, &value, block, 0, sizeof value));
    pool_return_block(block);
    return value;
}

Test(queues, a_read_follows_a_write_on_another_queue) {
    library_start("opencl");
    Block *a = block_holding(1), *b = block_holding(2), *c = block_holding(3);
    cl_event gate = hold(1);
    OK(transfer_copy(1, b, a, sizeof(int)));
    OK(transfer_copy(2, c, b, sizeof(int)));
    let_go(gate, 2);
    cr_expect(take_value(c) == 1 && take_value(b) == 1 && take_value(a) == 1);
    library_stop();
}

Test(queues, a_write_follows_a_read_on_another_queue) {
    library_start("opencl");
    Block *a = block_holding(1), *b = block_holding(2), *c = block_holding(3);
    cl_event gate = hold(1);
    OK(transfer_copy(1, b, a, sizeof(int)));
    OK(transfer_copy(2, a, c, sizeof(int)));
    let_go(gate, 2);
    cr_expect(take_value(b) == 1 && take_value(a) == 3 && take_value(c) == 3);
    library_stop();
}

Test(queues, a_block_in_use_is_reused_only_on_its_own_queue) {
    library_start("opencl");
    Block *a = block_holding(1), *b = block_holding(2), *other = NULL, *own = NULL;
    cl_event gate = hold(1);
    OK(transfer_copy(1, b, a, sizeof(int)));
    pool_return_block(a);
    OK(pool_take_block(&other, sizeof(int), 2));
    OK(pool_take_block(&own, sizeof(int), 1));
    cr_expect(other != a && own == a);
    let_go(gate, 2);
    cr_expect_eq(take_value(b), 1);
    pool_return_block(other);
    pool_return_block(own);
    library_stop();
}

// With the queue held, any wait for the device would hang.
Test(queues, non_blocking_calls_do_not_wait_for_the_device, .timeout = 120) {
    library_start("opencl");
    GrB_Matrix A = band_matrix(200, 3);
    GrB_Vector u = constant_vector(200, 1);
    OK(GrB_mxv(u, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, A, u, NULL));
    OK(GrB_wait(u, GrB_MATERIALIZE));
    cl_event gate = hold(0);
    OK(GrB_mxv(u, NULL, GrB_PLUS_INT32, GrB_PLUS_TIMES_SEMIRING_INT32, A, u, NULL));
    OK(GrB_apply(u, NULL, NULL, GrB_AINV_INT32, u, NULL));
    GrB_free(&A);
    let_go(gate, 0);
    cr_expect_eq(sum_of(u), -200L * (6 + 36));
    GrB_free(&u);
    library_stop();
}
