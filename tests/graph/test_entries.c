// The operations that only the graph algorithms reach. Each entry is pinned in turn, and must run and lead to
// the plain results. All else stays on the CPU.
#include "differential/reach.h"
#include "graph/verify.h"

static void verify_each(const Blueprint *blueprints, size_t count) {
    for (size_t k = 0; k < count; k++) {
        Network network = network_new(blueprints[k]);
        verify_all(&network);
        verify_bfs(&network, 1, LEVELS);
        network_free(&network);
    }
}

// tests/api/test_rearrange_oracle.c runs the entries of sort, reshape and list. An analysis with an
// operation of its own has tests that count its runs on each device.
static bool is_tested_elsewhere(const char *operation) {
    static const char *const others[] = {"sort",       "reshape",     "strong", "spanning", "list",
                                         "candidates", "score_pairs", "sample", "walk",     "farness"};
    for (size_t k = 0; k < LENGTH_OF(others); k++)
        if (strcmp(operation, others[k]) == 0)
            return true;
    return verbs_that_reach(operation);
}

static void force_all_on(const char *device, const Blueprint *blueprints, size_t count) {
    library_start("cpu");
    size_t forced = 0;
    for (size_t index = 0; index < gn_implementation_count(); index++) {
        const gn_implementation_info *entry = gn_implementation_get(index);
        if (strcmp(entry->device, device) != 0 || is_tested_elsewhere(entry->operation))
            continue;
        uint64_t before = gn_implementation_run_count(index);
        OK(gn_implementation_pin(entry->name));
        verify_each(blueprints, count);
        OK(gn_implementation_pin(NULL));
        cr_expect_gt(gn_implementation_run_count(index), before, "%s never ran while pinned", entry->name);
        forced++;
    }
    cr_expect_gt(forced, 0);
    library_stop();
}

static const Blueprint assorted[] = {
    {SKEWED, 300, DECLARED_SYMMETRIC, .weights = WEIGHTS_WHOLE},
    {SKEWED, 150, DIRECTED, .weights = WEIGHTS_SIGNED},
    {SKEWED, 150, DIRECTED, .weights = WEIGHTS_SPREAD},
    {SCATTERED, 200, DIRECTED, .weights = WEIGHTS_INFINITE},
    {CLUSTERS, 70, MIRRORED, .weights = WEIGHTS_ISO},
    {STAR, 200, DIRECTED, .weights = WEIGHTS_BITS},
    {PATH, 100, DECLARED_SYMMETRIC, .weights = WEIGHTS_WHOLE},
    {GRID, 200, DECLARED_SYMMETRIC, .weights = WEIGHTS_WHOLE},
    {CLIQUE, 50, MIRRORED, .weights = WEIGHTS_WHOLE, .format = GN_FORMAT_CSR},
};

Test(graph_forced, cpu) {
    force_all_on("cpu", assorted, LENGTH_OF(assorted));
}

Test(graph_forced, opencl) {
    force_all_on("opencl", assorted, LENGTH_OF(assorted));
}

// Only a directed graph's clustering compares the ends of edges.
static const Blueprint tiny[] = {
    {CLUSTERS, 10, DECLARED_SYMMETRIC, .weights = WEIGHTS_WHOLE, .format = GN_FORMAT_CSR},
    {CLUSTERS, 6, DIRECTED, .weights = WEIGHTS_WHOLE, .format = GN_FORMAT_CSR},
};

Test(small, every_opencl_entry_of_the_graph_algorithms) {
    library_suit_oclgrind();
    force_all_on("opencl", tiny, LENGTH_OF(tiny));
}

Test(small, graph_algorithms) {
    library_suit_oclgrind();
    library_start("opencl");
    verify_each(tiny, 1);
    cr_expect(tasks_on("opencl") > 0 && tasks_on("cpu") == 0);
    library_stop();
}
