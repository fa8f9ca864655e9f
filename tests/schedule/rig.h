// What the tests of schedules share: a library on one device, a schedule, and 2 x 2 matrices of GrB_INT32.
#ifndef GRAPNEL_TESTS_SCHEDULE_RIG_H
#define GRAPNEL_TESTS_SCHEDULE_RIG_H

#include "support/literals.h"

// A wait that should not happen shows as a hang.
enum { HANG_SECONDS = 120 };

#define RIG_TEST(suite, name, body, device)      \
    Test(suite, name, .timeout = HANG_SECONDS) { \
        rig_start(device);                       \
        body();                                  \
        rig_stop();                              \
    }

// Each of these is followed by a body, which runs between rig_start and rig_stop.
#define TEST_ON(device, suite, name)     \
    static void name(void);              \
    RIG_TEST(suite, name, name, #device) \
    static void name(void)
#define TEST_ON_BOTH(suite, name)                     \
    static void name(void);                           \
    RIG_TEST(suite, name##_on_cpu, name, "cpu")       \
    RIG_TEST(suite, name##_on_opencl, name, "opencl") \
    static void name(void)

// Empty at first.
extern gn_schedule *rig_schedule;

void rig_start(const char *device);
bool rig_is_on_opencl(void);
// For a test that starts on the CPU, where no context is open, and then opens one.
void rig_expect_opencl(void);
// Fails if a task ran on the other device. Frees all that the rig and the caller have made.
void rig_stop(void);
// Excuses the tasks so far from that check.
void rig_forget_tasks(void);

GrB_Matrix square_blank(void);
GrB_Matrix square_of(int32_t a, int32_t b, int32_t c, int32_t d);
void square_set(GrB_Matrix A, int32_t a, int32_t b, int32_t c, int32_t d);
// C = factor * A, C = A + B and C = A * B.
void square_scale(GrB_Matrix C, GrB_Matrix A, int32_t factor);
void square_add(GrB_Matrix C, GrB_Matrix A, GrB_Matrix B);
void square_multiply(GrB_Matrix C, GrB_Matrix A, GrB_Matrix B);

// On rig_schedule. Submitting ends any recording, and running also waits.
void rig_begin(void);
void rig_end(void);
void rig_submit(void);
void rig_run(void);
bool rig_is_complete(void);
const gn_task_info *rig_task(size_t index);

#define RECORD_CALLBACK(function, data, ...)                                                \
    OK(gn_schedule_add_callback(rig_schedule, function, data, (gn_task_use[]){__VA_ARGS__}, \
                                sizeof((gn_task_use[]){__VA_ARGS__}) / sizeof(gn_task_use)))

// Expects these words in gn_last_error. A number must stand there whole.
#define MESSAGE_HAS(...) rig_expect_words((const char *[]){__VA_ARGS__, NULL}, __FILE__, __LINE__)
void rig_expect_words(const char *const *words, const char *file, int line);

#define ARRAY_HOLDS(array, ...)                                                                           \
    rig_expect_array(array, (int32_t[]){__VA_ARGS__}, sizeof((int32_t[]){__VA_ARGS__}) / sizeof(int32_t), \
                     __FILE__, __LINE__)
void rig_expect_array(const int32_t *actual, const int32_t *expected, size_t count, const char *file,
                      int line);

#endif
