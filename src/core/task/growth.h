// A sparse matrix can gain rows and columns without moving its entries or merging its log.
#ifndef GRAPNEL_CORE_TASK_GROWTH_H
#define GRAPNEL_CORE_TASK_GROWTH_H

#include "core/task/task.h"

// This returns false, and does nothing, if a dimension would shrink or the matrix would need another kind of
// storage. The matrix must be writable.
bool grow_in_place(Scope *scope, Matrix *matrix, uint64_t rows, uint64_t columns);

#endif
