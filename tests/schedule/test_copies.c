// Copies that return an event.
#include <sched.h>

#include "schedule/hold.h"

static bool has_completed(gn_event *event) {
    bool is_complete = false;
    OK(gn_event_poll(&is_complete, event));
    return is_complete;
}

TEST_ON_BOTH(schedule, asynchronous_copies_return_at_once_and_keep_their_order) {
    GrB_Matrix B = square_blank(), held = hold_matrix();
    int32_t in[] = {5, 6, 7, 8}, out[4] = {0};
    gn_event *copied = NULL, *downloaded = NULL, *uploaded = NULL;
    rig_submit();
    OK(gn_matrix_copy(B, held, NULL, &copied));
    OK(gn_matrix_download(out, 4, NULL, B, &downloaded));
    OK(gn_matrix_upload(B, in, 4, NULL, &uploaded));
    cr_expect(!has_completed(copied) && !has_completed(downloaded));
    hold_let_go();
    while (!has_completed(downloaded))
        sched_yield();
    ARRAY_HOLDS(out, 1, 2, 3, 4);
    OK(gn_event_wait(copied));
    OK(gn_event_wait(copied));
    HOLDS(B, "5 6; 7 8");
    gn_event_free(&copied), gn_event_free(&downloaded), gn_event_free(&uploaded);
    cr_expect_null(copied);
    gn_event_free(&copied);
    gn_event_free(NULL);
}

// All of them are waiting at once, for one object or for the one before.
TEST_ON(cpu, schedule, thousands_of_waiting_copies_keep_their_order) {
    enum { COUNT = 5000 };
    static int32_t in[COUNT][4], out[COUNT][4];
    static gn_event *events[COUNT][2];
    GrB_Matrix held = hold_matrix();
    rig_submit();
    for (int32_t k = 0; k < COUNT; k++) {
        in[k][3] = k;
        OK(gn_matrix_upload(held, in[k], 4, NULL, &events[k][0]));
        OK(gn_matrix_download(out[k], 4, NULL, held, &events[k][1]));
    }
    cr_expect(!has_completed(events[0][0]));
    hold_let_go();
    for (size_t k = COUNT; k-- > 0;) {
        gn_event_free(&events[k][1]);
        gn_event_free(&events[k][0]);
    }
    cr_expect_arr_eq(out, in, sizeof out);
}

// The vector spans many slots of staging memory.
TEST_ON_BOTH(schedule, an_array_is_free_once_its_event_is_complete) {
    enum { SIZE = 5000 };
    static int32_t in[SIZE], out[SIZE];
    for (int32_t k = 0; k < SIZE; k++)
        in[k] = k;
    GrB_Vector v = NULL;
    gn_event *event = NULL;
    OK(GrB_Vector_new(&v, GrB_INT32, SIZE));
    OK(gn_vector_upload(v, in, SIZE, NULL, &event));
    OK(gn_event_wait(event));
    gn_event_free(&event);
    memset(in, 0, sizeof in);
    OK(GrB_apply(v, NULL, NULL, GrB_TIMES_INT32, v, 2, NULL));
    OK(gn_vector_download(out, SIZE, NULL, v, &event));
    GrB_free(&v);
    gn_event_free(&event);
    for (int32_t k = 0; k < SIZE; k++)
        in[k] = 2 * k;
    cr_expect_arr_eq(out, in, sizeof out);
}

TEST_ON(cpu, schedule, an_event_carries_the_failure_of_its_copy) {
    GrB_Matrix A = square_of(1, 2, 3, 4), packed = NULL;
    gn_event *event = NULL;
    bool is_complete = false;
    OK(gn_matrix_new(&packed, GrB_INT32, 2, 2, GN_FORMAT_PACKED_UPPER));
    OK(gn_matrix_copy(packed, A, NULL, &event));
    GIVES(GrB_INVALID_VALUE, gn_event_wait(event));
    MESSAGE_HAS("outside", "2 x 2");
    GIVES(GrB_INVALID_VALUE, gn_event_poll(&is_complete, event));
    cr_expect(is_complete);
    gn_event_free(&event);
    HOLDS(packed, "_ _; _ _");
    GrB_free(&packed);

    GIVES(GrB_INVALID_VALUE, gn_matrix_upload(A, (int32_t[]){1, 2, 3}, 3, NULL, &event));
    cr_expect_null(event);
    GIVES(GrB_NULL_POINTER, gn_event_wait(NULL));
    GIVES(GrB_NULL_POINTER, gn_event_poll(&is_complete, NULL));
}
