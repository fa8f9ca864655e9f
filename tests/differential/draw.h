// What the files that draw random calls share: choices of types, operators, shapes and operands.
#ifndef GRAPNEL_TESTS_DRAW_H
#define GRAPNEL_TESTS_DRAW_H

#include "differential/pool.h"

static inline bool chance(Pool *pool, unsigned percent) {
    return dice_percent(&pool->dice, percent);
}

static inline bool is_user(Domain domain) {
    return domain == DOMAIN_USER;
}

Domain draw_domain(Pool *pool);
// One that can be cast to or from this one; often itself.
Domain draw_castable(Pool *pool, Domain domain);
const NamedOp *draw_op(Pool *pool, Arity arity);
// A binary operator, a monoid or a semiring.
const NamedOp *draw_pairing_op(Pool *pool);
const NamedOp *draw_accumulator(Pool *pool, Domain result);

GrB_Index draw_size(Pool *pool);
Extent draw_matrix_extent(Pool *pool);
// Of a vector or a matrix.
Extent draw_extent(Pool *pool);

Sample *draw_operand(Pool *pool, Extent extent, Domain domain);
// An input that has this extent once the descriptor's transpose, if it is set, has been applied.
Sample *draw_input(Pool *pool, const Call *call, unsigned transpose, Extent extent, Domain domain);
// A C value or a GrB_Scalar. False if that is empty.
bool draw_scalar(Pool *pool, Call *call, Domain domain);
// The output, mask and accumulator for a result of this extent and domain.
void draw_destination(Pool *pool, Call *call, Extent extent, Domain result);
void draw_destination_masking(Pool *pool, Call *call, Extent extent, Extent of_mask, Domain result);

// As draw_call, for the verbs that move entries to other positions.
bool draw_extraction(Pool *pool, Call *call);
bool draw_assignment(Pool *pool, Call *call);
bool draw_kronecker(Pool *pool, Call *call);
bool draw_diagonal(Pool *pool, Call *call);
bool draw_resize(Pool *pool, Call *call);
bool draw_rearrangement(Pool *pool, Call *call);

#endif
