// A filler is a value that can stand in the gaps of a product's operands without changing any sum.
#ifndef GRAPNEL_ALGO_MXM_FILLER_H
#define GRAPNEL_ALGO_MXM_FILLER_H

#include "core/task/task.h"

// Tells whether the request's semiring has a filler, at least for some values.
bool semiring_has_filler(const Request *request);
// Returns the filler as a constant, or a missing storage if the operands' values rule it out. They have the
// semiring's type, and only those with `present` are filled.
Storage filler_for(Scope *scope, const Request *request, const Storage *a, const Storage *b);

#endif
