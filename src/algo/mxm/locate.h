// This lets products take an index-binary operator.
#ifndef GRAPNEL_ALGO_MXM_LOCATE_H
#define GRAPNEL_ALGO_MXM_LOCATE_H

#include "core/task/task.h"

// Replaces the request's two operands by ones whose values are Located, and its index-binary operator by a
// plain one on those. A flag says that the operator sees that operand's stored rows as columns.
void product_locate_operands(Scope *scope, Request *request, bool transposes_a, bool transposes_b);

#endif
