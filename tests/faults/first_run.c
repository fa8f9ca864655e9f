// "auto" on a machine that has never run Grapnel: it opens and compiles in the background, and finds out how
// fast the device is. The device pretends to be a GPU.
#include <semaphore.h>
#include <unistd.h>

#include "base/background.h"
#include "core/dispatch/auto_device.h"
#include "opencl/compile.h"
#include "opencl/device_state.h"
#include "parts.h"
#include "plain/tour.h"
#include "support/settings.h"

static void start_under_auto(bool works_ahead, bool learns) {
    pretence.is_gpu = true;
    set_tuning("works_ahead", works_ahead);
    set_tuning("learns", learns);
    set_tuning("age_to_open_ms", 0);
    set_tuning("loss_to_open_ms", 0);
    set_tuning("staging_bytes", 1 << 20);
    start_library();
}

// The model then prefers the device for every task.
static void make_device_free(void) {
    process_device.prices = (DevicePrices){0};
    process_device.has_prices = true;
}

static void await_background(void) {
    while (background_is_busy())
        usleep(1000);
}

// ---- One product, again and again

typedef struct {
    Scene scene;
    GrB_Matrix A;
    GrB_Vector u, w;
    uint64_t digest;
} Loop;

static uint64_t multiply(const Loop *loop) {
    MUST(GrB_mxv(loop->w, NULL, NULL, loop->scene.plus_times, loop->A, loop->u, NULL));
    return digest_of_vector(loop->w);
}

static void loop_start(Loop *loop) {
    enum { N = 300 };
    MUST(gn_device_select("cpu"));
    loop->scene = scene_new(GrB_FP32);
    loop->A = full_matrix(&loop->scene, N, N, GN_FORMAT_CSR);
    loop->u = spaced_vector(&loop->scene, N, 1);
    loop->w = empty_vector(&loop->scene, N);
    loop->digest = multiply(loop);
    MUST(gn_device_select("auto"));
}

// Returns whether the product ran on the device.
static bool loop_step(const Loop *loop) {
    uint64_t before = tasks_of("mxv_pull_cpu") + tasks_of("mxv_push_cpu");
    expect(multiply(loop) == loop->digest, "a product is wrong");
    return tasks_of("mxv_pull_cpu") + tasks_of("mxv_push_cpu") == before;
}

// ---- Nobody waits

static sem_t has_begun, may_finish;
static atomic_int builds_begun, builds_finished;

static void hold_build(void) {
    sem_post(&has_begun);
    while (sem_wait(&may_finish) != 0)
        continue;
}

// Each build is held until a product has been computed beside it.
static void products_go_on_beside_the_compiler(void) {
    enum { MOST_STEPS = 50 };
    Loop loop;
    start_under_auto(true, false);
    set_tuning("cache_binaries", 1);
    make_device_free();
    loop_start(&loop);
    driver_before_build = hold_build;
    int steps = 0, held = 0;
    for (; steps < MOST_STEPS && !loop_step(&loop); steps++)
        while (background_is_busy()) {
            if (sem_trywait(&has_begun) != 0) {
                usleep(1000);
                continue;
            }
            held += !loop_step(&loop);
            sem_post(&may_finish);
        }
    expect(held >= 2 && steps < MOST_STEPS, "%d products ran beside a build, in %d steps", held, steps);
    expect(compile_seconds_of_thread() == 0, "the caller's thread has compiled");
    expect(driver_binary_builds > 0, "no program came from the second context");
}

// Each product tries the device, and abandons a transpose there.
static void the_cpu_transposes_while_the_compiler_is_slow(void) {
    enum { N = 1500, MOST_STEPS = 40 };
    start_under_auto(true, false);
    MUST(gn_device_select("opencl"));
    process_device.prices = *prices_of_device();
    process_device.prices.bus_byte *= 8; // An upload then costs more than a push loses.
    process_device.has_prices = true;
    MUST(gn_device_select("cpu"));
    Scene scene = scene_new(GrB_FP32);
    GrB_Matrix A = full_matrix(&scene, N, N, GN_FORMAT_CSR);
    GrB_Vector u = spaced_vector(&scene, N, 1), w = empty_vector(&scene, N);
    MUST(gn_device_select("auto"));
    driver_before_build = hold_build;
    for (int step = 0; step < MOST_STEPS && tasks_of("mxv_pull_cpu") == 0; step++)
        MUST(GrB_vxm(w, NULL, NULL, scene.plus_times, u, A, NULL));
    expect(tasks_of("mxv_pull_cpu") > 0, "the CPU only pushed");
    while (background_is_busy()) {
        sem_post(&may_finish);
        usleep(1000);
    }
}

// A call gets one program further each time, so it is abandoned at each of its launches in turn.
static void abandoned_tasks_stay_right(void) {
    static const char quick[] = "mxv_by_sparse mxm_square update_full fuse_and_sum add_transpose deep_search";
    start_under_auto(true, false);
    make_device_free();
    for (const Stop *stop = tour; stop < tour + tour_length; stop++) {
        if (!options.is_full && !strstr(quick, stop->name))
            continue;
        alarm(HANG_SECONDS);
        MUST(gn_device_select("cpu"));
        uint64_t digest = stop_visit(stop, GrB_FP32), on_device = 0;
        MUST(gn_device_select("auto"));
        for (long builds = -1; builds != driver_source_builds; await_background()) {
            builds = driver_source_builds;
            on_device = tasks_on("opencl");
            expect(stop_visit(stop, GrB_FP32) == digest, "%s is wrong after %ld builds", stop->name, builds);
        }
        expect(tasks_on("opencl") > on_device, "%s never reached the device", stop->name);
    }
}

// ---- Leaving in the middle

static void build_slowly(void) {
    builds_begun++;
    sem_post(&has_begun);
    usleep(100000);
    builds_finished++;
}

// This stands for a compiler's destructor, which must not run beside the compiler.
static void expect_no_build_under_way(void) {
    expect(builds_begun == builds_finished && builds_begun == 1, "%d builds have begun, and %d have finished",
           builds_begun, builds_finished);
}

static void start_a_build(Loop *loop) {
    start_under_auto(true, false);
    make_device_free();
    loop_start(loop);
    driver_before_build = build_slowly;
    loop_step(loop);
    while (sem_wait(&has_begun) != 0)
        continue;
}

static void exit_waits_for_one_build(void) {
    static Loop loop;
    start_a_build(&loop);
    atexit(expect_no_build_under_way);
}

static void finalize_waits_for_one_build(void) {
    Loop loop;
    start_a_build(&loop);
    scene_free(&loop.scene);
    MUST(GrB_finalize());
    expect_no_build_under_way();
    expect(driver_references == 0 && host_live_blocks() == 0, "something was left");
}

static void fork_waits_for_one_build(void) {
    static Loop loop;
    start_a_build(&loop);
    run_apart(expect_no_build_under_way);
    loop_step(&loop);
}

// ---- Learning

static int products_on_device(const Loop *loop, int products) {
    int on_device = 0;
    for (int k = 0; k < products; k++)
        on_device += loop_step(loop);
    return on_device;
}

static long expected_builds;

static void a_slow_device_gets_no_task(void) {
    Loop loop;
    pretence.launch_microseconds = 20000;
    start_under_auto(false, true);
    loop_start(&loop);
    expect(products_on_device(&loop, 100) == 0 && gn_device_in_use(), "it was not opened, or was used");
    expect(driver_source_builds == expected_builds, "%ld programs were compiled", (long)driver_source_builds);
}

// The device has no prices of its own here, and so is taken for a fast GPU.
static void a_loop_returns_from_a_slow_device(void) {
    enum { PRODUCTS = 400 };
    Loop loop;
    start_under_auto(false, false);
    loop_start(&loop);
    products_on_device(&loop, PRODUCTS);
    expect(loop_step(&loop), "the loop never moved");
    set_tuning("learns", 1);
    pretence.launch_microseconds = 50000;
    int on_device = products_on_device(&loop, PRODUCTS);
    // The device is tried again now and then, and more often if the CPU is busy.
    expect(on_device > 0 && on_device < PRODUCTS / 5, "%d products ran on the device", on_device);
}

static struct {
    double loss;
    uint64_t operand_bytes;
    bool is_old, expects_opening;
} job;

static void a_job_loses_time(void) {
    start_under_auto(false, true);
    set_tuning("loss_to_open_ms", 300);
    set_tuning("age_to_open_ms", job.is_old ? 0 : UINT32_MAX);
    auto_device_note_operand(job.operand_bytes);
    auto_device_note_loss(job.loss);
    expect((gn_device_in_use() != NULL) == job.expects_opening, "after a loss of %g s the device is %s",
           job.loss, job.expects_opening ? "closed" : "open");
}

static void force_the_gpu(void) {
    start_under_auto(false, true);
    MUST(gn_device_select("gpu"));
}

#define RUN(body) (snprintf(tally->current, sizeof tally->current, #body), run_apart(body))

enum { YOUNG, OLD, STAYS = false, OPENS = true };

static void run_job(bool is_old, double loss, uint64_t operand_bytes, bool expects_opening) {
    job.is_old = is_old;
    job.loss = loss;
    job.operand_bytes = operand_bytes;
    job.expects_opening = expects_opening;
    RUN(a_job_loses_time);
}

// All these runs have one command line.
static void check_when_jobs_open(void) {
    const uint64_t large = 1ULL << 30;
    setenv("GRAPNEL_CACHE_DIR", "first", true);
    run_job(OLD, 0.2, 0, STAYS);
    run_job(YOUNG, 0.5, large, STAYS);
    run_job(OLD, 0, large, OPENS);
    setenv("GRAPNEL_CACHE_DIR", "repeated", true);
    run_job(YOUNG, 1, 0, STAYS);
    run_job(YOUNG, 0.1, 0, OPENS); // The last run would have gained.
    run_job(YOUNG, 0.1, 0, STAYS); // The last run did not.
    setenv("GRAPNEL_CACHE_DIR", "forced", true);
    RUN(force_the_gpu);
    run_job(OLD, 0.1, 0, OPENS);
}

void check_first_run(void) {
    sem_init(&has_begun, 0, 0);
    sem_init(&may_finish, 0, 0);
    // No verdict can be cached there, so each process starts with a build.
    setenv("GRAPNEL_CACHE_DIR", "/dev/null", true);
    RUN(products_go_on_beside_the_compiler);
    RUN(the_cpu_transposes_while_the_compiler_is_slow);
    RUN(abandoned_tasks_stay_right);
    RUN(exit_waits_for_one_build);
    RUN(finalize_waits_for_one_build);
    RUN(fork_waits_for_one_build);
    RUN(a_loop_returns_from_a_slow_device);
    // The first process compiles the self-test and the probe, and the second recalls what they found.
    setenv("GRAPNEL_CACHE_DIR", "learnt", true);
    expected_builds = 2;
    RUN(a_slow_device_gets_no_task);
    expected_builds = 0;
    RUN(a_slow_device_gets_no_task);
    check_when_jobs_open();
}
