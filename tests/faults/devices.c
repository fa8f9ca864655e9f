// Devices that have only what OpenCL 1.2 promises, with the tuning of a real GPU; and ones that have less.
#include "parts.h"

#include "support/settings.h"

static const Setting sparse = {.name = "sparse", .shape = SPARSE};
static const Setting full = {.name = "full", .shape = FULL, .is_masked = true, .accumulates = true};
static const Setting sparse_int64 = {.name = "sparse int64", .shape = SPARSE, .type = &GrB_INT64};
static const Setting sparse_fp64 = {
    .name = "sparse fp64", .shape = SPARSE, .is_masked = true, .type = &GrB_FP64};
static const Setting full_fp64 = {.name = "full fp64", .shape = FULL, .type = &GrB_FP64};

static void start_full_size(void) {
    set_tuning("cache_binaries", 0);
    set_tuning("least_fused", 2);
    MUST(GrB_init(GrB_NONBLOCKING));
}

// Import and export do not cast.
static void run_all(const char *quick_names, const Setting *setting) {
    for (size_t index = 0; scenario_at(index); index++) {
        const Scenario *scenario = scenario_at(index);
        if (is_chosen(scenario, quick_names) && !scenario->setting &&
            (!setting->type || !strstr(scenario->name, "through_c")))
            trial_run((Trial){.scenario = scenario, .setting = setting, .device = "opencl"});
    }
    expect(driver_excesses == 0, "%ld launches asked for more than the device has", (long)driver_excesses);
}

// Kernels for a GPU take PoCL far longer to compile. Without them, groups of 64 would be no limit.
static void weak_device(void) {
    pretence = (Pretence){.is_gpu = options.is_full,
                          .lacks_fp64 = true,
                          .lacks_int64_atomics = true,
                          .group_items = options.is_full ? 64 : 32};
    start_full_size();
    run_all("vxm", &sparse_int64);
    run_all("vector_reduce", &sparse_fp64);
    if (options.is_full) {
        run_all(NULL, &sparse);
        run_all(NULL, &full);
    }
    expect(!gn_device_best(GN_NEEDS_FP64) && tasks_on("opencl") > 0, "the device was not weak, or not used");
}

// The widest values take the most of it.
static void least_local_memory(void) {
    pretence = (Pretence){.is_gpu = true, .local_bytes = 32 << 10};
    start_full_size();
    run_all("transpose", &full_fp64);
    if (options.is_full)
        run_all(NULL, &sparse_fp64);
    expect(driver_tells_local_bytes, "no kernel was seen to use local memory");
}

// A kernel may allow smaller groups than its device does, and than the self-test's did.
static void small_kernels(void) {
    start_library();
    MUST(gn_device_select("opencl"));
    pretence = (Pretence){.kernel_group_items = 16};
    trial_run((Trial){.scenario = scenario_named("mxv"), .setting = settings, .device = "opencl"});
    expect(tasks_on("opencl") == 0, "a task ran on the device");
}

// The task is enqueued without complaint, and its kernel fails afterwards.
static void device_fails_under_a_schedule(void) {
    start_library();
    World w = world_new(&(Setting){.shape = FULL}, "opencl");
    MUST(gn_schedule_new(&w.schedule));
    MUST(gn_schedule_begin(w.schedule));
    MUST(GrB_apply(w.C, NULL, NULL, GrB_AINV_INT32, w.A, NULL));
    MUST(gn_schedule_end(w.schedule));
    MUST(gn_schedule_submit(w.schedule));
    MUST(gn_schedule_wait(w.schedule));

    inject_arm(FAULT_COMMAND, 0);
    MUST(gn_schedule_submit(w.schedule));
    GrB_Info status = gn_schedule_wait(w.schedule);
    expect(inject_disarm() && status == GrB_PANIC && strstr(gn_last_error(), "the device failed: "),
           "the wait gives %d: %s", status, gn_last_error());
    expect(gn_schedule_get_task(w.schedule, 0)->status == GrB_SUCCESS, "the task is blamed");
    expect(GrB_wait(w.C, GrB_MATERIALIZE) == GrB_INVALID_OBJECT, "the output is valid");

    uint64_t on_device = tasks_on("opencl");
    int32_t input = 0, output = 0;
    MUST(gn_schedule_submit(w.schedule));
    MUST(gn_schedule_wait(w.schedule));
    MUST(GrB_Matrix_extractElement(&input, w.A, 1, 2));
    MUST(GrB_Matrix_extractElement(&output, w.C, 1, 2));
    expect(input > 0 && output == -input && tasks_on("opencl") == on_device, "the CPU has not taken over");
    world_free(&w);
    MUST(GrB_finalize());
    expect(host_live_blocks() == 0 && driver_references == 0, "GrB_finalize leaves something");
}

static const char *refusal;

static void unfit_device(void) {
    start_library();
    expect(!gn_device_get(0) || !gn_device_get(0)->is_usable, "an unfit device is listed as usable");
    expect(gn_device_select("opencl") == GrB_INVALID_VALUE && strstr(gn_last_error(), refusal),
           "\"%s\" lacks \"%s\"", gn_last_error(), refusal);
    trial_run((Trial){.scenario = scenario_named("mxv"), .setting = settings, .device = "auto"});
}

void check_devices(void) {
    static const struct {
        Pretence pretence;
        const char *refusal;
    } unfit[] = {{{.version = "OpenCL 1.1 Mesa"}, "OpenCL 1.2"},
                 {{.is_embedded = true, .lacks_int64_atomics = true}, "64-bit integers"},
                 {{.has_other_byte_order = true}, "byte order"},
                 {{.local_bytes = 16 << 10}, "local memory"},
                 {{.group_items = 16}, "work-groups"},
                 {{.unanswered = CL_DEVICE_MAX_COMPUTE_UNITS}, "there is no OpenCL device"}};
    for (size_t k = 0; k < LENGTH_OF(unfit); k++) {
        pretence = unfit[k].pretence;
        refusal = unfit[k].refusal;
        run_apart(unfit_device);
    }
    pretence = (Pretence){0};
    run_apart(device_fails_under_a_schedule);
    run_apart(small_kernels);
    run_apart(weak_device);
    run_apart(least_local_memory);
}
