// A test that runs on the CPU and on OpenCL. It fails unless tasks ran, and all of them on that device.
#ifndef GRAPNEL_TESTS_BOTH_DEVICES_H
#define GRAPNEL_TESTS_BOTH_DEVICES_H

#include "api/list.h"
#include "schedule/rig.h"

// Followed by a body.
#define WORKS_ON_BOTH(suite, name)                                        \
    static void name##_body(void);                                        \
    TEST_ON_BOTH(suite, name) {                                           \
        name##_body();                                                    \
        cr_expect_gt(tasks_on(rig_is_on_opencl() ? "opencl" : "cpu"), 0); \
    }                                                                     \
    static void name##_body(void)

static inline GrB_Vector integers(const char *text) {
    return literal_vector(GrB_INT32, text);
}

// A matrix of GrB_INT32 that stays in CSR.
static inline GrB_Matrix sparse(const char *text) {
    GrB_Matrix A = literal_matrix(GrB_INT32, text);
    OK(gn_matrix_convert(A, GN_FORMAT_CSR, NULL));
    return A;
}

#endif
