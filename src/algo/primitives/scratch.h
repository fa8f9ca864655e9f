// Scratch is device memory whose words all have one value before its use, and again after it. A kernel that
// touches a few words of a long array, and restores them, thus spares the next task a pass over the array.
#ifndef GRAPNEL_ALGO_PRIMITIVES_SCRATCH_H
#define GRAPNEL_ALGO_PRIMITIVES_SCRATCH_H

#include "core/task/task.h"

// Returns a buffer of at least that many elements, of 4 or 8 bytes, that all have the low bytes of the word.
Buffer *scratch_take(Scope *scope, uint64_t count, size_t element_size, uint64_t word);
// Returns a buffer as long as that, with any contents. A kernel may fill it for a later task.
Buffer *scratch_to_fill(Scope *scope, uint64_t count, size_t element_size);
// Declares that the kernels launched so far leave the word in every element. Accepts NULL.
void scratch_restored(const Scope *scope, Buffer *buffer, uint64_t word);

#endif
