#include "schedule/rig.h"

#include <ctype.h>

#include "schedule/caller.h"

enum { MOST_IMPLEMENTATIONS = 256 };

gn_schedule *rig_schedule;
static uint64_t forgotten[MOST_IMPLEMENTATIONS];
static bool is_on_opencl, is_recording;

void rig_start(const char *device) {
    is_on_opencl = strcmp(device, "opencl") == 0;
    library_start(device);
    cr_assert_leq(gn_implementation_count(), MOST_IMPLEMENTATIONS);
    OK(gn_schedule_new(&rig_schedule));
}

bool rig_is_on_opencl(void) {
    return is_on_opencl;
}

void rig_expect_opencl(void) {
    is_on_opencl = true;
}

void rig_forget_tasks(void) {
    for (size_t k = 0; k < gn_implementation_count(); k++)
        forgotten[k] = gn_implementation_run_count(k);
}

void rig_stop(void) {
    gn_schedule_free(&rig_schedule);
    for (size_t k = 0; k < gn_implementation_count(); k++) {
        const gn_implementation_info *entry = gn_implementation_get(k);
        if (gn_implementation_run_count(k) > forgotten[k])
            cr_expect_str_eq(entry->device, is_on_opencl ? "opencl" : "cpu", "%s ran", entry->name);
    }
    caller_free_objects();
    literals_stop();
    caller_close();
}

GrB_Matrix square_blank(void) {
    return literal_matrix(GrB_INT32, "_ _; _ _");
}

GrB_Matrix square_of(int32_t a, int32_t b, int32_t c, int32_t d) {
    GrB_Matrix A = square_blank();
    square_set(A, a, b, c, d);
    return A;
}

void square_set(GrB_Matrix A, int32_t a, int32_t b, int32_t c, int32_t d) {
    OK(gn_matrix_upload(A, (int32_t[]){a, b, c, d}, 4, NULL, NULL));
}

void square_scale(GrB_Matrix C, GrB_Matrix A, int32_t factor) {
    OK(GrB_apply(C, NULL, NULL, GrB_TIMES_INT32, A, factor, NULL));
}

void square_add(GrB_Matrix C, GrB_Matrix A, GrB_Matrix B) {
    OK(GrB_eWiseAdd(C, NULL, NULL, GrB_PLUS_INT32, A, B, NULL));
}

void square_multiply(GrB_Matrix C, GrB_Matrix A, GrB_Matrix B) {
    OK(GrB_mxm(C, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, A, B, NULL));
}

void rig_begin(void) {
    OK(gn_schedule_begin(rig_schedule));
    is_recording = true;
}

void rig_end(void) {
    OK(gn_schedule_end(rig_schedule));
    is_recording = false;
}

void rig_submit(void) {
    if (is_recording)
        rig_end();
    OK(gn_schedule_submit(rig_schedule));
}

void rig_run(void) {
    rig_submit();
    OK(gn_schedule_wait(rig_schedule));
}

bool rig_is_complete(void) {
    bool is_complete = false;
    OK(gn_schedule_poll(&is_complete, rig_schedule));
    return is_complete;
}

const gn_task_info *rig_task(size_t index) {
    const gn_task_info *task = gn_schedule_get_task(rig_schedule, index);
    cr_assert_not_null(task, "there is no task %zu", index);
    return task;
}

static bool has_word(const char *text, const char *word) {
    for (const char *at = strstr(text, word); at; at = strstr(at + 1, word))
        if ((at == text || !isdigit((unsigned char)at[-1])) && !isdigit((unsigned char)at[strlen(word)]))
            return true;
    return false;
}

void rig_expect_words(const char *const *words, const char *file, int line) {
    for (; *words; words++)
        cr_expect(has_word(gn_last_error(), *words), "%s:%d: no [%s] in [%s]", file, line, *words,
                  gn_last_error());
}

void rig_expect_array(const int32_t *actual, const int32_t *expected, size_t count, const char *file,
                      int line) {
    for (size_t k = 0; k < count; k++)
        if (actual[k] != expected[k]) {
            cr_expect_fail("%s:%d: element %zu is %d, not %d", file, line, k, actual[k], expected[k]);
            return;
        }
}
