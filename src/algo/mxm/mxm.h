// C(i,j) = the sum over k of op(A(i,k), B(k,j)), in order of k. After the plan nothing is transposed or
// empty, the multiplier reads no index, and B has cells if A has.
#ifndef GRAPNEL_ALGO_MXM_H
#define GRAPNEL_ALGO_MXM_H

#include "algo/operations.h"
#include "algo/place/place.h"
#include "opencl/recipe.h"

// An operand in the type that the multiplier reads, or only its pattern if it reads none.
Storage mxm_factor(Task *task, bool is_second);
// Room for the product, where B has cells.
Storage mxm_result(Task *task);
// Binds a_t, b_t, sum_t, multiply and add.
Recipe mxm_recipe(const Task *task, const KernelFile *file, const Storage *a, const Storage *b);
// How many products there are, if entries are spread evenly.
double mxm_products(const Task *task);

#endif
