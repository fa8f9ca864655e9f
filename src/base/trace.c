#include "base/trace.h"

#include <strings.h>
#include <time.h>

#include "base/memory.h"
#include "base/timeline.h"

static _Atomic bool is_on;

Printing printing;

int print_through(PrintFunction print, const char *format, va_list arguments) {
    char line[256];
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(line, sizeof line, format, arguments);
    char *longer = length >= (int)sizeof line ? memory_allocate((uint64_t)length + 1, 1) : NULL;
    if (longer)
        (void)vsnprintf(longer, (size_t)length + 1, format, again);
    va_end(again);
    int result = length < 0 ? length : print("%s", longer ? longer : line);
    memory_free(longer);
    return result;
}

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

void trace_switch(bool on) {
    is_on = on;
}

void trace_line(const char *format, ...) {
    if (!is_on)
        return;
    PrintFunction print = printing.print;
    FlushFunction flush = printing.flush;
    va_list arguments;
    va_start(arguments, format);
    // The lock keeps the lines of different threads apart, wherever they go.
    flockfile(stderr);
    if (print) {
        (void)print("grapnel: ");
        (void)print_through(print, format, arguments);
        (void)print("\n");
    } else {
        (void)fputs("grapnel: ", stderr);
        (void)vfprintf(stderr, format, arguments);
        (void)fputc('\n', stderr);
    }
    if (flush)
        (void)flush();
    funlockfile(stderr);
    va_end(arguments);
}

double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
