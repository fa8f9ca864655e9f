// Work that exceeds the device's budget: eviction, streaming, and the CPU.
#include "differential/scenario.h"
#include "graph/verify.h"
#include "opencl/pool.h"
#include "runtime/fixtures.h"
#include "support/settings.h"

static uint64_t budget;

static void limit_device_to(uint64_t bytes) {
    set_device_budget(budget = bytes);
    pool_restart_peak();
}

static void expect_within_budget(void) {
    cr_expect_leq(pool_restart_peak(), budget);
    cr_expect_leq(pool_held_bytes(), budget);
}

static uint64_t bytes_over_the_bus(void) {
    uint64_t bytes = 0;
    gn_device_transfers(&bytes, NULL);
    return bytes;
}

// Of A u, or of u A, where u is full of ones.
static int64_t sum_of_product(GrB_Matrix A, GrB_Index n, bool from_the_left) {
    GrB_Vector u = constant_vector(n, 1), w = constant_vector(n, 0);
    OK(from_the_left ? GrB_vxm(w, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, u, A, NULL)
                     : GrB_mxv(w, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, A, u, NULL));
    int64_t sum = sum_of(w);
    GrB_free(&u), GrB_free(&w);
    return sum;
}

// A matrix of this shape takes about 100 KB.
enum { SIDE = 300, DEGREE = 40 };
static const int64_t total = SIDE * DEGREE * (DEGREE + 1) / 2;

// Its values are on the device alone.
static GrB_Matrix scaled_band(int32_t factor) {
    OK(gn_device_select("cpu"));
    GrB_Matrix A = band_matrix(SIDE, DEGREE);
    OK(gn_device_select("opencl"));
    OK(GrB_apply(A, NULL, NULL, GrB_TIMES_INT32, A, factor, NULL));
    return A;
}

Test(full_device, cold_buffers_move_to_the_host_and_come_back) {
    enum { MATRICES = 8 };
    library_start("opencl");
    limit_device_to(350000);
    GrB_Matrix A[MATRICES];
    for (int k = 0; k < MATRICES; k++)
        A[k] = scaled_band(k + 1);
    uint64_t on_cpu = tasks_on("cpu");
    for (int k = 0; k < 2 * MATRICES; k++)
        cr_expect_eq(sum_of_product(A[k % MATRICES], SIDE, false), total * (k % MATRICES + 1));
    cr_expect_eq(tasks_on("cpu"), on_cpu);
    cr_expect_eq(tasks_of("mxv_streamed_opencl"), 0);
    expect_within_budget();
    for (int k = 0; k < MATRICES; k++)
        GrB_free(&A[k]);
    library_stop();
}

Test(full_device, a_cache_goes_first_and_is_made_again) {
    library_start("opencl");
    OK(gn_implementation_pin("mxv_tiles_opencl"));
    GrB_Matrix A = scaled_band(2);
    cr_expect_eq(sum_of_product(A, SIDE, true), 2 * total);
    limit_device_to(250000);
    GrB_Matrix B = scaled_band(3);

    uint64_t moved = bytes_over_the_bus();
    cr_expect_eq(sum_of_product(A, SIDE, false), 2 * total);
    cr_expect_lt(bytes_over_the_bus() - moved, 1000, "the matrix left the device before its transpose");
    GrB_free(&B);
    limit_device_to(1 << 20);
    cr_expect_eq(sum_of_product(A, SIDE, true), 2 * total);
    cr_expect_eq(tasks_of("transpose_csr_opencl"), 2);
    GrB_free(&A);
    library_stop();
}

// The result has the buffers of the cached transpose.
Test(full_device, a_cache_that_an_object_shares_is_not_dropped) {
    library_start("opencl");
    OK(gn_implementation_pin("mxv_tiles_opencl"));
    GrB_Matrix A = scaled_band(2), T = NULL;
    cr_expect_eq(sum_of_product(A, SIDE, true), 2 * total);
    OK(GrB_Matrix_new(&T, GrB_INT32, SIDE, SIDE));
    OK(GrB_transpose(T, NULL, NULL, A, NULL));
    cr_expect_eq(tasks_of("transpose_csr_opencl"), 1);
    GrB_free(&A);
    limit_device_to(130000);
    GrB_Matrix B = scaled_band(3);
    cr_expect_eq(sum_of_product(B, SIDE, false), 3 * total);
    cr_expect_eq(sum_of_product(T, SIDE, false), 2 * total);
    GrB_free(&B), GrB_free(&T);
    library_stop();
}

// The first passes go through the ring of slots and the later ones through a mirror, which a change must end.
Test(full_device, products_and_sums_stream) {
    library_start("cpu");
    GrB_Matrix A = band_matrix(SIDE, DEGREE);
    GrB_Vector row_sums = constant_vector(SIDE, 0);
    OK(gn_device_select("opencl"));
    limit_device_to(24000);
    uint64_t on_cpu = tasks_on("cpu");
    int64_t sum = 0;
    for (int pass = 0; pass < 5; pass++) {
        cr_expect_eq(sum_of_product(A, SIDE, false), total);
        OK(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_INT64, A, NULL));
        cr_expect_eq(sum, total);
    }
    OK(GrB_reduce(row_sums, NULL, NULL, GrB_PLUS_MONOID_INT32, A, NULL));
    cr_expect_eq(sum_of(row_sums), total);
    cr_expect(tasks_of("mxv_streamed_opencl") == 6 && tasks_of("m_reduce_streamed_opencl") == 5);
    cr_expect_eq(tasks_on("cpu"), on_cpu);

    OK(GrB_Matrix_setElement(A, 1001, 0, 1));
    cr_expect_eq(sum_of_product(A, SIDE, false), total + 1000);
    cr_expect_eq(sum_of_product(A, SIDE, true), total + 1000);
    cr_expect_eq(tasks_of("mxv_streamed_opencl"), 8);
    expect_within_budget();
    GrB_free(&A), GrB_free(&row_sums);
    library_stop();
}

Test(full_device, a_vector_that_is_updated_in_place_loses_its_mirror) {
    enum { SIZE = 20000 };
    library_start("cpu");
    GrB_Vector v = constant_vector(SIZE, 0), one = NULL;
    OK(GrB_apply(v, NULL, NULL, GrB_ROWINDEX_INT32, v, 0, NULL));
    OK(GrB_Vector_new(&one, GrB_BOOL, SIZE));
    OK(GrB_Vector_setElement(one, true, 0));
    OK(gn_device_select("opencl"));
    limit_device_to(40000);
    for (int32_t first = 0; first < 3; first++) {
        OK(GrB_assign(v, one, NULL, first, GrB_ALL, SIZE, NULL));
        for (int pass = 0; pass < 4; pass++)
            cr_expect_eq(sum_of(v), (int64_t)SIZE / 2 * (SIZE - 1) + first);
    }
    cr_expect_eq(tasks_of("m_reduce_streamed_opencl"), 12);
    GrB_free(&v), GrB_free(&one);
    library_stop();
}

Test(full_device, a_streamed_matrix_may_be_freed_after_the_library) {
    library_start("cpu");
    GrB_Matrix A = band_matrix(SIDE, DEGREE);
    OK(gn_device_select("opencl"));
    limit_device_to(24000);
    for (int pass = 0; pass < 5; pass++)
        cr_expect_eq(sum_of_product(A, SIDE, false), total);
    cr_expect_eq(tasks_of("mxv_streamed_opencl"), 5);
    OK(GrB_finalize());
    OK(GrB_free(&A));
    cr_expect_eq(opencl_live_objects(), 0);
}

Test(full_device, what_can_never_fit_evicts_nothing) {
    library_start("opencl");
    limit_device_to(170000);
    GrB_Matrix A = scaled_band(2);
    GrB_Vector wide = constant_vector(50000, 1);
    cr_expect_eq(sum_of_product(A, SIDE, false), 2 * total);
    OK(GrB_apply(wide, NULL, NULL, GrB_ROWINDEX_INT32, wide, 0, NULL));
    uint64_t moved = bytes_over_the_bus();
    cr_expect_eq(sum_of_product(A, SIDE, false), 2 * total);
    cr_expect(bytes_over_the_bus() - moved < 1000 && tasks_of("apply_cpu") == 1);
    GrB_free(&A), GrB_free(&wide);
    library_stop();
}

Test(full_device, the_trace_says_what_gave_way, .init = cr_redirect_stderr) {
    setenv("GRAPNEL_TRACE", "1", 1);
    library_start("opencl");
    limit_device_to(110000);
    GrB_Matrix A = scaled_band(2), B = scaled_band(3);
    OK(GrB_transpose(A, NULL, NULL, A, NULL));
    GrB_free(&A), GrB_free(&B);
    library_stop();
    const char *trace = redirected_stderr();
    cr_expect(strstr(trace, "the device is full: left to the host"), "%s", trace);
    cr_expect(strstr(trace, "] the device's memory is full"), "%s", trace);
}

Test(full_device, every_algorithm_in_a_quarter_of_its_graph) {
    library_start("opencl");
    for (Direction direction = DIRECTED; direction < DIRECTIONS; direction += DECLARED_SYMMETRIC) {
        limit_device_to(1 << 20);
        Network network =
            network_new((Blueprint){CLIQUE, 130, direction, WEIGHTS_WHOLE, .format = GN_FORMAT_CSR});
        limit_device_to(network.link_count * 8 / 4);
        verify_all(&network);
        cr_expect_leq(pool_held_bytes(), budget);
        network_free(&network);
    }
    cr_expect(tasks_of("mxv_streamed_opencl") > 0 && tasks_on("cpu") > 0);
    library_stop();
}

Test(full_device, random_calls) {
    differential_start("opencl");
    for (uint64_t bytes = 2048; bytes <= 32768; bytes *= 4) {
        limit_device_to(bytes);
        scenario_run((Scenario){"opencl", &palette_minimal, ALL_VERBS, .episodes = 4, .calls = 60,
                                .formats = bytes > 8192});
        expect_within_budget();
    }
    cr_expect(tasks_on("cpu") > 0 && tasks_on("opencl") > 0);
    differential_stop();
}
