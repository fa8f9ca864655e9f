// Every implementation of a standard operation is pinned in turn, and must run and give the oracle's results.
#include "differential/reach.h"

#include "base/tuning.h"

enum { MOST_BATCHES = 400 };

static bool is_entry(const gn_implementation_info *entry, const char *stem) {
    return strncmp(entry->name, stem, strlen(stem)) == 0;
}

// These take few of the random calls, and the tables of the formats' own tests run them too.
static bool is_choosy(const gn_implementation_info *entry) {
    return strcmp(entry->format, "packed") == 0 || is_entry(entry, "mxm_scale") ||
           is_entry(entry, "mxm_panels") ||
           (strcmp(entry->operation, "mxm") == 0 && strcmp(entry->format, "dense") == 0);
}

// The scenario of one batch, with calls that are likely to reach the entry. Every other batch has formats.
static Scenario scenario_that_reaches(const gn_implementation_info *entry, Scenario scenario,
                                      unsigned batch) {
    scenario.pin = entry->name;
    scenario.verbs = verbs_that_reach(entry->operation);
    scenario.formats = batch % 2 || is_choosy(entry);
    scenario.is_fusible = strcmp(entry->operation, "expression") == 0;
    if (is_choosy(entry) && batch % 2)
        scenario.palette = &palette_minimal;
    // These calls leave rows unsorted.
    if (is_entry(entry, "copy_sort_rows") || (is_entry(entry, "copy_csr") && !scenario.formats))
        scenario.verbs = ONLY(MXM) | EXTRACTIONS;
    if (is_entry(entry, "mxm_scale"))
        scenario.verbs |= ONLY(DIAG);
    if (is_entry(entry, "mxm_tensor"))
        scenario.palette = &palette_real_products;
    if (is_entry(entry, "select_band"))
        scenario.palette = &palette_bands;
    return scenario;
}

// Runs episodes until the implementation has run `wanted` more tasks.
static void force(size_t index, Scenario scenario, uint64_t wanted) {
    const gn_implementation_info *entry = gn_implementation_get(index);
    // Expressions on OpenCL are few, since each is compiled.
    bool compiles_expressions = is_entry(entry, "expression_opencl");
    // Few calls leave rows unsorted on OpenCL.
    if (compiles_expressions || is_choosy(entry) || is_entry(entry, "copy_csr_opencl"))
        wanted = (wanted + 3) / 4;
    uint32_t least_fused = tuning.least_fused;
    if (compiles_expressions)
        tuning.least_fused = 2;
    uint64_t before = gn_implementation_run_count(index), ran = 0;
    for (unsigned batch = 0; batch < MOST_BATCHES && ran < wanted * context_rounds(); batch++) {
        scenario.first_episode = (unsigned)(index << 20 | context_rounds() * batch * scenario.episodes);
        scenario_run(scenario_that_reaches(entry, scenario, batch));
        ran = gn_implementation_run_count(index) - before;
    }
    tuning.least_fused = least_fused;
    cr_expect_geq(ran, wanted, "%s ran %" PRIu64 " tasks while it was pinned", entry->name, ran);
}

// SuiteSparse has no halves, so tests/formats/test_multiply.c pins their product. Random calls seldom mask
// a product of two full matrices, so test_frontiers.c pins that one.
static bool suits_random_calls(const gn_implementation_info *entry) {
    return verbs_that_reach(entry->operation) && !is_entry(entry, "mxm_halves") &&
           !is_entry(entry, "mxm_sampled");
}

static void force_all_on(const char *device, Scenario scenario, uint64_t wanted) {
    const char *only = getenv("GRAPNEL_TEST_ENTRY");
    size_t forced = 0;
    for (size_t index = 0; index < gn_implementation_count(); index++) {
        const gn_implementation_info *entry = gn_implementation_get(index);
        if (strcmp(entry->device, device) == 0 && suits_random_calls(entry) &&
            (!only || strcmp(entry->name, only) == 0)) {
            force(index, scenario, wanted);
            forced++;
        }
    }
    cr_expect_gt(forced, 0, "no implementation of a standard operation on %s is named %s", device,
                 only ? only : "at all");
}

static void force_each(Scenario scenario, uint64_t wanted) {
    differential_start(scenario.device);
    force_all_on(scenario.device, scenario, wanted);
    differential_stop_on(scenario.device);
}

static bool is_documented_format(const char *format) {
    static const char *const formats[] = {"dense", "csr", "packed", "any"};
    for (size_t k = 0; k < LENGTH_OF(formats); k++)
        if (strcmp(format, formats[k]) == 0)
            return true;
    return false;
}

// The tests here choose entries by these strings, and pin them by name. A slip would leave one untested.
Test(registry_forced, every_entry_is_labelled_as_documented) {
    library_start("cpu");
    cr_assert_gt(gn_implementation_count(), 0);
    for (size_t index = 0; index < gn_implementation_count(); index++) {
        const gn_implementation_info *entry = gn_implementation_get(index);
        cr_expect(is_documented_format(entry->format), "%s has the format %s", entry->name, entry->format);
        const char *suffix = strrchr(entry->name, '_');
        cr_expect(suffix && strcmp(suffix + 1, entry->device) == 0, "%s runs on %s", entry->name,
                  entry->device);
        for (size_t earlier = 0; earlier < index; earlier++)
            cr_expect_str_neq(gn_implementation_get(earlier)->name, entry->name);
    }
    library_stop();
}

Test(registry_forced, cpu) {
    force_each((Scenario){"cpu", &palette_everything, .episodes = 10}, 100);
}

Test(registry_forced, opencl) {
    force_each((Scenario){"opencl", &palette_minimal, .episodes = 4}, 40);
}

// For Oclgrind, where a launch takes up to a second. So only the pinned entry runs there, with its sub-tasks.
Test(small, every_opencl_entry) {
    library_suit_oclgrind();
    differential_start("cpu");
    force_all_on("opencl", (Scenario){"cpu", &palette_minimal, .episodes = 1, .calls = 1, .small = true}, 6);
    differential_stop();
}
