// Tasks that fail as they run, and calls that a schedule refuses.
#include "grapnel.h"
#include "schedule/caller.h"

static GrB_Info give(void *status) {
    return *(GrB_Info *)status;
}

static void expect_statuses(const GrB_Info *expected, size_t count) {
    cr_assert_eq(gn_schedule_task_count(rig_schedule), count);
    for (size_t k = 0; k < count; k++)
        cr_expect_eq(rig_task(k)->status, expected[k], "task %zu has status %d", k, rig_task(k)->status);
}

#define STATUSES_ARE(...) \
    expect_statuses((GrB_Info[]){__VA_ARGS__}, sizeof((GrB_Info[]){__VA_ARGS__}) / sizeof(GrB_Info))

TEST_ON_BOTH(schedule, a_failure_stops_only_what_uses_its_results) {
    GrB_Matrix A = square_of(1, 2, 3, 4), B = square_of(5, 6, 7, 8), C = square_blank(), D = square_blank();
    GrB_Info outcome = GrB_DOMAIN_MISMATCH;
    int32_t out[] = {9, 9, 9, 9};
    rig_begin();
    RECORD_CALLBACK(give, &outcome, GN_READS(A), GN_WRITES(B));
    OK(gn_schedule_name_task(rig_schedule, "load the weights"));
    square_add(C, A, B);
    OK(gn_matrix_download(out, 4, NULL, C, NULL));
    square_scale(D, A, 10);
    square_scale(A, A, 2);
    rig_submit();
    GIVES(GrB_DOMAIN_MISMATCH, gn_schedule_wait(rig_schedule));
    MESSAGE_HAS("load the weights");
    STATUSES_ARE(GrB_DOMAIN_MISMATCH, GrB_NO_VALUE, GrB_NO_VALUE, GrB_SUCCESS, GrB_SUCCESS);
    ARRAY_HOLDS(out, 9, 9, 9, 9);
    HOLDS(C, "_ _; _ _");
    HOLDS(D, "10 20; 30 40");
    bool is_complete = false;
    GIVES(GrB_DOMAIN_MISMATCH, gn_schedule_poll(&is_complete, rig_schedule));
    cr_expect(is_complete);

    // It is not negative, and so no failure.
    outcome = GrB_NO_VALUE;
    rig_run();
    STATUSES_ARE(GrB_SUCCESS, GrB_SUCCESS, GrB_SUCCESS, GrB_SUCCESS, GrB_SUCCESS);
    ARRAY_HOLDS(out, 7, 10, 13, 16);
}

TEST_ON_BOTH(schedule, a_failure_spares_the_other_parts_of_an_array) {
    GrB_Matrix quarters[4];
    GrB_Info failure = GrB_PANIC, success = GrB_SUCCESS;
    int32_t out[16] = {0};
    for (int32_t k = 0; k < 4; k++)
        quarters[k] = square_of(k, k, k, 9);
    rig_begin();
    RECORD_CALLBACK(give, &failure, GN_WRITES(quarters[0]));
    for (size_t k = 0; k < 4; k++)
        OK(gn_matrix_download(out + 4 * k, 4, NULL, quarters[k], NULL));
    RECORD_CALLBACK(give, &success, GN_READS_ARRAY(out, sizeof out));
    rig_submit();
    GIVES(GrB_PANIC, gn_schedule_wait(rig_schedule));
    STATUSES_ARE(GrB_PANIC, GrB_NO_VALUE, GrB_SUCCESS, GrB_SUCCESS, GrB_SUCCESS, GrB_NO_VALUE);
    ARRAY_HOLDS(out, 0, 0, 0, 0, 1, 1, 1, 9, 2, 2, 2, 9, 3, 3, 3, 9);
}

TEST_ON(cpu, schedule, an_array_of_no_bytes_is_valid_and_depends_on_nothing) {
    GrB_Info failure = GrB_PANIC, success = GrB_SUCCESS;
    int32_t array[4] = {0};
    rig_begin();
    RECORD_CALLBACK(give, &failure, GN_WRITES_ARRAY(array, sizeof array));
    RECORD_CALLBACK(give, &success, GN_READS_ARRAY(array, 0));
    RECORD_CALLBACK(give, &success, GN_READS_ARRAY(array + 2, 0));
    rig_submit();
    GIVES(GrB_PANIC, gn_schedule_wait(rig_schedule));
    STATUSES_ARE(GrB_PANIC, GrB_SUCCESS, GrB_SUCCESS);
}

TEST_ON_BOTH(schedule, a_failed_call_is_reported_with_its_cause) {
    GrB_Matrix A = square_of(1, 2, 3, 4), B = square_blank(), packed = NULL;
    OK(gn_matrix_new(&packed, GrB_INT32, 2, 2, GN_FORMAT_PACKED_LOWER));
    OK(gn_matrix_upload(packed, (int32_t[]){5, 6, 7}, 3, GN_LAYOUT(.format = GN_FORMAT_PACKED_LOWER), NULL));
    rig_begin();
    square_scale(A, A, 2);
    OK(gn_matrix_copy(packed, A, NULL, NULL));
    square_scale(B, packed, 2);
    rig_submit();
    GIVES(GrB_INVALID_VALUE, gn_schedule_wait(rig_schedule));
    MESSAGE_HAS("gn_matrix_copy", "outside", "2 x 2");
    STATUSES_ARE(GrB_SUCCESS, GrB_INVALID_VALUE, GrB_NO_VALUE);
    HOLDS(packed, "5 _; 6 7");
    GrB_free(&packed);
}

TEST_ON(cpu, schedule, the_first_failure_in_order_is_the_one_reported) {
    GrB_Matrix A = square_of(1, 2, 3, 4);
    GrB_Info first = GrB_INVALID_INDEX, second = GrB_PANIC;
    rig_begin();
    square_scale(A, A, 2);
    RECORD_CALLBACK(give, &first, GN_READS(A));
    OK(gn_schedule_name_task(rig_schedule, "first"));
    OK(gn_schedule_add_callback(rig_schedule, give, &second, NULL, 0));
    rig_submit();
    GIVES(GrB_INVALID_INDEX, gn_schedule_wait(rig_schedule));
    MESSAGE_HAS("first");
    STATUSES_ARE(GrB_SUCCESS, GrB_INVALID_INDEX, GrB_PANIC);
}

TEST_ON(cpu, schedule, bad_arguments_are_refused_as_they_are_recorded) {
    GrB_Matrix A = square_of(1, 2, 3, 4), wide = literal_matrix(GrB_INT32, "1 2 3");
    rig_begin();
    GIVES(GrB_INVALID_VALUE, gn_schedule_name_task(rig_schedule, "no task yet"));
    GIVES(GrB_DIMENSION_MISMATCH, GrB_transpose(A, NULL, NULL, wide, NULL));
    GIVES(GrB_INVALID_VALUE, gn_matrix_upload(A, (int32_t[]){1, 2, 3}, 3, NULL, NULL));
    GIVES(GrB_INVALID_INDEX, GrB_Matrix_setElement(A, 1, 2, 0));
    GIVES(GrB_NULL_POINTER, gn_schedule_add_callback(rig_schedule, NULL, NULL, NULL, 0));
    GIVES(GrB_NULL_POINTER, gn_schedule_add_callback(rig_schedule, give, NULL, NULL, 1));
    GIVES(GrB_NULL_POINTER,
          gn_schedule_add_callback(rig_schedule, give, NULL, &(gn_task_use)GN_READS(NULL), 1));
    cr_expect_neq(gn_schedule_add_callback(rig_schedule, give, NULL, &(gn_task_use)GN_READS(GrB_INT32), 1),
                  GrB_SUCCESS);
    square_scale(A, A, 2);
    GIVES(GrB_NULL_POINTER, gn_schedule_name_task(rig_schedule, NULL));
    rig_run();
    STATUSES_ARE(GrB_SUCCESS);
    HOLDS(A, "2 4; 6 8");
}

TEST_ON(cpu, schedule, calls_that_answer_from_entries_cannot_be_recorded) {
    GrB_Matrix A = square_of(1, 2, 3, 4), made = NULL;
    GrB_Vector v = literal_vector(GrB_INT32, "1 2"), result = NULL;
    GrB_Scalar s = literal_scalar(GrB_INT32, "1");
    GrB_Index count = 4, indices[4], two = 2;
    int32_t value = 7, values[4];
    gn_event *event = NULL;
    rig_begin();
    GIVES(GrB_INVALID_VALUE, GrB_Matrix_nvals(&count, A));
    MESSAGE_HAS("GrB_Matrix_nvals", "recorded");
    GIVES(GrB_INVALID_VALUE, GrB_Matrix_dup(&made, A));
    GIVES(GrB_INVALID_VALUE, GrB_Matrix_extractElement(&value, A, 0, 0));
    GIVES(GrB_INVALID_VALUE, GrB_Vector_extractElement_Scalar(s, v, 0));
    GIVES(GrB_INVALID_VALUE, GrB_Scalar_extractElement(&value, s));
    GIVES(GrB_INVALID_VALUE, GrB_Vector_extractTuples(indices, values, &count, v));
    GIVES(GrB_INVALID_VALUE, GrB_reduce(&value, NULL, GrB_PLUS_MONOID_INT32, A, NULL));
    GIVES(GrB_INVALID_VALUE, gn_matrix_fold(&value, GrB_PLUS_INT32, A));
    GIVES(GrB_INVALID_VALUE, gn_matrix_view_part(&made, A, GN_PART_LOWER));
    GIVES(GrB_INVALID_VALUE, gn_matrix_view_block(&made, A, 0, 0, 1, 1));
    GIVES(GrB_INVALID_VALUE, GxB_Matrix_split(&made, 1, 1, &two, &two, A, NULL));
    GIVES(GrB_INVALID_VALUE, gn_matrix_download(values, 4, NULL, A, &event));
    GIVES(GrB_INVALID_VALUE, GxB_Vector_build_Scalar(v, &(GrB_Index){0}, s, 1));
    GIVES(GrB_INVALID_VALUE, GrB_Matrix_exportSize(&count, &count, &count, GrB_CSR_FORMAT, A));
    GIVES(GrB_INVALID_VALUE, GrB_Matrix_serializeSize(&count, A));
    GIVES(GrB_INVALID_VALUE, GxB_print(A, GxB_SILENT));
    GIVES(GrB_INVALID_VALUE, GxB_Matrix_memoryUsage(&(size_t){0}, A));
    GIVES(GrB_INVALID_VALUE, gn_bfs(&result, NULL, A, 0));
    GIVES(GrB_INVALID_VALUE, gn_pagerank(&result, NULL, A, NULL));
    cr_expect(count == 4 && value == 7 && !made && !result && !event);
    OK(GrB_Matrix_nrows(&count, A));
    cr_expect_eq(count, 2);
    rig_end();
    cr_expect_eq(gn_schedule_task_count(rig_schedule), 0);
}

TEST_ON(opencl, schedule, exchange_with_opencl_cannot_be_recorded) {
    cl_mem memory = BUFFER_OF(1, 2, 3, 4);
    GrB_Matrix A = caller_wrap(2, 2, memory, NULL), made = NULL;
    cl_event gate = caller_user_event(), done = NULL;
    caller_complete(gate);
    rig_begin();
    GIVES(GrB_INVALID_VALUE, gn_cl_wrap_matrix(&made, GrB_INT32, 2, 2, memory, NULL));
    GIVES(GrB_INVALID_VALUE, gn_cl_matrix_share(&(gn_cl_buffers)GN_CL_BUFFERS_DEFAULTS, A));
    GIVES(GrB_INVALID_VALUE, gn_cl_matrix_mark_changed(A, NULL));
    GIVES(GrB_INVALID_VALUE, gn_cl_matrix_event(&done, A));
    GIVES(GrB_INVALID_VALUE, gn_cl_matrix_detach(A));
    GIVES(GrB_INVALID_VALUE, gn_cl_wait_for(1, &gate));
    GIVES(GrB_INVALID_VALUE, gn_cl_use_queue(NULL));
    rig_end();
    cr_expect(!made && !done && gn_schedule_task_count(rig_schedule) == 0);
}

TEST_ON(cpu, schedule, its_functions_must_come_in_order) {
    gn_schedule *other = NULL;
    OK(gn_schedule_new(&other));
    GIVES(GrB_INVALID_VALUE, gn_schedule_end(rig_schedule));
    GIVES(GrB_INVALID_VALUE, gn_schedule_add_callback(rig_schedule, give, NULL, NULL, 0));
    GIVES(GrB_INVALID_VALUE, gn_schedule_name_task(rig_schedule, "name"));
    rig_begin();
    GIVES(GrB_INVALID_VALUE, gn_schedule_begin(rig_schedule));
    GIVES(GrB_INVALID_VALUE, gn_schedule_begin(other));
    GIVES(GrB_INVALID_VALUE, gn_schedule_end(other));
    GIVES(GrB_INVALID_VALUE, gn_schedule_submit(rig_schedule));
    rig_end();

    GIVES(GrB_NULL_POINTER, gn_schedule_new(NULL));
    GIVES(GrB_NULL_POINTER, gn_schedule_begin(NULL));
    GIVES(GrB_NULL_POINTER, gn_schedule_submit(NULL));
    GIVES(GrB_NULL_POINTER, gn_schedule_wait(NULL));
    GIVES(GrB_NULL_POINTER, gn_schedule_poll(NULL, rig_schedule));

    // Freeing a schedule ends its recording.
    OK(gn_schedule_begin(other));
    gn_schedule_free(&other);
    HOLDS(square_of(1, 2, 3, 4), "1 2; 3 4");
}

static GrB_Info wait_for_itself(void *A) {
    gn_event *event = NULL;
    GIVES(GrB_INVALID_VALUE, gn_matrix_copy(A, A, NULL, &event));
    return gn_schedule_wait(rig_schedule);
}

TEST_ON(cpu, schedule, a_callback_may_not_start_or_wait_for_background_work) {
    GrB_Matrix A = square_of(1, 2, 3, 4);
    rig_begin();
    RECORD_CALLBACK(wait_for_itself, A, GN_WRITES(A));
    rig_submit();
    GIVES(GrB_INVALID_VALUE, gn_schedule_wait(rig_schedule));
    MESSAGE_HAS("callback");
}
