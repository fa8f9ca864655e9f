// The message behind gn_io_last_error.
#ifndef GN_IO_FAILURE_H
#define GN_IO_FAILURE_H

#include "grapnel_io.h"

// What a message blames. A line of 0 blames the input as a whole.
typedef struct {
    const char *name;
    uint64_t line;
} input_place;

// Records "NAME:LINE: cause" for this thread.
__attribute__((format(printf, 2, 3))) void io_record_failure(input_place place, const char *format, ...);

// Each records the message and gives the status to return.
#define IO_FAIL(status, place, ...) (io_record_failure(place, __VA_ARGS__), (status))
#define IO_REFUSE(place, ...) IO_FAIL(GrB_INVALID_VALUE, place, __VA_ARGS__)

static inline input_place whole_input(const char *name) {
    return (input_place){.name = name};
}

#endif
