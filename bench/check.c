#include "check.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "grapnel_core.h"

static char failure[1024];

bool expect(bool condition, const char *format, ...) {
    if (condition || first_failure())
        return condition;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(failure, sizeof failure, format, arguments);
    va_end(arguments);
    return false;
}

bool expect_success(int status, const char *call) {
    return status == 0 ||
           expect(false, "status %d from %s; Grapnel's latest error: %s", status, call, gn_last_error());
}

const char *first_failure(void) {
    return failure[0] ? failure : NULL;
}

void forget_failure(void) {
    failure[0] = '\0';
}

void die(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("grapnel_bench: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    // Not exit: an OpenCL driver may crash in its exit handlers while work is queued.
    fflush(NULL);
    _Exit(1);
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        die("no memory for %zu elements of %zu bytes", count, size);
    return memory;
}
