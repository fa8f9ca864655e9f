#include "opencl/device_tuning.h"

#include <stddef.h>
#include <string.h>

#include "opencl/device_state.h"

typedef struct {
    const char *name;
    _Atomic uint32_t *value;
    uint32_t by_class[3], shrunk;
    bool overridden;
} Setting;

// clang-format off
#define DEVICE_ROW(name, nvidia, other, cpu, shrunk) {#name, &process_device.tuning.name, {nvidia, other, cpu}, shrunk, false},
#define HOST_ROW(name, value, shrunk) {#name, &tuning.name, {value, value, value}, shrunk, false},
static Setting settings[] = {DEVICE_SETTINGS(DEVICE_ROW) HOST_SETTINGS(HOST_ROW)};
// clang-format on

enum { SETTING_COUNT = sizeof settings / sizeof settings[0] };

DeviceTuning *device_tuning(void) {
    return &process_device.tuning;
}

void tuning_adopt(DeviceClass device_class) {
    for (Setting *setting = settings; setting < settings + SETTING_COUNT; setting++)
        if (!setting->overridden)
            *setting->value = setting->by_class[device_class];
}

bool tuning_override(const char *name, uint32_t value) {
    for (Setting *setting = settings; setting < settings + SETTING_COUNT; setting++)
        if (strcmp(setting->name, name) == 0) {
            *setting->value = value;
            setting->overridden = true;
            return true;
        }
    return false;
}

void tuning_shrink(void) {
    for (Setting *setting = settings; setting < settings + SETTING_COUNT; setting++)
        if (!setting->overridden)
            tuning_override(setting->name, setting->shrunk);
}
