// Sharing a context, queues and events with the caller.
#include <pthread.h>

#include "schedule/hold.h"

static cl_command_queue queue_in_use(void) {
    cl_command_queue queue = NULL;
    OK(gn_cl_get_queue(&queue));
    return queue;
}

// It writes, multiplies and reads on one queue, which is held until all three are there.
static void expect_order_on(cl_command_queue queue) {
    static const int32_t in[] = {1, 2, 3, 4};
    int32_t out[4] = {0};
    cl_mem a = BUFFER_OF(0, 0, 0, 0), c = BUFFER_OF(0, 0, 0, 0);
    GrB_Matrix A = caller_wrap(2, 2, a, NULL), C = caller_wrap(2, 2, c, NULL);
    cl_event gate = caller_user_event();
    CL_OK(clEnqueueWriteBuffer(queue, a, CL_FALSE, 0, sizeof in, in, 1, &gate, NULL));
    OK(gn_cl_matrix_mark_changed(A, NULL));
    square_multiply(C, A, A);
    CL_OK(clEnqueueReadBuffer(queue, c, CL_FALSE, 0, sizeof out, out, 0, NULL, NULL));
    caller_complete(gate);
    CL_OK(clFinish(queue));
    ARRAY_HOLDS(out, 7, 10, 15, 22);
}

TEST_ON(cpu, exchange, the_callers_context_and_queue_are_used) {
    cl_device_id device = NULL, device_in_use = NULL;
    cl_context context = caller_new_context(&device), context_in_use = NULL;
    cl_command_queue queue = caller_new_queue(context, 0);
    GIVES(GrB_NULL_POINTER, gn_cl_use_context(NULL, device));
    OK(gn_cl_use_context(context, device));
    OK(gn_cl_use_context(context, device));
    GIVES(GrB_INVALID_VALUE, gn_cl_use_context(caller_new_context(NULL), device));
    OK(gn_cl_get_context(&context_in_use, &device_in_use));
    cr_expect(context_in_use == context && device_in_use == device);
    cr_expect_str_eq(gn_device_in_use()->name, gn_device_best(0)->name);
    OK(gn_cl_use_queue(queue));
    cr_expect_eq(queue_in_use(), queue);
    expect_order_on(queue);
    rig_expect_opencl();
}

TEST_ON(cpu, exchange, grapnel_retains_what_it_is_given) {
    cl_device_id device = NULL;
    cl_context context = caller_new_context(&device);
    cl_command_queue queue = caller_new_queue(context, 0);
    OK(gn_cl_use_context(context, device));
    OK(gn_cl_use_queue(queue));
    GrB_Matrix A = NULL, C = square_blank();
    OK(gn_cl_wrap_matrix(&A, GrB_INT32, 2, 2, BUFFER_OF(1, 2, 3, 4), NULL));
    cl_event gate = caller_user_event();
    OK(gn_cl_matrix_mark_changed(A, gate));
    caller_complete(gate);
    caller_close();
    square_multiply(C, A, A);
    HOLDS(C, "7 10; 15 22");
    GrB_free(&A);
    rig_expect_opencl();
}

TEST_ON(cpu, exchange, asking_for_the_context_opens_the_best_device) {
    cl_device_id device = NULL, listed = NULL;
    cr_expect_null(gn_device_in_use());
    OK(gn_cl_get_context(NULL, &device));
    cr_expect_eq(gn_device_in_use()->index, gn_device_best(0)->index);
    CL_OK(clGetContextInfo(caller_context(), CL_CONTEXT_DEVICES, sizeof listed, &listed, NULL));
    cr_expect_eq(listed, device);
    GIVES(GrB_INVALID_VALUE, gn_cl_use_context(caller_new_context(NULL), device));
}

static void *find_queue(void *queue) {
    *(cl_command_queue *)queue = queue_in_use();
    return NULL;
}

TEST_ON(opencl, exchange, a_queue_is_named_for_one_thread_until_further_notice) {
    cl_command_queue ours = queue_in_use(), theirs = caller_new_queue(caller_context(), 0), elsewhere = NULL;
    expect_order_on(ours);
    OK(gn_cl_use_queue(theirs));
    pthread_t thread;
    cr_assert(pthread_create(&thread, NULL, find_queue, &elsewhere) == 0 && pthread_join(thread, NULL) == 0);
    cr_expect(elsewhere == ours && queue_in_use() == theirs);
    OK(gn_cl_use_queue(NULL));
    cr_expect_eq(queue_in_use(), ours);
}

TEST_ON(opencl, exchange, unsuitable_queues_are_refused) {
    cl_command_queue queue = caller_new_queue(caller_context(), 0);
    OK(gn_cl_use_queue(queue));
    GIVES(GrB_INVALID_VALUE, gn_cl_use_queue(caller_new_queue(caller_new_context(NULL), 0)));
    MESSAGE_HAS("context");
    GIVES(GrB_INVALID_VALUE,
          gn_cl_use_queue(caller_new_queue(caller_context(), CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)));
    MESSAGE_HAS("order");
    cr_expect_eq(queue_in_use(), queue);
    GIVES(GrB_NULL_POINTER, gn_cl_get_queue(NULL));
}

TEST_ON(opencl, exchange, calls_on_different_queues_keep_their_order) {
    GrB_Matrix B = square_blank(), C = square_blank(), other = square_of(5, 6, 7, 8), held = hold_matrix();
    OK(gn_cl_use_queue(caller_new_queue(caller_context(), 0)));
    square_scale(B, held, 2);
    OK(gn_cl_use_queue(caller_new_queue(caller_context(), 0)));
    square_scale(C, B, 3);
    OK(gn_cl_use_queue(NULL));
    square_scale(other, other, 2);
    HOLDS(other, "10 12; 14 16");
    hold_let_go();
    HOLDS(C, "6 12; 18 24");
}

TEST_ON(opencl, exchange, one_thread_may_go_through_any_number_of_queues) {
    GrB_Matrix sum = square_of(0, 0, 0, 0), A = square_of(1, 2, 3, 4);
    for (int k = 0; k < 40; k++) {
        OK(gn_cl_use_queue(caller_new_queue(caller_context(), 0)));
        square_add(sum, sum, A);
    }
    HOLDS(sum, "40 80; 120 160");
}

TEST_ON(opencl, exchange, calls_wait_for_the_callers_events) {
    cl_mem a = BUFFER_OF(0, 0, 0, 0), c = BUFFER_OF(0, 0, 0, 0);
    GrB_Matrix A = caller_wrap(2, 2, a, NULL), C = caller_wrap(2, 2, c, NULL);
    cl_event gate = caller_user_event(), written = NULL, read = NULL;
    OK(gn_cl_wait_for(0, NULL));
    OK(gn_cl_wait_for(1, &gate));
    square_multiply(C, A, A);
    OK(GrB_transpose(C, NULL, NULL, C, NULL));
    OK(gn_cl_matrix_event(&written, C));
    OK(gn_cl_matrix_event(&read, A));
    caller_write(a, (int32_t[]){1, 2, 3, 4}, 4 * sizeof(int32_t));
    cr_expect(!caller_is_complete(written) && !caller_is_complete(read));
    caller_complete(gate);
    CL_OK(clWaitForEvents(2, (cl_event[]){written, read}));
    ARRAY_HOLDS(caller_read(c), 7, 15, 10, 22);
    CL_OK(clReleaseEvent(written));
    CL_OK(clReleaseEvent(read));
}

TEST_ON(opencl, exchange, the_callers_events_still_hold_on_another_queue) {
    cl_mem a = BUFFER_OF(0, 0, 0, 0), c = BUFFER_OF(0, 0, 0, 0);
    GrB_Matrix A = caller_wrap(2, 2, a, NULL), C = caller_wrap(2, 2, c, NULL);
    cl_event gate = caller_user_event(), done = NULL;
    // Once compiled, a kernel that is not held back ends long before the pause does.
    square_multiply(C, A, A);
    ARRAY_HOLDS(caller_read_matrix(c, C), 0, 0, 0, 0);
    OK(gn_cl_wait_for(1, &gate));
    OK(gn_cl_use_queue(caller_new_queue(caller_context(), 0)));
    square_multiply(C, A, A);
    OK(gn_cl_matrix_event(&done, C));
    nanosleep(&(struct timespec){.tv_nsec = 100000000}, NULL);
    cr_expect_not(caller_is_complete(done));
    caller_write(a, (int32_t[]){1, 2, 3, 4}, 4 * sizeof(int32_t));
    caller_complete(gate);
    CL_OK(clWaitForEvents(1, &done));
    CL_OK(clReleaseEvent(done));
    ARRAY_HOLDS(caller_read(c), 7, 10, 15, 22);
}

TEST_ON(opencl, exchange, an_event_covers_a_submitted_schedule) {
    cl_mem c = BUFFER_OF(0, 0, 0, 0);
    GrB_Matrix C = caller_wrap(2, 2, c, NULL), held = hold_matrix();
    cl_event done = NULL;
    rig_begin();
    square_multiply(C, held, held);
    rig_submit();
    OK(gn_cl_matrix_event(&done, C));
    cr_expect_not(caller_is_complete(done));
    hold_let_go();
    CL_OK(clWaitForEvents(1, &done));
    CL_OK(clReleaseEvent(done));
    ARRAY_HOLDS(caller_read(c), 7, 10, 15, 22);

    OK(gn_cl_matrix_event(&done, square_blank()));
    CL_OK(clWaitForEvents(1, &done));
    CL_OK(clReleaseEvent(done));
}

TEST_ON(opencl, exchange, events_of_another_context_are_refused) {
    GrB_Matrix A = caller_wrap(2, 2, BUFFER_OF(1, 2, 3, 4), NULL);
    cl_event foreign = clCreateUserEvent(caller_new_context(NULL), NULL);
    GIVES(GrB_INVALID_VALUE, gn_cl_wait_for(1, &foreign));
    MESSAGE_HAS("context");
    GIVES(GrB_INVALID_VALUE, gn_cl_matrix_mark_changed(A, foreign));
    GIVES(GrB_NULL_POINTER, gn_cl_wait_for(1, NULL));
    square_scale(A, A, 2);
    HOLDS(A, "2 4; 6 8");
    caller_complete(foreign);
    CL_OK(clReleaseEvent(foreign));
}

// The caller's own command, between two of Grapnel's: it copies the first row over the second.
static GrB_Info repeat_first_row(void *A) {
    gn_cl_buffers buffers = GN_CL_BUFFERS_DEFAULTS;
    size_t row = 2 * sizeof(int32_t);
    OK(gn_cl_matrix_share(&buffers, A));
    CL_OK(clEnqueueCopyBuffer(queue_in_use(), buffers.values, buffers.values, 0, row, row, 0, NULL, NULL));
    return gn_cl_matrix_mark_changed(A, NULL);
}

TEST_ON(opencl, exchange, a_callback_may_enqueue_commands) {
    GrB_Matrix A = square_of(1, 2, 3, 4), B = caller_wrap(2, 2, BUFFER_OF(0, 0, 0, 0), NULL);
    int32_t out[4] = {0};
    rig_begin();
    square_scale(B, A, 2);
    RECORD_CALLBACK(repeat_first_row, B, GN_WRITES(B));
    OK(gn_matrix_download(out, 4, NULL, B, NULL));
    rig_run();
    ARRAY_HOLDS(out, 2, 4, 2, 4);
    square_set(A, 5, 6, 7, 8);
    rig_run();
    ARRAY_HOLDS(out, 10, 12, 10, 12);
}

TEST_ON(opencl, exchange, an_event_that_ends_in_error_leaves_the_rest_to_the_cpu) {
    GrB_Matrix wrapped = caller_wrap(2, 2, BUFFER_OF(1, 2, 3, 4), NULL), A = square_of(1, 2, 3, 4),
               C = square_blank();
    square_scale(C, A, 2);
    HOLDS(A, "1 2; 3 4");
    cl_event gate = caller_user_event();
    OK(gn_cl_matrix_mark_changed(wrapped, gate));
    CL_OK(clSetUserEventStatus(gate, CL_OUT_OF_RESOURCES));
    cl_int state = CL_COMPLETE;
    CL_OK(clGetEventInfo(gate, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL));
    if (state == CL_COMPLETE)
        cr_skip_test("the driver does not keep the error of a user event");
    GIVES(GrB_PANIC, GrB_wait(wrapped, GrB_MATERIALIZE));
    MESSAGE_HAS("failed", "CPU");
    GIVES(GrB_INVALID_OBJECT, GrB_Matrix_extractElement(&(int32_t){0}, C, 0, 0));
    uint64_t on_device = tasks_on("opencl");
    square_multiply(C, A, A);
    HOLDS(C, "7 10; 15 22");
    cr_expect_eq(tasks_on("opencl"), on_device);
    rig_forget_tasks();
}
