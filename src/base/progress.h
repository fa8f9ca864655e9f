// An analysis, and each operation that only analyses use, reports to the callback of gn_watch_analyses.
#ifndef GRAPNEL_BASE_PROGRESS_H
#define GRAPNEL_BASE_PROGRESS_H

#include "base/status.h"

// Tells this thread's callback how far the analysis has come, and fails if that interrupts it. The total is 0
// if it is unknown.
GrB_Info report_progress(uint64_t done, uint64_t total);

#endif
