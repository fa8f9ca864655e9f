// w(i) = the sum over j of op(A(i,j), u(j), i, j), where A is the request's a or its transpose,
// and u is its b. i is the *outer* index and j the *inner* one.
//
// *Pull* gives each i to an owner, which reads row i of A. *Push* takes each entry u(j) along row j of A's
// transpose. Either may need the transpose of what is stored, which the matrix then keeps.
#ifndef GRAPNEL_ALGO_MXV_H
#define GRAPNEL_ALGO_MXV_H

#include "algo/operations.h"
#include "algo/primitives/primitives.h"
#include "opencl/recipe.h"

typedef struct {
    Storage transposed_a; // The plan sets it, if it is known without work.
    bool adds_in_order;   // The operands are sorted, and the host must add each sum's terms from the left.
} MxvParameters;

static inline const MxvParameters *mxv_parameters(const Request *request) {
    return request->parameters;
}

typedef enum { PULL, PUSH } Direction;

// ---- Operands (mxv.c)

uint64_t mxv_outer_size(const Request *request);
// Tells whether an array of that length is in proportion to the matrix.
bool mxv_fits_dense(const Request *request, uint64_t length);
bool mxv_needs_transpose(const Request *request, Direction direction);
// Tells whether the matrix is CSR, and is stored for that direction or could be.
bool mxv_can_go(const Request *request, Direction direction);

// Many spellings of one product become one, so that they share their kernels. b may lose its owner.
void product_simplify(Scope *scope, Request *request);
// Tells whether the order of a sum's terms can show in its bits.
bool product_rounds(const Request *request);
// Tells whether every sum of a simplified product is b's one value.
bool product_is_iso(const Request *request);
// Tells whether the device can add the request's sums atomically, in slots of this type.
bool product_has_slots(const Request *request);
Type *product_slot_type(const Request *request);

// Gives the CSR matrix whose rows that direction reads.
Storage mxv_matrix(Scope *scope, const Request *request, Direction direction);
// Gives the same without any work. It is missing while the transpose that it would read has yet to be made.
const Storage *mxv_matrix_at_hand(const Request *request, Direction direction);
// These drop the values that the multiplier does not read.
Storage mxv_matrix_as_read(const Request *request, const Storage *matrix);
Storage mxv_vector_as_read(const Request *request, const Storage *u);
// Gives the mask with a position for every i. A vector that has been made dense for this stays so.
MaskOperand mxv_dense_mask(Scope *scope, const Request *request);

Storage mxv_empty_result(const Request *request);
// Allocates a result in that format for this many values. None are needed if every sum is the same.
Storage mxv_result(Scope *scope, const Request *request, Format format, uint64_t capacity);

// Binds a_t, u_t, sum_t, multiply, add, offset_t and column_t.
Recipe mxv_recipe(const Request *request, const KernelFile *file, const Storage *matrix, const Storage *u);

// ---- Rows (rows.c)

// Gives a dense vector with an entry for each row that is not empty, and the value 0 in its other cells.
Storage row_lengths(Scope *scope, const Storage *matrix);
uint64_t longest_row(Scope *scope, const Storage *matrix);
// Under "auto" the host also measures a matrix that has yet to move, so that its first product on the device
// waits for one program and not for three.
bool rows_are_measured_on_host(const Scope *scope, const Storage *matrix);

// A frontier lays the rows that a push reads end to end. The edges of entry k of u begin at starts[k].
typedef struct {
    Storage matrix, u;
    Buffer *starts;
    uint64_t edge_bound;
} Frontier;

// Returns false if there is nothing more to do: the scope has failed, the result is empty, or the request is
// handed back to
// the dispatcher because the frontier has far more edges than it expected.
bool frontier_prepare(Scope *scope, const Request *request, Frontier *frontier);

// ---- A few rows (mxv_dot_cpu.c)

// Tells whether the mask is sparse, and the rows that it allows are expected to have few entries in all.
bool mxv_takes_dot_products(const Request *request);

// ---- Costs (costs.c)

// Counts the bytes of an entry's column, and of its value if that is read.
size_t mxv_bytes_per_entry(const Request *request, const Storage *matrix);
double mxv_expected_edges(const Request *request);
// Reading the matrix in that direction may mean reading its transpose, or making it first. This adds that.
Cost mxv_cost_with_transpose(const Request *request, Direction direction, Cost cost);
Cost mxv_tiles_cost(const Request *request);
Cost mxv_pull_cost(const Request *request);
Cost mxv_host_pull_cost(const Request *request);
Cost mxv_push_cost(const Request *request);
Cost mxv_expand_cost(const Request *request);

#endif
