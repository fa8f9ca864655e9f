// These functions list and choose devices.
#include "api/check.h"
#include "api/runtime/fork.h"
#include "core/dispatch/auto_device.h"
#include "core/dispatch/placement.h"
#include "opencl/abandon.h"
#include "opencl/transfer.h"

size_t gn_device_count(void) {
    return platform_device_count();
}

static const gn_device_info *info_of(const DeviceDescription *device) {
    return device ? &device->info : NULL;
}

const gn_device_info *gn_device_get(size_t index) {
    return info_of(platform_device(index));
}

const gn_device_info *gn_device_best(unsigned needs) {
    return info_of(platform_best_device(needs));
}

const gn_device_info *gn_device_in_use(void) {
    return info_of(opencl_device());
}

GrB_Info gn_device_select(const char *choice) {
    TRY(status_in(__func__, check_running()));
    TRY(status_in(__func__, check_pointer(choice, "the choice")));
    // A forked child is on the CPU already, and stays there.
    if (opencl_is_abandoned())
        return strcmp(choice, "auto") == 0 || strcmp(choice, "cpu") == 0
                   ? GrB_SUCCESS
                   : status_in(__func__, check_not_forked());
    return status_in(__func__, placement_select(choice));
}

GrB_Info gn_device_open_ahead(void) {
    TRY(status_in(__func__, check_running()));
    if (placement_forced() == BACKEND_UNDECIDED && auto_device_is_possible())
        auto_device_open_ahead();
    return GrB_SUCCESS;
}

void gn_device_transfers(uint64_t *bytes, double *seconds) {
    if (bytes)
        *bytes = transfer_bytes_moved();
    if (seconds)
        *seconds = transfer_seconds_spent();
}
