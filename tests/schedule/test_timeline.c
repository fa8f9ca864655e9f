// What a caller can learn of a run: the timeline, and each implementation's count and time.
#include <jansson.h>
#include <unistd.h>

#include "schedule/hold.h"

enum { DEVICE_PROCESS = 1, HOST_PROCESS = 2 };

static const char odd_name[] = "a \"quoted\\\" name,\n\xc3\xa9";

static bool has_text(const json_t *object, const char *key, const char *text) {
    const char *value = json_string_value(json_object_get(object, key));
    return value && strcmp(value, text) == 0;
}

static double number_of(const json_t *event, const char *key) {
    cr_assert(json_is_number(json_object_get(event, key)), "an event lacks %s", key);
    return json_number_value(json_object_get(event, key));
}

static double end_of(const json_t *span) {
    return number_of(span, "ts") + number_of(span, "dur");
}

static bool in_one_lane(const json_t *a, const json_t *b) {
    return number_of(a, "pid") == number_of(b, "pid") && number_of(a, "tid") == number_of(b, "tid");
}

// The latest to end.
static const json_t *span_of(const json_t *events, const char *task, int process) {
    const json_t *found = NULL;
    for (size_t k = 0; k < json_array_size(events); k++) {
        const json_t *event = json_array_get(events, k);
        if (has_text(event, "ph", "X") && number_of(event, "pid") == process &&
            has_text(json_object_get(event, "args"), "task", task) &&
            (!found || end_of(event) > end_of(found)))
            found = event;
    }
    cr_assert_not_null(found, "the timeline lacks %s", task);
    return found;
}

// Each lane has one name, and its spans do not overlap by more than rounding.
static void expect_sound_lane(const json_t *events, const json_t *span) {
    size_t names = 0;
    for (size_t k = 0; k < json_array_size(events); k++) {
        const json_t *other = json_array_get(events, k);
        if (has_text(other, "name", "thread_name"))
            names += in_one_lane(span, other);
        else if (other != span && has_text(other, "ph", "X") && in_one_lane(span, other))
            cr_assert(fmin(end_of(span), end_of(other)) -
                          fmax(number_of(span, "ts"), number_of(other, "ts")) <
                      0.01);
    }
    cr_expect_eq(names, 1);
}

static void record_named_tasks(void) {
    static int32_t array[] = {1, 2, 3, 4};
    GrB_Matrix A = square_blank(), B = square_blank(), held = hold_matrix();
    rig_begin();
    square_scale(B, held, 2);
    OK(gn_schedule_name_task(rig_schedule, odd_name));
    OK(gn_matrix_upload(A, array, 4, NULL, NULL));
    OK(gn_schedule_name_task(rig_schedule, "in"));
    square_multiply(A, A, A);
    OK(gn_matrix_download(array, 4, NULL, A, NULL));
    OK(gn_schedule_name_task(rig_schedule, "out"));
    hold_record_letting_go();
}

static void check_timeline(const char *device) {
    char path[] = "/tmp/grapnel-timeline-XXXXXX.json";
    int file = mkstemps(path, (int)strlen(".json"));
    cr_assert_geq(file, 0);
    setenv("GRAPNEL_TRACE", path, 1);
    rig_start(device);
    unlink(path);
    record_named_tasks();
    rig_run();

    // The file is whole while the program still runs.
    json_error_t error;
    json_t *root = json_loadfd(file, 0, &error);
    cr_assert_not_null(root, "line %d: %s", error.line, error.text);
    const json_t *events = json_object_get(root, "traceEvents");
    int process = rig_is_on_opencl() ? DEVICE_PROCESS : HOST_PROCESS;
    const char *names[] = {odd_name, "in", "GrB_mxm", "out"};
    const json_t *spans[4];
    for (size_t k = 0; k < 4; k++) {
        spans[k] = span_of(events, names[k], process);
        expect_sound_lane(events, spans[k]);
        if (rig_is_on_opencl())
            cr_expect_eq(number_of(spans[k], "tid"), rig_task(k)->queue, "%s", names[k]);
    }
    cr_expect(end_of(spans[1]) <= number_of(spans[2], "ts") && end_of(spans[2]) <= number_of(spans[3], "ts"));
    cr_expect_gt(
        tasks_of(json_string_value(json_object_get(json_object_get(spans[2], "args"), "implementation"))), 0);
    // The held task was enqueued first, and a device's clock shows that it ran last.
    cr_expect_leq(end_of(span_of(events, "GrB_Matrix_apply_BinaryOp2nd_INT32", process)),
                  number_of(spans[0], "ts"));
    (void)span_of(events, "gn_schedule_add_callback", HOST_PROCESS);
    json_decref(root);
    close(file);
    rig_stop();
}

Test(schedule, the_timeline_has_a_lane_for_each_queue, .timeout = HANG_SECONDS) {
    check_timeline("opencl");
}

Test(schedule, the_timeline_has_a_lane_for_each_thread, .timeout = HANG_SECONDS) {
    check_timeline("cpu");
}

Test(schedule, a_timeline_that_cannot_be_written_is_refused) {
    setenv("GRAPNEL_TRACE", "/dev/null/run.json", 1);
    GIVES(GrB_INVALID_VALUE, GrB_init(GrB_NONBLOCKING));
    MESSAGE_HAS("/dev/null/run.json");
}

// The first of that operation that has run a task.
static size_t index_of_used(const char *operation) {
    for (size_t k = 0; k < gn_implementation_count(); k++)
        if (strcmp(gn_implementation_get(k)->operation, operation) == 0 && gn_implementation_run_count(k) > 0)
            return k;
    cr_assert_fail("no %s has run", operation);
    return 0;
}

static double seconds_of(size_t index) {
    double seconds = -1;
    OK(gn_implementation_seconds(&seconds, index));
    return seconds;
}

TEST_ON_BOTH(schedule, implementations_are_counted_and_timed) {
    GrB_Matrix A = square_of(1, 2, 3, 4), C = square_blank();
    rig_begin();
    square_multiply(C, A, A);
    rig_run();
    size_t mxm = index_of_used("mxm"), count = gn_implementation_count();
    double seconds = 0;
    GIVES(GrB_NO_VALUE, gn_implementation_seconds(&seconds, mxm));

    OK(gn_implementation_set_timing(true));
    cr_expect_eq(seconds_of(mxm), 0);
    rig_run();
    seconds = seconds_of(mxm);
    cr_expect(seconds > 0 && seconds < HANG_SECONDS, "%g", seconds);
    square_multiply(C, A, A);
    OK(GrB_wait(C, GrB_MATERIALIZE));
    cr_expect_gt(seconds_of(mxm), seconds);
    for (size_t k = 0; k < count; k++)
        cr_expect(gn_implementation_run_count(k) > 0 || seconds_of(k) == 0, "%s",
                  gn_implementation_get(k)->name);

    OK(gn_implementation_set_timing(false));
    seconds = seconds_of(mxm);
    rig_run();
    cr_expect_eq(seconds_of(mxm), seconds);
    cr_expect_eq(gn_implementation_run_count(mxm), 4);
    GIVES(GrB_INVALID_INDEX, gn_implementation_seconds(&seconds, count));
    GIVES(GrB_NULL_POINTER, gn_implementation_seconds(NULL, mxm));
}
