// GRAPNEL_TRACE=1 and GxB_BURBLE write lines that say what ran where, and why.
#ifndef GRAPNEL_BASE_TRACE_H
#define GRAPNEL_BASE_TRACE_H

#include "base/status.h"

typedef int (*PrintFunction)(const char *format, ...);
typedef int (*FlushFunction)(void);

// A program may give functions that take the place of stderr for the trace, and of stdout for GxB_print.
typedef struct {
    _Atomic PrintFunction print;
    _Atomic FlushFunction flush;
    _Atomic bool counts_from_one; // GxB_print adds 1 to each index.
} Printing;

extern Printing printing;

// Passes the text to that function. It returns a negative number if that fails.
int print_through(PrintFunction print, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

// This reads the variable, which may also ask for a timeline.
GrB_Info trace_start(void);
bool trace_is_on(void);
void trace_switch(bool on);
// This does nothing unless the trace is on.
void trace_line(const char *format, ...) __attribute__((format(printf, 1, 2)));

double clock_seconds(void);

#endif
