// A search adds each frontier to the dense vector of what it has seen, and then pushes that frontier under
// the complement of that vector. On a device the addition, a *scatter*, costs a launch and little else. So it
// is deferred, and the push does it in its own launches. Any other reader of the vector has it done first.
//
// The vector keeps a deferred scatter as an expression without steps, whose inputs are the two below.
#ifndef GRAPNEL_CORE_FUSION_SCATTER_H
#define GRAPNEL_CORE_FUSION_SCATTER_H

#include "core/task/task.h"

typedef struct {
    Storage cells;   // dense and uncounted, with gaps. If it is iso, the entries have its value
    Storage entries; // sorted CSR of the same type, with 32-bit columns
} Scatter;

// Tells whether the write-back of that result has been deferred as a scatter.
bool scatter_defer(Scope *scope, const Request *request, const Storage *result);
// Does the vector's deferred scatter by itself. The caller has the vector's lock.
void scatter_store(Scope *scope, Matrix *vector);

// Binds a mask. If its object has a deferred scatter, the operand *lags*: it has an expression, and its
// buffers lack the scatter's entries. An implementation gets such a mask only if it has `takes_scatter`.
Storage scatter_bind_mask(Scope *scope, Matrix *object);

// Takes over the scatter by which the mask lags, if its entries have the frontier's pattern. If that
// succeeds, the mask's object is locked until scatter_finish, before which the caller must write the cells.
bool scatter_take(Scope *scope, const Storage *mask, const Storage *frontier, Scatter *scatter);
// After a failure, the scatter stays deferred. Doing it twice does no harm.
void scatter_finish(Scope *scope, const Scatter *scatter);

#endif
