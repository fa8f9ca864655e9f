#include "variant.h"

#include <stdlib.h>
#include <string.h>

#include "base/tuning.h"
#include "check.h"
#include "grapnel.h"

#define PIN_PREFIX "pin="

static Tuning saved;

static void pin(const char *name) {
    if (gn_implementation_pin(name) != GrB_SUCCESS)
        die("%s", gn_last_error());
}

void pin_only(const List *pins) {
    pin(NULL);
    for (size_t i = 0; i < pins->count; i++)
        pin(pins->items[i]);
}

static void apply_setting(char *setting) {
    const char *name = strsep(&setting, "=");
    char *end = setting;
    unsigned long long value = setting ? strtoull(setting, &end, 0) : 0;
    if (!setting || end == setting || *end || value > UINT32_MAX)
        die("--tune: \"%s\" needs a 32-bit value, as in NAME=VALUE", name);
    if (!tuning_override(name, (uint32_t)value))
        die("--tune: no setting is called \"%s\"", name);
}

static void apply_all(const char *settings, bool wants_pins) {
    size_t bytes = strlen(settings) + 1;
    char *copy = memcpy(allocate(bytes, 1), settings, bytes);
    for (char *rest = copy; rest;) {
        char *setting = strsep(&rest, ",");
        bool is_pin = strncmp(setting, PIN_PREFIX, strlen(PIN_PREFIX)) == 0;
        if (is_pin && wants_pins)
            pin(setting + strlen(PIN_PREFIX));
        else if (!is_pin && !wants_pins)
            apply_setting(setting);
    }
    free(copy);
}

// Pins come first, since one may open the device.
void variant_enter(const char *settings) {
    apply_all(settings, true);
    saved = tuning;
    apply_all(settings, false);
}

void variant_leave(const List *pins) {
    tuning = saved;
    pin_only(pins);
}
