// GRAPNEL_TRACE=FILE.json writes spans of time in the Trace Event format, which Perfetto opens. The file is
// whole after every span, so a program that never finalizes still leaves one.
#ifndef GRAPNEL_BASE_TIMELINE_H
#define GRAPNEL_BASE_TIMELINE_H

#include "base/status.h"

typedef struct {
    bool on_host;
    unsigned lane;                     // a queue, or a thread
    const char *name;                  // of the kernel or transfer
    const char *implementation, *task; // may be NULL
    double start, end;                 // by clock_seconds
} Span;

GrB_Info timeline_open(const char *path);
bool timeline_is_open(void);
void timeline_add(Span span);
void timeline_close(void);
// A forked child leaves the file to its parent.
void timeline_abandon(void);

#endif
