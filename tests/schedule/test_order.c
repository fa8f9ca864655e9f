// Order from reads and writes. The first task is held back, and independent work lets it go.
#include <pthread.h>

#include "schedule/hold.h"

// On OpenCL, results land in its very memory, so only waiting keeps a write from an earlier reader.
static GrB_Matrix overwritable(void) {
    return rig_is_on_opencl() ? caller_wrap(2, 2, BUFFER_OF(10, 20, 30, 40), NULL)
                              : square_of(10, 20, 30, 40);
}

TEST_ON_BOTH(schedule, reads_follow_a_write) {
    GrB_Matrix B = overwritable(), C = square_blank(), D = square_blank(), held = hold_matrix();
    int32_t out[4] = {0};
    size_t first = gn_schedule_task_count(rig_schedule);
    rig_begin();
    square_scale(B, held, 2);
    square_scale(C, B, 3);
    square_scale(D, B, 5);
    OK(gn_matrix_download(out, 4, NULL, B, NULL));
    hold_record_letting_go();
    rig_run();
    HOLDS(C, "6 12; 18 24");
    HOLDS(D, "10 20; 30 40");
    ARRAY_HOLDS(out, 2, 4, 6, 8);
    cr_expect_neq(rig_task(first + 1)->queue, rig_task(first + 2)->queue);
}

// The first successor of a task shares its queue, so in these the write comes second.
TEST_ON_BOTH(schedule, a_write_follows_a_read) {
    GrB_Matrix X = overwritable(), Y = square_of(7, 7, 8, 8), B = square_blank(), held = hold_matrix();
    size_t first = gn_schedule_task_count(rig_schedule);
    rig_begin();
    square_add(B, held, X);
    square_scale(B, B, 2);
    square_scale(X, Y, 3);
    hold_record_letting_go();
    rig_run();
    HOLDS(B, "22 44; 66 88");
    HOLDS(X, "21 21; 24 24");
    cr_expect_neq(rig_task(first)->queue, rig_task(first + 2)->queue);
}

TEST_ON_BOTH(schedule, an_upload_follows_a_write_and_a_read) {
    GrB_Matrix X = overwritable(), Y = overwritable(), held = hold_matrix();
    const int32_t in[] = {5, 6, 7, 8};
    rig_begin();
    square_add(X, held, Y);
    square_add(held, X, held);
    OK(gn_matrix_upload(X, in, 4, NULL, NULL));
    OK(gn_matrix_upload(Y, in, 4, NULL, NULL));
    hold_record_letting_go();
    rig_run();
    HOLDS(held, "12 24; 36 48");
    HOLDS(X, "5 6; 7 8");
    HOLDS(Y, "5 6; 7 8");
}

static GrB_Info negate_element(void *element) {
    *(int32_t *)element *= -1;
    return GrB_SUCCESS;
}

TEST_ON_BOTH(schedule, overlapping_arrays_give_order_too) {
    GrB_Matrix B = square_blank(), held = hold_matrix();
    int32_t array[6] = {0, 0, 0, 0, 5, 6};
    rig_begin();
    OK(gn_matrix_download(array, 4, NULL, held, NULL));
    RECORD_CALLBACK(negate_element, &array[3], GN_WRITES_ARRAY(&array[3], sizeof(int32_t)));
    OK(gn_matrix_upload(B, array, 6, GN_LAYOUT(.offset = 2), NULL));
    RECORD_CALLBACK(negate_element, &array[5], GN_WRITES_ARRAY(&array[5], sizeof(int32_t)));
    hold_record_letting_go();
    rig_run();
    HOLDS(B, "3 -4; 5 6");
    ARRAY_HOLDS(array, 1, 2, 3, -4, 5, -6);
}

static GrB_Info let_go_if_downloaded(void *out) {
    ARRAY_HOLDS(out, 67, 78, 91, 106);
    hold_let_go();
    return GrB_SUCCESS;
}

// If the second chain shared a queue with a command of the first, it would never end.
TEST_ON_BOTH(schedule, a_chain_passes_one_that_is_held) {
    GrB_Matrix A = square_blank(), B = square_blank(), C = square_blank(), held = hold_matrix();
    int32_t in[] = {5, 6, 7, 8}, first_out[4] = {0}, second_out[4] = {0};
    size_t first = gn_schedule_task_count(rig_schedule);
    rig_begin();
    square_multiply(A, held, held);
    OK(gn_matrix_download(first_out, 4, NULL, A, NULL));
    OK(gn_matrix_upload(B, in, 4, NULL, NULL));
    square_multiply(C, B, B);
    OK(gn_matrix_download(second_out, 4, NULL, C, NULL));
    RECORD_CALLBACK(let_go_if_downloaded, second_out, GN_READS_ARRAY(second_out, sizeof second_out));
    rig_run();
    ARRAY_HOLDS(first_out, 7, 10, 15, 22);
    const size_t apart[] = {first, first + 2, first + 3, first + 4};
    for (size_t i = 0; i < 4; i++)
        for (size_t j = 0; j < i; j++)
            cr_expect_neq(rig_task(apart[i])->queue, rig_task(apart[j])->queue, "%zu and %zu", apart[i],
                          apart[j]);
}

static GrB_Info meet(void *barrier) {
    pthread_barrier_wait(barrier);
    return GrB_SUCCESS;
}

TEST_ON(cpu, schedule, readers_of_one_object_run_together) {
    enum { READERS = 4 };
    GrB_Matrix A = square_of(1, 2, 3, 4);
    pthread_barrier_t barrier;
    pthread_barrier_init(&barrier, NULL, READERS);
    rig_begin();
    for (int k = 0; k < READERS; k++)
        RECORD_CALLBACK(meet, &barrier, GN_READS(A));
    rig_run();
    pthread_barrier_destroy(&barrier);
}

TEST_ON_BOTH(schedule, a_held_schedule_is_not_complete_and_holds_up_no_other_call) {
    GrB_Matrix B = square_blank(), other = square_of(5, 6, 7, 8), held = hold_matrix();
    rig_begin();
    square_add(B, held, other);
    rig_submit();
    GrB_Matrix C = square_blank();
    square_scale(C, other, 2);
    HOLDS(C, "10 12; 14 16");
    cr_expect_not(rig_is_complete());
    cr_expect_null(gn_schedule_get_task(rig_schedule, 0));
    GIVES(GrB_INVALID_VALUE, gn_schedule_submit(rig_schedule));
    GIVES(GrB_INVALID_VALUE, gn_schedule_begin(rig_schedule));
    hold_let_go();
    OK(gn_schedule_wait(rig_schedule));
    cr_expect(rig_is_complete());
    HOLDS(B, "6 8; 10 12");
}

TEST_ON_BOTH(schedule, a_later_read_waits_by_itself) {
    GrB_Matrix B = overwritable(), C = square_blank(), held = hold_matrix();
    rig_begin();
    square_scale(B, held, 2);
    hold_record_letting_go();
    rig_submit();
    square_scale(C, B, 3);
    HOLDS(C, "6 12; 18 24");
}

TEST_ON_BOTH(schedule, a_later_write_waits_by_itself) {
    GrB_Matrix X = overwritable(), B = square_blank(), held = hold_matrix();
    rig_begin();
    square_add(B, held, X);
    hold_record_letting_go();
    rig_submit();
    square_set(X, 5, 6, 7, 8);
    HOLDS(B, "11 22; 33 44");
    HOLDS(X, "5 6; 7 8");
}

static GrB_Info change_element(GrB_Matrix A) {
    return GrB_Matrix_setElement(A, 0, 0, 0);
}

static GrB_Info remove_element(GrB_Matrix A) {
    return GrB_Matrix_removeElement(A, 0, 0);
}

static GrB_Info fill_gaps(GrB_Matrix A) {
    return gn_matrix_convert(A, GN_FORMAT_CSR, literal_scalar(GrB_INT32, "9"));
}

static GrB_Info zero_through_a_copy(GrB_Matrix A) {
    GrB_Matrix copy = NULL;
    OK(GrB_Matrix_dup(&copy, A));
    square_scale(A, copy, 0);
    return GrB_free(&copy);
}

TEST_ON(cpu, schedule, later_edits_wait_by_themselves) {
    GrB_Info (*const edits[])(GrB_Matrix) = {change_element, remove_element, GrB_Matrix_clear, fill_gaps,
                                             zero_through_a_copy};
    for (size_t k = 0; k < sizeof edits / sizeof edits[0]; k++) {
        GrB_Matrix X = literal_matrix(GrB_INT32, "10 20; 30 _"), B = square_blank(), held = hold_matrix();
        rig_begin();
        square_add(B, held, X);
        hold_record_letting_go();
        rig_submit();
        OK(edits[k](X));
        HOLDS(B, "11 22; 33 4");
        gn_schedule_free(&rig_schedule);
        OK(gn_schedule_new(&rig_schedule));
    }
}

TEST_ON_BOTH(schedule, submissions_keep_their_order) {
    GrB_Matrix X = overwritable(), B = square_blank(), C = square_blank(), held = hold_matrix();
    gn_schedule *second = NULL;
    rig_begin();
    square_add(B, held, X);
    rig_end();
    OK(gn_schedule_new(&second));
    OK(gn_schedule_begin(second));
    square_scale(X, X, 2);
    square_add(C, B, X);
    OK(gn_schedule_end(second));
    rig_submit();
    OK(gn_schedule_submit(second));
    bool is_complete = true;
    OK(gn_schedule_poll(&is_complete, second));
    cr_expect_not(is_complete);
    hold_let_go();
    gn_schedule_free(&second);
    cr_expect_null(second);
    HOLDS(C, "31 62; 93 124");
}

TEST_ON_BOTH(schedule, objects_may_be_freed_while_it_runs) {
    GrB_Matrix X = NULL, B = square_blank(), held = hold_matrix();
    OK(GrB_Matrix_new(&X, GrB_INT32, 2, 2));
    square_set(X, 10, 20, 30, 40);
    rig_begin();
    square_add(B, held, X);
    rig_submit();
    OK(GrB_free(&X));
    // It would take the freed memory.
    HOLDS(square_of(5, 6, 7, 8), "5 6; 7 8");
    hold_let_go();
    HOLDS(B, "11 22; 33 44");
}

static GrB_Info check_released(void *gate) {
    return caller_is_complete(gate) ? GrB_SUCCESS : GrB_PANIC;
}

TEST_ON(opencl, schedule, all_of_it_waits_for_the_callers_events) {
    cl_mem memory = BUFFER_OF(0, 0, 0, 0);
    GrB_Matrix A = caller_wrap(2, 2, memory, NULL), B = square_blank();
    cl_event gates[] = {caller_user_event(), caller_user_event()};
    rig_begin();
    square_scale(B, A, 2);
    OK(gn_schedule_add_callback(rig_schedule, check_released, gates[1], NULL, 0));
    rig_end();
    OK(gn_cl_wait_for(2, gates));
    rig_submit();
    caller_complete(gates[0]);
    caller_write(memory, (int32_t[]){1, 2, 3, 4}, 4 * sizeof(int32_t));
    cr_expect_not(rig_is_complete());
    caller_complete(gates[1]);
    OK(gn_schedule_wait(rig_schedule));
    HOLDS(B, "2 4; 6 8");
}
