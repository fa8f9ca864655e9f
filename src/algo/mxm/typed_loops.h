// The host's products with a dense operand have vectorised loops for the common semirings. Each loop is one
// inline body, which is compiled with the constants of every semiring in this list.
#ifndef GRAPNEL_ALGO_MXM_TYPED_LOOPS_H
#define GRAPNEL_ALGO_MXM_TYPED_LOOPS_H

#include "base/simd.h"
#include "core/task/request.h"

// X(add, multiply, type)
// clang-format off
#define IN_SIGNED_TYPES(X, add, multiply) X(add, multiply, FP32) X(add, multiply, FP64) X(add, multiply, INT32) X(add, multiply, INT64)
#define TYPED_SEMIRINGS(X) IN_SIGNED_TYPES(X, PLUS, TIMES) IN_SIGNED_TYPES(X, MIN, PLUS) IN_SIGNED_TYPES(X, MAX, PLUS) X(MAX, MIN, BOOL)
#define SEMIRING_CODES(add, multiply, type) {OP_##add, OP_##multiply, TYPE_##type},
// clang-format on

enum { NOT_TYPED = -1 };

// Returns the position in the list, or NOT_TYPED, of the request's operators on that type.
static inline int typed_semiring_on(const Request *request, TypeCode type) {
    static const struct {
        Opcode add, multiply;
        TypeCode type;
    } semirings[] = {TYPED_SEMIRINGS(SEMIRING_CODES)};
    for (size_t k = 0; k < sizeof semirings / sizeof semirings[0]; k++)
        if (semirings[k].add == request->add.opcode && semirings[k].multiply == request->op.opcode &&
            semirings[k].type == type)
            return (int)k;
    return NOT_TYPED;
}

static inline int typed_semiring_of(const Request *request) {
    return typed_semiring_on(request, request->op.x->code);
}

#endif
