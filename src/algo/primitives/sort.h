// Stable sorting by integer keys.
#ifndef GRAPNEL_ALGO_PRIMITIVES_SORT_H
#define GRAPNEL_ALGO_PRIMITIVES_SORT_H

#include "core/task/task.h"

// Replaces the three buffers by copies in order of key, keeping equal keys in their order. Keys must be below
// the limit. `*first` holds indices, and may be missing. `*second` holds anything and may be missing, and
// `second` itself may be NULL.
void sort_by_key(Scope *scope, uint64_t key_limit, Buffer **keys, Buffer **first, Buffer **second);
// Sorts in the same way with half the memory, by overwriting the inputs. The task must have made them itself.
void sort_scratch_by_key(Scope *scope, uint64_t key_limit, Buffer **keys, Buffer **first, Buffer **second);
// Sorts as sort_by_key does, and leaves the keys as they are. Returns where each key starts among the sorted
// elements, and then their count.
Buffer *sort_to_offsets(Scope *scope, uint64_t key_limit, Buffer *keys, Buffer **first, Buffer **second);

#endif
