// grapnel warm leaves a later analysis nothing to compile.
#include "cli/command.h"

#include <glob.h>
#include <limits.h>
#include <unistd.h>

SUITE_IN_A_FOLDER(warm);

static void use_empty_caches(void) {
    char folder[PATH_MAX], path[PATH_MAX + 16];
    cr_assert(getcwd(folder, sizeof folder));
    snprintf(path, sizeof path, "%s/grapnel", folder);
    setenv("GRAPNEL_CACHE_DIR", path, 1);
    snprintf(path, sizeof path, "%s/pocl", folder);
    setenv("POCL_CACHE_DIR", path, 1);
}

// A GPU's programs are in Grapnel's cache, and PoCL keeps its own.
static size_t count_cached(void) {
    glob_t found = {0};
    glob("grapnel/*", 0, NULL, &found);
    glob("pocl/*/*/program.bc", GLOB_APPEND, NULL, &found);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

Test(warm, a_later_analysis_compiles_nothing) {
    use_empty_caches();
    const json_t *output = json_of(GRAPNEL("warm", "--only", "components", "--device", "opencl", "--json"));
    cr_expect_geq(number_at(output, "runs"), 2);
    size_t cached = count_cached();
    cr_expect_geq(cached, 3);
    output = json_of(GRAPNEL("components", "gen:urand:10", "--device", "opencl", "--json"));
    cr_expect_gt(number_at(json_object_get(output, "tasks"), "opencl"), 0);
    cr_expect_eq(count_cached(), cached);
}

Test(warm, the_cpu_needs_none) {
    const json_t *output = json_of(GRAPNEL("warm", "--device", "cpu", "--json"));
    cr_expect_str_eq(string_at(output, "device"), "cpu");
    cr_expect_eq(number_at(output, "runs"), 0);
    expect_failure(GRAPNEL("warm", "--only", "spy"), 2, "--only takes");
}
