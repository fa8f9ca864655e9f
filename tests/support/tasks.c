#include "support/tasks.h"

#include "grapnel_core.h"

uint64_t tasks_on(const char *device) {
    uint64_t tasks = 0;
    for (size_t index = 0; index < gn_implementation_count(); index++)
        if (strcmp(gn_implementation_get(index)->device, device) == 0)
            tasks += gn_implementation_run_count(index);
    return tasks;
}

uint64_t tasks_of(const char *implementation_name) {
    for (size_t index = 0; index < gn_implementation_count(); index++)
        if (strcmp(gn_implementation_get(index)->name, implementation_name) == 0)
            return gn_implementation_run_count(index);
    fprintf(stderr, "no implementation is named %s\n", implementation_name);
    abort();
}

uint64_t bytes_transferred(void) {
    uint64_t bytes = 0;
    gn_device_transfers(&bytes, NULL);
    return bytes;
}
