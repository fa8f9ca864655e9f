// Prefix sums and stream compaction.
#ifndef GRAPNEL_ALGO_PRIMITIVES_SCAN_H
#define GRAPNEL_ALGO_PRIMITIVES_SCAN_H

#include "core/task/task.h"

// Computes result[k] = counts[0] + ... + counts[k - 1], for k up to and including the number of counts. The
// total must not exceed the bound, which decides the width of the result.
Buffer *scan(Scope *scope, Buffer *counts, uint64_t bound);
// Returns the positions of the flags that are 1, in order. It waits for the device, to learn their number.
Buffer *compact(Scope *scope, Buffer *flags);

// Cuts counts on the host, which are flags if their size is 1, into one part for each thread. It sets
// starts[part] to the sum of the parts before it, up to and including starts[parts].
void sum_parts(uint64_t *starts, int parts, const void *counts, size_t size, uint64_t count);

#endif
