#include "support/settings.h"

#include <fnmatch.h>

#include "grapnel_core.h"
#include "opencl/platform.h"
#include "opencl/pool.h"

void set_tuning(const char *name, uint32_t value) {
    if (tuning_override(name, value))
        return;
    fprintf(stderr, "no setting is named %s\n", name);
    abort();
}

void set_device_budget(uint64_t bytes) {
    char text[32];
    snprintf(text, sizeof text, "%" PRIu64, bytes);
    if (setenv("GRAPNEL_DEVICE_MEMORY", text, true) != 0 || pool_configure() != GrB_SUCCESS)
        abort();
    pool_shed_idle();
}

void require_intended_driver(const char *platform, const char *version) {
    const char *intended = getenv("GRAPNEL_TEST_DRIVER");
    if (!intended)
        return;
    char actual[2 * DEVICE_TEXT_SIZE];
    snprintf(actual, sizeof actual, "%s %s", platform, version);
    if (fnmatch(intended, actual, 0) == 0)
        return;
    fprintf(stderr, "the test ran on %s, and is meant for %s\n", actual, intended);
    abort();
}
