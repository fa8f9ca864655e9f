// Schedules, which bring the library's own threads to the shared objects.
#ifndef THREADS_SCHEDULES_H
#define THREADS_SCHEDULES_H

#include "model.h"

// Runs every reader as a callback of one schedule.
bool schedules_read_right(const Shared *shared);
// Has that many threads submit schedules of their own, some with an output in common, and copy their results.
bool schedules_add_right(const Shared *shared, size_t thread_count);

#endif
