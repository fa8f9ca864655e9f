// These functions record the message that gn_io_last_error returns.
#ifndef GRAPNEL_IO_FAILURE_H
#define GRAPNEL_IO_FAILURE_H

#include "grapnel_core.h"
#include "grapnel_io.h"

// A message can hold the longest path, and a cause that lists a table's columns.
enum { MESSAGE_BYTES = 4096 + 2560 };

// A message blames this line of the input. A line of 0 blames the input as a whole.
typedef struct {
    const char *name;
    uint64_t line;
} InputPosition;

// Records "NAME:LINE: cause" for this thread.
__attribute__((format(printf, 2, 3))) void io_record_failure(InputPosition position, const char *format, ...);
// Makes a copy of an earlier message the latest again.
void io_restore_failure(const char *saved);

// Each records the message and gives the status to return.
#define IO_FAIL(status, position, ...) (io_record_failure(position, __VA_ARGS__), (status))
#define IO_REFUSE(position, ...) IO_FAIL(GrB_INVALID_VALUE, position, __VA_ARGS__)

// This returns at once, so use it only in functions that have nothing to release.
#define IO_TRY(call)              \
    do {                          \
        GrB_Info tried = (call);  \
        if (tried != GrB_SUCCESS) \
            return tried;         \
    } while (0)

static inline InputPosition whole_input(const char *name) {
    return (InputPosition){.name = name};
}

// Keeps the first line that is noted, where 0 is none. A chunk's lines count from after `before`.
static inline void note_line(uint64_t *first, uint64_t before, uint64_t line) {
    if (*first == 0 && line > 0)
        *first = before + line;
}

static inline GrB_Info io_out_of_memory(const char *name) {
    return IO_FAIL(GrB_OUT_OF_MEMORY, whole_input(name), "out of memory");
}

static inline GrB_Info io_null_argument(const char *function) {
    return IO_FAIL(GrB_NULL_POINTER, whole_input(function), "a required argument is NULL");
}

static inline GrB_Info io_wrong_struct_size(const char *name, size_t size, size_t expected,
                                            const char *defaults) {
    return IO_REFUSE(whole_input(name), "struct_size is %zu, and this library knows only %zu: start from %s",
                     size, expected, defaults);
}

// Passes on the status of a call to libgrapnel, and with a failure its message.
static inline GrB_Info io_relay(GrB_Info status, const char *name) {
    return status == GrB_SUCCESS ? status : IO_FAIL(status, whole_input(name), "%s", gn_last_error());
}

#endif
