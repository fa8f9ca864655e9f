#include "core/dispatch/placement.h"

#include <ctype.h>

#include "core/dispatch/history.h"

static _Atomic Backend forced;

static GrB_Info find_numbered(const DeviceDescription **device, const char *choice) {
    const char *digits = choice + strlen("opencl:");
    char *end = NULL;
    unsigned long long index = strtoull(digits, &end, 10);
    if (!isdigit((unsigned char)*digits) || *end)
        return FAIL(GrB_INVALID_VALUE, "the device \"%s\" must end in a number, as opencl:0 does", choice);
    *device = platform_device(index);
    if (!*device)
        return FAIL(GrB_INVALID_VALUE, "there is no device %s: OpenCL lists %zu, numbered from 0", choice,
                    platform_device_count());
    return GrB_SUCCESS;
}

static GrB_Info find(const DeviceDescription **device, const char *choice) {
    if (strncmp(choice, "opencl:", strlen("opencl:")) == 0)
        return find_numbered(device, choice);
    bool needs_gpu = strcmp(choice, "gpu") == 0;
    if (!needs_gpu && strcmp(choice, "opencl") != 0)
        return FAIL(GrB_INVALID_VALUE, "the device \"%s\" is not one of auto, cpu, gpu, opencl and opencl:N",
                    choice);
    *device = opencl_device();
    if (!*device || (needs_gpu && !(*device)->info.is_gpu))
        *device = platform_best_device(needs_gpu ? GN_NEEDS_GPU : 0);
    if (!*device)
        *device = platform_best_device(0);
    if (!*device)
        return FAIL(GrB_INVALID_VALUE,
                    "there is no %s: no OpenCL driver is installed, or none found a device",
                    needs_gpu ? "GPU" : "OpenCL device");
    if (needs_gpu && !(*device)->info.is_gpu)
        return FAIL(GrB_INVALID_VALUE, "there is no GPU: the best OpenCL device is %s, which is not one",
                    (*device)->name);
    return GrB_SUCCESS;
}

GrB_Info placement_open(const char *choice) {
    const DeviceDescription *tried = NULL;
    GrB_Info status = GrB_SUCCESS;
    // A device that fails its self-test falls in rank, so the choice may then name another.
    do {
        const DeviceDescription *device = NULL;
        TRY(find(&device, choice));
        if (device == tried || (tried && !device_is_usable(device)))
            break;
        tried = device;
        status = opencl_open(device, NULL);
    } while (status != GrB_SUCCESS);
    if (status == GrB_SUCCESS && opencl_device()->info.is_gpu)
        history_note_gpu(true);
    return status;
}

GrB_Info placement_select(const char *choice) {
    Backend backend = strcmp(choice, "auto") == 0  ? BACKEND_UNDECIDED
                      : strcmp(choice, "cpu") == 0 ? BACKEND_CPU
                                                   : BACKEND_OPENCL;
    if (backend == BACKEND_OPENCL)
        TRY(placement_open(choice));
    forced = backend;
    return GrB_SUCCESS;
}

Backend placement_forced(void) {
    return forced;
}
