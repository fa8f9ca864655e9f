// How much of the device the pool may hold.
#include "opencl/pool.h"

#include <ctype.h>

static uint64_t requested_budget = UINT64_MAX;

GrB_Info pool_configure(void) {
    const char *setting = getenv("GRAPNEL_DEVICE_MEMORY");
    if (!setting || !*setting)
        return GrB_SUCCESS;
    char *suffix = NULL;
    uint64_t number = strtoull(setting, &suffix, 10);
    const char *units = "KMGT", *unit = *suffix ? strchr(units, toupper((unsigned char)*suffix)) : NULL;
    unsigned shift = unit ? 10 * (unsigned)(unit - units + 1) : 0;
    if (!isdigit((unsigned char)*setting) || (*suffix && (!unit || suffix[1])) ||
        number >= UINT64_MAX >> shift)
        return FAIL(
            GrB_INVALID_VALUE,
            "GRAPNEL_DEVICE_MEMORY is \"%s\", and must be a whole number of bytes with an optional K, M, G "
            "or T, such as 512M",
            setting);
    requested_budget = number << shift;
    return GrB_SUCCESS;
}

// The driver and other programs need some of the device too.
uint64_t pool_budget(void) {
    return lesser(requested_budget, opencl_device()->info.memory_bytes / 10 * 9);
}
