// What the dispatcher chooses by itself, and what it says about it.
#include "opencl/device.h"
#include "runtime/fixtures.h"
#include "support/settings.h"

static void multiply(GrB_Vector w, GrB_Matrix A, GrB_Vector u) {
    OK(GrB_mxv(w, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, A, u, NULL));
}

Test(dispatch, auto_opens_no_device_for_a_small_job) {
    set_tuning("auto_needs_gpu", 0);
    library_start("auto");
    GrB_Matrix A = band_matrix(100, 3);
    GrB_Vector u = constant_vector(100, 1), w = constant_vector(100, 0);
    for (int k = 0; k < 1000; k++)
        multiply(w, A, u);
    cr_expect_eq(sum_of(w), 600);
    cr_expect_null(gn_device_in_use());
    GrB_free(&A), GrB_free(&u), GrB_free(&w);
    library_stop();
}

// The dispatcher counts modelled time, not measured time, so it moves at the same step in every run.
Test(dispatch, auto_moves_a_matrix_once_staying_has_cost_more) {
    set_tuning("auto_needs_gpu", 0);
    set_tuning("grain", UINT32_MAX);
    set_tuning("staging_bytes", 1 << 20);
    set_tuning("age_to_open_ms", 0);
    set_tuning("loss_to_open_ms", 2);
    library_start("cpu");
    GrB_Index n = 5000;
    GrB_Matrix A = band_matrix(n, 20);
    OK(gn_device_select("auto"));
    GrB_Vector u = constant_vector(n, 1), w = constant_vector(n, 0);
    int products = 0;
    for (; products < 100 && tasks_of("mxv_tiles_opencl") == 0; products++)
        multiply(w, A, u);
    cr_expect(products > 10 && products < 100, "it moved after %d products", products);
    uint64_t on_cpu = tasks_on("cpu");
    multiply(w, A, u);
    cr_expect(tasks_on("cpu") == on_cpu && tasks_of("mxv_tiles_opencl") == 2);
    cr_expect_eq(sum_of(w), (int64_t)n * 210);
    GrB_free(&A), GrB_free(&u), GrB_free(&w);
    library_stop();
}

static uint64_t transposes(void) {
    return tasks_of("transpose_csr_cpu") + tasks_of("transpose_count_cpu");
}

Test(dispatch, a_transpose_is_made_once_it_pays_and_is_dropped_by_a_change) {
    set_tuning("grain", UINT32_MAX); // with many threads, it pays at the first product
    library_start("cpu");
    GrB_Index n = 2000;
    GrB_Matrix A = band_matrix(n, 8);
    GrB_Vector u = constant_vector(n, 1), w = constant_vector(n, 0);
    for (int k = 0; k < 100; k++) {
        OK(GrB_vxm(w, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, u, A, NULL));
        cr_expect(k > 0 || transposes() == 0);
    }
    cr_expect(transposes() == 1 && tasks_of("mxv_pull_cpu") > 50);
    cr_expect_eq(sum_of(w), (int64_t)n * 36);
    OK(GrB_Matrix_setElement(A, 1000, 0, 0));
    OK(gn_implementation_pin("mxv_pull_cpu"));
    OK(GrB_vxm(w, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, u, A, NULL));
    cr_expect_eq(sum_of(w), (int64_t)n * 36 + 1000);
    GrB_free(&A), GrB_free(&u), GrB_free(&w);
    library_stop();
}

// A full vector takes tiles, one entry is pushed, and a large frontier under a mask is pulled.
Test(dispatch, products_on_opencl_choose_their_direction) {
    library_start("cpu");
    GrB_Index n = 40000;
    GrB_Matrix A = band_matrix(n, 30);
    GrB_Vector full = constant_vector(n, 1), w = constant_vector(n, 0), one = NULL, seen = NULL;
    OK(GrB_Vector_new(&one, GrB_INT32, n));
    OK(GrB_Vector_setElement(one, 1, 7));
    OK(GrB_Vector_new(&seen, GrB_INT32, n));
    OK(GrB_apply(seen, NULL, NULL, GrB_ROWINDEX_INT32, full, 0, NULL));
    OK(GrB_apply(seen, NULL, NULL, GrB_BAND_INT32, seen, 15, NULL));
    OK(gn_device_select("opencl"));

    multiply(w, A, seen);
    cr_expect_eq(tasks_of("mxv_tiles_opencl"), 1);
    OK(GrB_vxm(w, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, one, A, NULL));
    cr_expect(tasks_of("mxv_push_opencl") == 1 && sum_of(w) == 465);
    OK(GrB_mxv(w, seen, NULL, GxB_ANY_SECONDI_INT32, A, full, GrB_DESC_RC));
    cr_expect_eq(tasks_of("mxv_pull_opencl"), 1);
    GrB_free(&A), GrB_free(&full), GrB_free(&w), GrB_free(&one), GrB_free(&seen);
    library_stop();
}

Test(dispatch, a_device_without_fp64_sends_those_tasks_to_the_cpu) {
    set_tuning("use_fp64", 0);
    library_start("opencl");
    GrB_Matrix A = band_matrix(50, 3);
    float single = 0;
    double twice = 0;
    OK(GrB_reduce(&single, NULL, GrB_PLUS_MONOID_FP32, A, NULL));
    cr_expect_eq(tasks_on("cpu"), 0);
    OK(GrB_reduce(&twice, NULL, GrB_PLUS_MONOID_FP64, A, NULL));
    cr_expect(single == 300 && twice == 300 && tasks_of("m_reduce_cpu") == 1);
    GrB_free(&A);
    library_stop();
}

// The matrix is on the device, where auto would otherwise reduce it.
Test(dispatch, auto_keeps_fp32_off_a_device_that_flushes_subnormals) {
    set_tuning("auto_needs_gpu", 0);
    set_tuning("grain", UINT32_MAX);
    library_start("opencl");
    GrB_Matrix A = band_matrix(40000, 30);
    ((DeviceDescription *)opencl_device())->has_subnormals = false;
    float sum = 0;
    OK(GrB_reduce(&sum, NULL, GrB_MAX_MONOID_FP32, A, NULL));
    cr_expect_eq(tasks_of("m_reduce_cpu"), 0);
    OK(gn_device_select("auto"));
    OK(GrB_reduce(&sum, NULL, GrB_MAX_MONOID_INT32, A, NULL));
    cr_expect_eq(tasks_of("m_reduce_cpu"), 0);
    OK(GrB_reduce(&sum, NULL, GrB_MAX_MONOID_FP32, A, NULL));
    cr_expect(tasks_of("m_reduce_cpu") == 1 && sum == 30);
    GrB_free(&A);
    library_stop();
}

Test(dispatch, the_trace_says_what_ran_and_why, .init = cr_redirect_stderr) {
    setenv("GRAPNEL_TRACE", "1", 1);
    library_start("cpu");
    GrB_Matrix A = band_matrix(10, 2);
    GrB_free(&A);
    library_stop();
    const char *trace = redirected_stderr();
    cr_expect_eq(strstr(trace, "grapnel: build_cpu [10 x 10 sparse GrB_INT32 with 20] device chosen"), trace,
                 "%s", trace);
}

Test(dispatch, bad_settings_are_refused_by_name) {
    const char *settings[][2] = {{"GRAPNEL_DEVICE", "gpus"},
                                 {"GRAPNEL_DEVICE", "opencl:x"},
                                 {"GRAPNEL_DEVICE", "opencl:999"},
                                 {"GRAPNEL_TRACE", "yes"},
                                 {"GRAPNEL_DEVICE_MEMORY", "-1"},
                                 {"GRAPNEL_DEVICE_MEMORY", "5X"},
                                 {"GRAPNEL_DEVICE_MEMORY", "99999999999T"}};
    for (size_t k = 0; k < LENGTH_OF(settings); k++) {
        setenv(settings[k][0], settings[k][1], 1);
        GIVES(GrB_INVALID_VALUE, GrB_init(GrB_NONBLOCKING));
        cr_expect(strstr(gn_last_error(), settings[k][0]) && strstr(gn_last_error(), settings[k][1]), "%s",
                  gn_last_error());
        unsetenv(settings[k][0]);
    }
    library_start("cpu");
    GIVES(GrB_INVALID_VALUE, gn_implementation_pin("no_such_thing"));
    library_stop();
}

Test(dispatch, a_wide_matrix_gets_no_array_as_long_as_its_rows) {
    setenv("GRAPNEL_DEVICE_MEMORY", "1M", 1);
    library_start("opencl");
    GrB_Index width = 1000000000;
    GrB_Matrix A = NULL;
    GrB_Vector u = NULL, w = constant_vector(3, 0);
    OK(GrB_Matrix_new(&A, GrB_INT32, 3, width));
    OK(GrB_Vector_new(&u, GrB_INT32, width));
    OK(GrB_Matrix_setElement(A, 6, 2, width - 1));
    OK(GrB_Vector_setElement(u, 7, width - 1));
    OK(gn_implementation_pin("mxv_expand_opencl"));
    multiply(w, A, u);
    cr_expect(sum_of(w) == 42 && tasks_of("mxv_pull_opencl") == 1 && tasks_on("cpu") == 0);
    GrB_free(&A), GrB_free(&u), GrB_free(&w);
    library_stop();
}
