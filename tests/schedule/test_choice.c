// Choosing a device and an implementation from C.
#include "schedule/rig.h"

static bool has_features(const gn_device_info *device, unsigned needs) {
    return (device->is_gpu || !(needs & GN_NEEDS_GPU)) && (device->has_fp64 || !(needs & GN_NEEDS_FP64));
}

Test(schedule, the_best_device_has_what_is_needed, .timeout = HANG_SECONDS) {
    library_start("cpu");
    cr_assert_gt(gn_device_count(), 0);
    for (unsigned needs = 0; needs <= (GN_NEEDS_GPU | GN_NEEDS_FP64); needs++) {
        const gn_device_info *best = gn_device_best(needs);
        cr_expect(!best || (has_features(best, needs) && best == gn_device_get(best->index)));
        for (size_t k = 0; k < gn_device_count(); k++)
            if (gn_device_get(k)->is_usable && has_features(gn_device_get(k), needs))
                cr_expect(best && best->is_usable && best->is_gpu >= gn_device_get(k)->is_gpu,
                          "device %zu for %u", k, needs);
    }
    cr_expect_null(gn_device_in_use());
    cr_expect(gn_device_best(0)->is_usable);
    OK(gn_device_select(gn_device_best(0)->choice));
    cr_expect_eq(gn_device_in_use()->index, gn_device_best(0)->index);
    library_stop();
}

Test(schedule, the_registry_lists_the_four_tasks_for_each_device) {
    library_start("cpu");
    const char *operations[] = {"m_reduce", "transpose", "join", "copy"}, *devices[] = {"cpu", "opencl"};
    for (size_t k = 0; k < 8; k++) {
        size_t found = 0;
        for (size_t index = 0; index < gn_implementation_count(); index++)
            found += strcmp(gn_implementation_get(index)->operation, operations[k / 2]) == 0 &&
                     strcmp(gn_implementation_get(index)->device, devices[k % 2]) == 0;
        cr_expect_gt(found, 0, "%s on %s", operations[k / 2], devices[k % 2]);
    }
    library_stop();
}

TEST_ON(cpu, schedule, each_submission_is_dispatched_afresh) {
    GrB_Matrix A = square_of(1, 2, 3, 4);
    rig_begin();
    square_scale(A, A, 2);
    rig_run();
    OK(gn_implementation_pin("apply_opencl"));
    rig_run();
    cr_expect(tasks_of("apply_cpu") == 1 && tasks_of("apply_opencl") == 1);
    OK(gn_implementation_pin(NULL));
    rig_run();
    OK(gn_device_select("opencl"));
    rig_run();
    cr_expect(tasks_of("apply_cpu") == 2 && tasks_of("apply_opencl") == 2);
    HOLDS(A, "16 32; 48 64");
    rig_forget_tasks();
}
