// A progress bar on stderr, if that is a terminal, for work that takes long enough to wonder about.
#ifndef GRAPNEL_CLI_PROGRESS_H
#define GRAPNEL_CLI_PROGRESS_H

#include <stdint.h>

// Both between GrB_init and GrB_finalize, on the main thread. Stopping erases the bar, and may be repeated.
void progress_start(void);
void progress_stop(void);

// Begins a step whose length is not known: the bar moves to and fro. The label is a string literal.
void progress_step(const char *label);
// How far the step has come, unless the total is 0. From any thread.
void progress_report(uint64_t done, uint64_t total);

#endif
