// A large sparse operand that has a log is often read only at the cells of a small one: a search asks whether
// it has seen its frontier, or a small mask picks from a matrix that has just been edited. Those cells are
// then looked up one by one, and the log stays unmerged.
#ifndef GRAPNEL_CORE_TASK_UNMERGED_CELLS_H
#define GRAPNEL_CORE_TASK_UNMERGED_CELLS_H

#include "core/task/task.h"

// Binds such inputs of a request whose operands are still named. If the mask is such an operand, this takes
// it out of the request and returns it. The result is missing otherwise.
MaskOperand bind_at_few_cells(Scope *scope, Request *request);

// Computes the result of a bound request without its mask, and rewrites the request as the write-back of that
// result, under the part of the mask that it meets.
void mask_afterwards(Scope *scope, Request *request, MaskOperand named);

// Returns a vector's entries at the picks, and perhaps others.
Storage unmerged_elements(Scope *scope, Matrix *vector, Selection picks);

#endif
