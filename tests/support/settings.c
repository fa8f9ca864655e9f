#include "support/settings.h"

#include "grapnel.h"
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
