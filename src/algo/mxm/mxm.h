// The matrix product is C(i,j) = the sum over k of op(A(i,k), B(k,j)). After the plan no operand is empty,
// the multiplier reads no index, and only a B in CSR may still need transposing.
#ifndef GRAPNEL_ALGO_MXM_H
#define GRAPNEL_ALGO_MXM_H

#include "algo/cells/cells.h"
#include "algo/operations.h"
#include "opencl/recipe.h"

// The Kronecker product has these parameters too.
typedef struct {
    bool indexes_second;  // A positional operator gets the indices in b, and not those in a.
    Storage transposed_b; // The plan sets it, if it is known without work.
} MxmParameters;

static inline const MxmParameters *mxm_parameters(const Request *request) {
    return request->parameters;
}

// ---- Steps that the Kronecker product shares

// Transposes whichever operands the request asks for, and clears those flags.
void product_settle_transposes(Scope *scope, Request *request);
// Removes a positional operator, by making the indices the values of the operand that supplies them.
void product_drop_indices(Scope *scope, Request *request);

// ---- Operands

static inline uint64_t mxm_columns(const Request *request) {
    return request->transpose_b ? request->b.row_count : request->b.column_count;
}

typedef enum { UPRIGHT, TRANSPOSED } Orientation;

// Tells whether the operand is full, in any layout.
static inline bool mxm_has_every_cell(const Storage *operand) {
    return storage_has_cells(operand) && !operand->present &&
           storage_cells(operand) == saturated_product(operand->row_count, operand->column_count);
}

static inline bool mxm_is_plus_times(const Request *request) {
    return request->add.opcode == OP_PLUS && request->op.opcode == OP_TIMES;
}

// Makes request->b either B itself or its transpose.
void mxm_orient_b(Scope *scope, Request *request, Orientation orientation);
// Makes both operands CSR, sorts what may be searched, and simplifies the semiring. Returns false if an
// operand, and so the result, is empty.
bool mxm_make_sparse(Scope *scope, Request *request);
// These return an operand in the type that the multiplier reads, or only its pattern if it reads none.
Storage mxm_a_as_read(Scope *scope, const Request *request);
Storage mxm_b_as_read(Scope *scope, const Request *request);
// Binds a_t, b_t, sum_t, multiply and add.
Recipe mxm_recipe(const Request *request, const KernelFile *file, const Storage *a, const Storage *b);

// ---- Results

static inline Storage mxm_empty_result(const Request *request) {
    return storage_empty(request->add.z,
                         request->transpose_a ? request->a.column_count : request->a.row_count,
                         mxm_columns(request));
}

// An implementation returns this if the operands turn out not to suit it. The dispatcher then chooses again,
// among those that accept a request with measured work.
static inline Result mxm_hand_back(Scope *scope) {
    scope->measured_work = 1;
    return (Result){0};
}

// Allocates the product of A and a dense or packed B.
Storage mxm_dense_result(Scope *scope, const Request *request);
// Returns whether the mask lists the only cells that are wanted.
bool mxm_is_inside_mask(const Request *request);
// Allocates a sum for each position of the pattern, unless the sums are all the same.
Storage mxm_sums_on(Scope *scope, const Request *request, Storage pattern, Type *type);
// Returns the sums whose flag is set, or all if there are no flags, as a result that is already masked.
Result mxm_finish(Scope *scope, const Request *request, const Storage *sums, Buffer *flags);

// ---- Costs

// Estimates how many products there are, if entries are spread evenly.
double mxm_products(const Request *request);
// Adds to a cost the work of putting B in that orientation.
Cost mxm_cost_with_b(const Request *request, Orientation orientation, Cost cost);
Cost mxm_hash_cost(const Request *request);

#endif
