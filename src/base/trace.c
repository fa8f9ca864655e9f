#include "base/trace.h"

#include <strings.h>
#include <time.h>

#include "base/timeline.h"

static bool is_on;

GrB_Info trace_start(void) {
    const char *setting = getenv("GRAPNEL_TRACE");
    is_on = setting && strcmp(setting, "1") == 0;
    const char *extension = setting ? strrchr(setting, '.') : NULL;
    if (extension && strcasecmp(extension, ".json") == 0)
        return status_in("GRAPNEL_TRACE", timeline_open(setting));
    if (setting && *setting && !is_on && strcmp(setting, "0") != 0)
        return FAIL(GrB_INVALID_VALUE, "GRAPNEL_TRACE is \"%s\", and must be 0, 1 or FILE.json", setting);
    return GrB_SUCCESS;
}

bool trace_is_on(void) {
    return is_on;
}

void trace_line(const char *format, ...) {
    if (!is_on)
        return;
    va_list arguments;
    va_start(arguments, format);
    flockfile(stderr);
    (void)fputs("grapnel: ", stderr);
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
    funlockfile(stderr);
    va_end(arguments);
}

double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
