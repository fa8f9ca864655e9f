// Every implementation of a standard operation is pinned in turn, and must run and give the oracle's results.
#include "differential/reach.h"

#include "base/tuning.h"

enum { MOST_BATCHES = 400 };

// Plays episodes until the implementation has run `wanted` more tasks. Every other batch has formats.
static void force(size_t index, Plan plan, uint64_t wanted) {
    const gn_implementation_info *entry = gn_implementation_get(index);
    plan.pin = entry->name;
    plan.verbs = verbs_that_reach(entry->operation);
    // These calls leave rows unsorted.
    if (strcmp(entry->name, "copy_sort_rows_cpu") == 0)
        plan.verbs = ONLY(MXM) | EXTRACTIONS;
    // Chains on OpenCL are few, since each is compiled.
    plan.chained = strcmp(entry->operation, "chain") == 0;
    uint32_t least_held = tuning.least_held;
    if (plan.chained && strcmp(entry->device, "opencl") == 0) {
        tuning.least_held = 2;
        wanted = (wanted + 3) / 4;
    }
    // These take few of the random calls, and the tables of the formats' own tests run them too.
    bool is_choosy = strcmp(entry->format, "packed") == 0 ||
                     (plan.verbs == ONLY(MXM) && strcmp(entry->format, "dense") == 0);
    if (is_choosy)
        wanted = (wanted + 3) / 4;
    const Palette *palette = plan.palette;
    uint64_t before = gn_implementation_run_count(index), ran = 0;
    for (unsigned batch = 0; batch < MOST_BATCHES && ran < wanted * context_rounds(); batch++) {
        plan.formats = batch % 2 || is_choosy;
        plan.palette = is_choosy && batch % 2 ? &palette_minimal : palette;
        plan.first_episode = (unsigned)(index << 20 | context_rounds() * batch * plan.episodes);
        scenario_play(plan);
        ran = gn_implementation_run_count(index) - before;
    }
    tuning.least_held = least_held;
    cr_expect_geq(ran, wanted, "%s ran %" PRIu64 " tasks while it was pinned", entry->name, ran);
}

static void force_all_on(const char *device, Plan plan, uint64_t wanted) {
    for (size_t index = 0; index < gn_implementation_count(); index++) {
        const gn_implementation_info *entry = gn_implementation_get(index);
        if (strcmp(entry->device, device) == 0 && verbs_that_reach(entry->operation))
            force(index, plan, wanted);
    }
}

static void force_each(Plan plan, uint64_t wanted) {
    differential_start(plan.device);
    force_all_on(plan.device, plan, wanted);
    differential_stop_on(plan.device);
}

Test(registry_forced, every_entry_is_on_a_device_that_is_tested) {
    library_start("cpu");
    cr_assert_gt(gn_implementation_count(), 0);
    for (size_t index = 0; index < gn_implementation_count(); index++) {
        const gn_implementation_info *entry = gn_implementation_get(index);
        cr_expect(strcmp(entry->device, "cpu") == 0 || strcmp(entry->device, "opencl") == 0, "%s",
                  entry->name);
    }
    library_stop();
}

Test(registry_forced, cpu) {
    force_each((Plan){"cpu", &palette_everything, .episodes = 10}, 100);
}

Test(registry_forced, opencl) {
    force_each((Plan){"opencl", &palette_minimal, .episodes = 4}, 40);
}

// For Oclgrind, where a launch takes up to a second. So only the pinned entry runs there, with its sub-tasks.
Test(small, every_opencl_entry) {
    library_suit_oclgrind();
    differential_start("cpu");
    force_all_on("opencl", (Plan){"cpu", &palette_minimal, .episodes = 1, .calls = 1, .small = true}, 6);
    differential_stop();
}
