// Drivers that miscompile, and what is remembered of them. Each process starts with the verdicts on disk
// alone.
#include <glob.h>
#include <unistd.h>

#include "opencl/device.h"
#include "parts.h"
#include "support/settings.h"

// Each spoils a different idiom in the code that the real kernels share.
static const char *const miscompilations[][2] = {
    {"case OP_TIMES: return value_of((x) * (y));", "case OP_TIMES: return value_of(x);"},
    {"sum->exists ? add(sum->value, term, 0, 0) : term", "term"},
    {"scratch->exists[item / 2] = own->exists", "scratch->exists[item / 2] = item < 8"},
    {"lane >= distance ? earlier : 0", "lane > distance ? earlier : 0"},
    {"if (index_at(sorted, middle) < key)", "if (index_at(sorted, middle) < key / 2)"},
    {"#define LANES", "#undef atomic_inc\n#define atomic_inc(word) atomic_or(word, 1)\n#define LANES"},
    {"Value term = scalar_load(add_TYPE, &product);", "Value term = 0;"}};

static void miscompile(const char *const misread[2]) {
    pretence = (Pretence){.misread = {misread[0], misread[1]}};
}

// Calls the function, unless it is NULL, with each verdict's path.
static size_t for_each_verdict(int (*function)(const char *path)) {
    glob_t found = {0};
    size_t count = glob("verdicts/*", 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    for (size_t k = 0; function && k < count; k++)
        expect(function(found.gl_pathv[k]) == 0, "cannot change %s", found.gl_pathv[k]);
    globfree(&found);
    return count;
}

static void expect_refused(const char *choice, const gn_device_info *device) {
    GrB_Info status = gn_device_select(choice);
    expect(status == GrB_INVALID_VALUE && strstr(gn_last_error(), device->name) &&
               strstr(gn_last_error(), "wrong answers"),
           "%s gives %d: %s", choice, status, gn_last_error());
    expect(!device->is_usable && !gn_device_in_use() && driver_references == 0, "the device is still in use");
}

static void refused_by_name(void) {
    start_library();
    const gn_device_info *device = gn_device_best(0);
    expect(device->is_usable, "an untested device is listed as unusable");
    expect_refused(device->choice, device);
    expect_refused(device->choice, device);
    expect(driver_source_builds == 1, "the test was compiled %ld times", (long)driver_source_builds);
}

static void remembered_as_wrong(void) {
    start_library();
    size_t index = 0;
    while (gn_device_get(index) && gn_device_get(index)->is_usable)
        index++;
    if (expect(gn_device_get(index), "every device is listed as usable"))
        expect_refused(gn_device_get(index)->choice, gn_device_get(index));
    expect(driver_source_builds == 0, "the test ran again");
}

static long expected_builds;

static void passes(void) {
    start_library();
    MUST(gn_device_select("opencl"));
    expect(driver_source_builds == expected_builds && driver_binary_builds == 0, "%ld programs were compiled",
           (long)driver_source_builds);
}

static void expect_passes(long builds) {
    expected_builds = builds;
    run_apart(passes);
}

// The verdict is the file's last byte.
static int alter_verdict(const char *path) {
    FILE *file = fopen(path, "r+be");
    return !file || fseek(file, -1, SEEK_END) != 0 || fputc(VERDICT_WRONG, file) == EOF || fclose(file) != 0;
}

static int cut_verdict(const char *path) {
    return truncate(path, 20);
}

// "auto" then opens a GPU for its first task, if it can find one.
static void run_under_auto(void) {
    set_tuning("age_to_open_ms", 0);
    set_tuning("loss_to_open_ms", 0);
    start_library();
    GrB_Matrix A = NULL;
    const GrB_Index n = 2000;
    float sum = 0;
    float *ones = malloc(n * n * sizeof *ones);
    for (size_t k = 0; k < n * n; k++)
        ones[k] = (float)(k % 2);
    MUST(GrB_Matrix_new(&A, GrB_FP32, n, n));
    MUST(gn_matrix_upload(A, ones, n * n, NULL, NULL));
    for (int pass = 0; pass < 50; pass++)
        MUST(GrB_Matrix_reduce_FP32(&sum, NULL, GrB_PLUS_MONOID_FP32, A, NULL));
    expect(sum == (float)(n * n) / 2, "the sum is %g", sum);
    free(ones);
}

static void auto_stays_on_the_cpu(void) {
    pretence.is_gpu = true;
    run_under_auto();
    expect(driver_source_builds > 0 && !gn_device_in_use() && tasks_on("opencl") == 0,
           "no device was tested, or one was used");
    expect_refused("gpu", gn_device_best(GN_NEEDS_GPU));
}

static void auto_takes_the_next_device(void) {
    setenv("POCL_DEVICES", "pthread basic", true);
    pretence.is_gpu = true;
    const DeviceDescription *first = platform_best_device(0);
    pretence.misreading_device = first->id;
    run_under_auto();
    expect(!first->info.is_usable && opencl_device() && opencl_device() != first && tasks_on("opencl") > 0,
           "the second of %zu devices has not taken over", gn_device_count());
}

static void negate(void *z, const void *x) {
    *(int32_t *)z = -*(const int32_t *)x;
}

// The stand-in loses what Mesa 25.0 does.
static void users_source_stays_on_the_cpu(void) {
    miscompile((const char *[]){"copy = probe;", "copy.begin = i + 1 == TEST_BATCH ? probe.begin : 0;"});
    start_library();
    World w = world_new(&(Setting){.shape = FULL, .is_blocking = true}, "opencl");
    MUST(GxB_UnaryOp_new(&w.own_unary, negate, GrB_INT32, GrB_INT32, "negate",
                         "void negate(int *z, const int *x) { *z = -*x; }"));
    MUST(GrB_apply(w.C, NULL, NULL, w.own_unary, w.A, NULL));
    MUST(GrB_wait(w.C, GrB_MATERIALIZE));
    expect(tasks_of("apply_cpu") == 1 && tasks_of("apply_opencl") == 0, "the source went to the device");
    MUST(GrB_apply(w.C, NULL, NULL, GrB_AINV_INT32, w.A, NULL));
    MUST(GrB_wait(w.C, GrB_MATERIALIZE));
    expect(tasks_of("apply_opencl") + tasks_of("expression_opencl") == 1,
           "a built-in operator stayed on the CPU");
}

// Each call of the test fails in turn, until it has none left to fail.
static Fault swept;

static void failures_give_no_verdict(void) {
    start_library();
    expect(gn_device_count() > 0, "there is no device");
    size_t blocks = host_live_blocks();
    for (long chance = 0; !opencl_device() && chance < 100; chance++) {
        inject_arm(swept, chance);
        GrB_Info status = gn_device_select("opencl");
        tally->injected[swept] += inject_disarm();
        if (status != GrB_SUCCESS)
            expect((status == GrB_OUT_OF_MEMORY || status == GrB_PANIC) && for_each_verdict(NULL) == 0 &&
                       gn_device_best(0)->is_usable && driver_references == 0 && host_live_blocks() == blocks,
                   "%s %ld gives %d, a verdict or a leak: %s", fault_names[swept], chance, status,
                   gn_last_error());
    }
    expect(opencl_device() && opencl_device()->verdict == VERDICT_RIGHT && tally->injected[swept] > 0,
           "the device never passed, or no %s struck", fault_names[swept]);
}

static void run_afresh(void (*body)(void)) {
    for_each_verdict(remove);
    run_apart(body);
}

void check_self_test(void) {
    setenv("GRAPNEL_CACHE_DIR", "verdicts", true);
    expect_passes(1);
    expect_passes(0);
    expect(for_each_verdict(alter_verdict) == 1, "there is not one verdict");
    expect_passes(1);
    for_each_verdict(cut_verdict);
    expect_passes(1);
    expect_passes(0);
    // Another driver has no verdict yet.
    pretence = (Pretence){.driver = "99.0"};
    expect_passes(1);

    for (size_t k = 0; k < LENGTH_OF(miscompilations); k++) {
        snprintf(tally->current, sizeof tally->current, "self_test, miscompilation %zu", k);
        miscompile(miscompilations[k]);
        run_afresh(refused_by_name);
    }
    snprintf(tally->current, sizeof tally->current, "self_test");
    run_apart(remembered_as_wrong);
    miscompile(miscompilations[0]);
    run_afresh(auto_stays_on_the_cpu);
    run_afresh(auto_takes_the_next_device);
    pretence = (Pretence){0};
    run_afresh(users_source_stays_on_the_cpu);
    for (swept = 0; swept < FAULT_KINDS; swept++)
        run_afresh(failures_give_no_verdict);
}
