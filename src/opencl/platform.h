// This module lists and describes the OpenCL devices of all platforms. It looks for them at the first call.
#ifndef GRAPNEL_OPENCL_PLATFORM_H
#define GRAPNEL_OPENCL_PLATFORM_H

#include <CL/cl.h>
#include <stdatomic.h>

#include "base/status.h"
#include "opencl/device_tuning.h"

enum { DEVICE_LIMIT = 64, DEVICE_TEXT_SIZE = 256 };

// A verdict is the outcome of the self-test. The disk cache holds these numbers.
typedef enum {
    VERDICT_UNKNOWN,
    VERDICT_RIGHT,
    VERDICT_MISCOPIES_STRUCTS, // which our kernels are written to survive, and users' operators are not
    VERDICT_WRONG
} Verdict;

typedef struct {
    gn_device_info info;
    cl_platform_id platform;
    cl_device_id id;
    const char *lack; // what Grapnel needs and it does not have, or NULL
    DeviceClass device_class;
    _Atomic Verdict verdict;
    _Atomic Verdict sub_group_verdict; // of the same test on sub-groups, and wrong if it has none
    int ptx_generation; // NVIDIA's major compute capability, or 0 where the PTX primitives cannot be used
    bool has_int64_atomics, has_exact_divide, has_subnormals, shares_host_memory;
    size_t max_group_size;
    uint64_t max_buffer_bytes, buffer_alignment;
    char name[DEVICE_TEXT_SIZE], platform_name[DEVICE_TEXT_SIZE], driver[DEVICE_TEXT_SIZE], choice[24];
} DeviceDescription;

size_t platform_device_count(void);
// Returns NULL past the last device.
const DeviceDescription *platform_device(size_t index);
// Ranks the devices as gn_device_best does. Returns NULL if none meets the needs.
const DeviceDescription *platform_best_device(unsigned needs);
void platform_set_verdict(const DeviceDescription *device, Verdict verdict);
void platform_set_sub_group_verdict(const DeviceDescription *device, Verdict verdict);

static inline bool device_is_usable(const DeviceDescription *device) {
    return !device->lack && device->verdict != VERDICT_WRONG;
}

static inline bool device_uses_sub_groups(const DeviceDescription *device) {
    return device->sub_group_verdict != VERDICT_UNKNOWN && device->sub_group_verdict != VERDICT_WRONG;
}

static inline bool device_has_fp64(const DeviceDescription *device) {
    return device->info.has_fp64 && tuning.use_fp64;
}

#endif
