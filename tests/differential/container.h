// Scalars, vectors and matrices of either library, filled from and read into lists of tuples.
#ifndef GRAPNEL_TESTS_CONTAINER_H
#define GRAPNEL_TESTS_CONTAINER_H

#include "differential/tuples.h"
#include "differential/typed_calls.h"

typedef struct {
    Rank rank;
    GrB_Index rows, columns;
} Extent;

static inline Extent scalar_extent(void) {
    return (Extent){RANK_SCALAR, 1, 1};
}

static inline Extent vector_extent(GrB_Index size) {
    return (Extent){RANK_VECTOR, size, 1};
}

static inline Extent matrix_extent(GrB_Index rows, GrB_Index columns) {
    return (Extent){RANK_MATRIX, rows, columns};
}

static inline Extent transposed_extent(Extent extent) {
    return matrix_extent(extent.columns, extent.rows);
}

// Whether a side is too long to have something stored for each index.
static inline bool is_huge(GrB_Index size) {
    return size >= 1 << 17;
}

// Asserts GrB_SUCCESS of a call to the container's library.
#define OK_IN(container, call) require_success_in((container).api, (call), #call)
void require_success_in(const ApiTable *api, GrB_Info info, const char *call);

Container container_new(Side side, Extent extent, Domain domain);
Container container_holding(Side side, Extent extent, const Tuples *tuples);
Container container_dup(Container A);
void container_free(Container A);

void container_clear(Container A);
void container_resize(Container A, GrB_Index rows, GrB_Index columns);
void container_wait(Container A, GrB_WaitMode mode);
void container_remove(Container A, GrB_Index i, GrB_Index j);
GrB_Index container_nvals(Container A);

void container_build(Container A, const Tuples *tuples, GrB_BinaryOp dup);
// Takes only the positions from the tuples.
void container_build_scalar(Container A, const Tuples *tuples, GrB_Scalar value);
// The entries cast to a domain. Grapnel's are left in the order that it gave, which must be the sorted one.
Tuples container_read(Container A, Domain domain);

#endif
