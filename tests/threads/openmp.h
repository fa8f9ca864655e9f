// Calls from inside the caller's own parallel region. The library's regions then get one thread unless
// nesting is on, and fewer than they ask for if teams are dynamic or OMP_THREAD_LIMIT is set.
#ifndef THREADS_OPENMP_H
#define THREADS_OPENMP_H

#include <stdbool.h>

// The region's threads share out the readers of one set of objects.
bool openmp_readers_get_right_answers(const char *device);
// Each of its threads makes the whole tour on the CPU, and must get what one thread alone does.
bool openmp_callers_get_right_answers(void);

#endif
