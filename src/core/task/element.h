// Reading a single element of a matrix, without running a task.
#ifndef GRAPNEL_CORE_TASK_ELEMENT_H
#define GRAPNEL_CORE_TASK_ELEMENT_H

#include "core/task/scope.h"

// Reads one element in the matrix's own type, or returns GrB_NO_VALUE. It neither merges the log nor moves
// the matrix between the host and the device.
GrB_Info element_read(void *value, Matrix *matrix, uint64_t row, uint64_t column);

// Finds a cell as pattern_find does, but by reading single elements from the host or the device, wherever
// they are. The storage's rows must be sorted.
uint64_t element_position(Scope *scope, const Storage *storage, uint64_t row, uint64_t column);

#endif
