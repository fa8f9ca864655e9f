// One task may be most of a long analysis. It then reports its progress itself, and can be interrupted.
#ifndef GRAPNEL_ALGO_PRIMITIVES_WATCHED_H
#define GRAPNEL_ALGO_PRIMITIVES_WATCHED_H

#include "core/task/task.h"

// Reports the progress. Returns false if the scope has failed, which an interruption makes it do.
bool scope_goes_on(Scope *scope, uint64_t done, uint64_t total);

// This is threads_share, but the caller's thread reports after each of its ranges. It does nothing if the
// scope has failed.
void share_watched(Scope *scope, uint64_t count, uint64_t work,
                   void (*take)(void *shared, Range range, int thread), void *shared);

#endif
