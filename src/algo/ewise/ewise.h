// What the implementations of ewise share. After the plan, both operands are plain and neither is empty.
#ifndef GRAPNEL_ALGO_EWISE_H
#define GRAPNEL_ALGO_EWISE_H

#include "algo/operations.h"
#include "algo/primitives/primitives.h"

// Whether the result is dense: it is if a dense operand's entries could all be in it.
bool ewise_is_dense(const Task *task);

// Whether it is a union in which scalars take the place of missing entries. The plan leaves such a task to
// the implementations only if both operands are CSR.
static inline bool ewise_has_stand_ins(const Task *task) {
    return task->is_union && storage_exists(&task->stand_ins[0]);
}

#endif
