#include "variant.h"

#include <stdlib.h>
#include <string.h>

#include "base/tuning.h"
#include "check.h"

static Tuning saved;

static void apply_setting(char *setting) {
    const char *name = strsep(&setting, "=");
    char *end = setting;
    unsigned long long value = setting ? strtoull(setting, &end, 0) : 0;
    if (!setting || end == setting || *end || value > UINT32_MAX)
        die("--tune: \"%s\" needs a 32-bit value, as in NAME=VALUE", name);
    if (!tuning_override(name, (uint32_t)value))
        die("--tune: no setting is called \"%s\"", name);
}

void variant_enter(const char *settings) {
    saved = tuning;
    size_t bytes = strlen(settings) + 1;
    char *copy = memcpy(allocate(bytes, 1), settings, bytes);
    for (char *rest = copy; rest;)
        apply_setting(strsep(&rest, ","));
    free(copy);
}

void variant_leave(void) {
    tuning = saved;
}
