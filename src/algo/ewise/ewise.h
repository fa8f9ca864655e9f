#ifndef GRAPNEL_ALGO_EWISE_H
#define GRAPNEL_ALGO_EWISE_H

#include "algo/operations.h"
#include "algo/primitives/primitives.h"

// Whether the result is dense: it is if a dense operand's entries could all be in it.
bool ewise_is_dense(const Task *task);

// Whether it is a union in which scalars take the place of missing entries. Only the sparse entries get one.
static inline bool ewise_has_stand_ins(const Task *task) {
    return task->is_union && storage_exists(&task->stand_ins[0]);
}

// A result with that pattern, which has yet to get its values.
Storage ewise_result_like(const Task *task, const Storage *pattern);

#endif
