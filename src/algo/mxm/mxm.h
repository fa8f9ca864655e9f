// C(i,j) = the sum over k of op(A(i,k), B(k,j)). After the plan nothing is empty, the multiplier reads no
// index, and only a CSR B may have yet to be transposed.
#ifndef GRAPNEL_ALGO_MXM_H
#define GRAPNEL_ALGO_MXM_H

#include "algo/operations.h"
#include "algo/place/place.h"
#include "opencl/recipe.h"

// ---- Also for the Kronecker product

void product_settle_transposes(Task *task);
// The indices become the values of the operand that has them.
void product_drop_indices(Task *task);

// ---- Operands

static inline uint64_t mxm_columns(const Task *task) {
    return task->transpose_b ? task->b.row_count : task->b.column_count;
}

typedef enum { UPRIGHT, TRANSPOSED } Orientation;

// Makes task->b B itself, or its transpose.
void mxm_orient_b(Task *task, Orientation orientation);
// Makes both operands CSR, sorts what may be searched, and simplifies the semiring. False if that finds one
// empty, which gives the result.
bool mxm_make_sparse(Task *task);
// An operand in the type that the multiplier reads, or only its pattern if it reads none.
Storage mxm_a_as_read(Task *task);
Storage mxm_b_as_read(Task *task);
// Binds a_t, b_t, sum_t, multiply and add.
Recipe mxm_recipe(const Task *task, const KernelFile *file, const Storage *a, const Storage *b);

// ---- Results

// Room for the product, where B has cells.
Storage mxm_dense_result(Task *task);
// Whether the mask lists the only cells that are wanted.
bool mxm_is_inside_mask(const Task *task);
// Gives that pattern room for a sum at each position, unless they are all the same.
Storage mxm_sums_on(Task *task, Storage pattern, Type *type);
// The result is the sums whose flag is set, or all. The mask has been applied.
void mxm_finish(Task *task, const Storage *sums, Buffer *flags);

// ---- Costs (costs.c)

// How many products there are, if entries are spread evenly.
double mxm_products(const Task *task);
// The cost, with what it takes to set B up in that orientation.
Cost mxm_cost_with_b(const Task *task, Orientation orientation, Cost cost);
Cost mxm_hash_cost(const Task *task);

#endif
