// A failure is a status, and a message that belongs to the failing thread.
#ifndef GRAPNEL_BASE_STATUS_H
#define GRAPNEL_BASE_STATUS_H

#include "grapnel.h"

enum { MESSAGE_SIZE = 1024 };

// Sets this thread's message.
void status_describe(const char *format, ...) __attribute__((format(printf, 1, 2)));
// Puts "context: " before this thread's message, if the status is a failure. Returns the status.
GrB_Info status_in(const char *context, GrB_Info status);

// The status, with its message set. A macro, so that static analysis sees which status it is.
#define FAIL(status, ...) (status_describe(__VA_ARGS__), (status))

// Only for functions that hold nothing that must be released.
#define TRY(call)                 \
    do {                          \
        GrB_Info tried = (call);  \
        if (tried != GrB_SUCCESS) \
            return tried;         \
    } while (0)

#endif
