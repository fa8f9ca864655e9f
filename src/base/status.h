// A failure is a status, and a message that belongs to the failing thread.
#ifndef GRAPNEL_BASE_STATUS_H
#define GRAPNEL_BASE_STATUS_H

#include "grapnel_core.h"

enum { MESSAGE_SIZE = 1024 };

// This sets this thread's message.
void status_describe(const char *format, ...) __attribute__((format(printf, 1, 2)));
// This puts "context: " before this thread's message if the status is a failure, and returns the status.
GrB_Info status_in(const char *context, GrB_Info status);

// FAIL sets the message and gives the status. It is a macro, so that static analysis sees which status it is.
#define FAIL(status, ...) (status_describe(__VA_ARGS__), (status))

// TRY returns early, so it suits only functions that have nothing to release.
#define TRY(call)                 \
    do {                          \
        GrB_Info tried = (call);  \
        if (tried != GrB_SUCCESS) \
            return tried;         \
    } while (0)

#endif
