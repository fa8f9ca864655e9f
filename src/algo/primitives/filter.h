// Keeping the entries of a storage that have a flag.
#ifndef GRAPNEL_ALGO_PRIMITIVES_FILTER_H
#define GRAPNEL_ALGO_PRIMITIVES_FILTER_H

#include "core/task/task.h"

// Returns as CSR the entries whose flag is 1. There is a flag for each position, and a gap's is 0.
Storage entries_flagged(Scope *scope, const Storage *storage, Buffer *flags);

#endif
