// Starting the library on an allocator that counts its calls, and can fail.
#ifndef GRAPNEL_TESTS_COUNTED_MEMORY_H
#define GRAPNEL_TESTS_COUNTED_MEMORY_H

#include <stdatomic.h>

#include "support/library.h"

extern atomic_long allocations_made, allocations_live, bytes_allocated;
// The allocation with this number fails. Negative for none.
extern atomic_long failing_allocation;

// On the CPU.
void counted_memory_start(void);

#endif
