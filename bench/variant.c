#include "variant.h"

#include <stdlib.h>
#include <string.h>

#include "check.h"
#include "core/dispatch/placement.h"
#include "grapnel_core.h"
#include "opencl/device_tuning.h"

static Tuning saved_tuning;
static DeviceTuning saved_device_tuning;
static const char *saved_choice;

static void pin(const char *name) {
    if (gn_implementation_pin(name) != GrB_SUCCESS)
        die("%s", gn_last_error());
}

void pin_only(const List *pins) {
    pin(NULL);
    for (size_t i = 0; i < pins->count; i++)
        pin(pins->items[i]);
}

const char *device_choice(void) {
    Backend backend = placement_forced();
    return backend == BACKEND_OPENCL ? "opencl" : backend == BACKEND_CPU ? "cpu" : "auto";
}

void select_device(const char *choice) {
    if (gn_device_select(choice) != GrB_SUCCESS)
        die("%s", gn_last_error());
}

static void apply_number(const char *name, const char *text) {
    char *end = NULL;
    unsigned long long value = strtoull(text, &end, 0);
    if (end == text || *end || value > UINT32_MAX)
        die("--tune: \"%s\" needs a 32-bit value, as in NAME=VALUE", name);
    if (!tuning_override(name, (uint32_t)value))
        die("--tune: no setting is called \"%s\"", name);
}

typedef enum { SETTING_DEVICE, SETTING_PIN, SETTING_NUMBER } SettingKind;

// Whether there were any of that kind.
static bool apply_all(const char *settings, SettingKind wanted) {
    size_t bytes = strlen(settings) + 1;
    char *copy = memcpy(allocate(bytes, 1), settings, bytes);
    bool has_any = false;
    for (char *rest = copy; rest;) {
        char *after_name = strsep(&rest, ",");
        const char *name = strsep(&after_name, "="), *value = after_name ? after_name : "";
        SettingKind kind = strcmp(name, "device") == 0 ? SETTING_DEVICE
                           : strcmp(name, "pin") == 0  ? SETTING_PIN
                                                       : SETTING_NUMBER;
        if (kind != wanted)
            continue;
        has_any = true;
        switch (kind) {
        case SETTING_DEVICE: select_device(value); break;
        case SETTING_PIN: pin(value); break;
        case SETTING_NUMBER: apply_number(name, value); break;
        }
    }
    free(copy);
    return has_any;
}

// The numbers come last, since the others may open the device.
bool variant_enter(const char *settings) {
    saved_choice = device_choice();
    bool chooses_device = apply_all(settings, SETTING_DEVICE);
    apply_all(settings, SETTING_PIN);
    saved_tuning = tuning;
    saved_device_tuning = *device_tuning();
    apply_all(settings, SETTING_NUMBER);
    return chooses_device;
}

void variant_leave(const List *pins) {
    tuning = saved_tuning;
    *device_tuning() = saved_device_tuning;
    select_device(saved_choice);
    pin_only(pins);
}
