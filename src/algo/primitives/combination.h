// What the kernels that apply an element-wise operator have in common on the host's side.
#ifndef GRAPNEL_ALGO_PRIMITIVES_COMBINATION_H
#define GRAPNEL_ALGO_PRIMITIVES_COMBINATION_H

#include "algo/primitives/evaluate.h"
#include "core/task/launch.h"

// Binds the types first_t, second_t and result_t, the function `combine`, the casts from_first and
// from_second, and the flags READS_INDICES and HAS_THETA.
void bind_combination(Recipe *recipe, const Function *op, const Type *result, const Type *first,
                      const Type *second);

// Returns the argument for AND_THETA in theta.clh, which must be the last.
Argument theta_argument(Scope *scope, const Constant *theta);

// Leaves only the pattern of an operand whose values are not read, so that they are neither moved nor
// compiled for.
void drop_unread_values(Combination how, Storage *first, Storage *second);

#endif
