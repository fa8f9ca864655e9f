// The parameters of ewise, and the helpers that its implementations share. After the plan, both operands are
// plain and neither is empty.
#ifndef GRAPNEL_ALGO_EWISE_H
#define GRAPNEL_ALGO_EWISE_H

#include "algo/operations.h"
#include "algo/primitives/primitives.h"

// If the request's `more` has two scalars, they stand in for a missing entry of a and of b.
typedef struct {
    bool is_union; // a cell that only one operand has keeps that entry
} EwiseParameters;

static inline const EwiseParameters *ewise_parameters(const Request *request) {
    return request->parameters;
}

// Tells whether the result is dense: a union is if either operand is, and an intersection if both are.
bool ewise_is_dense(const Request *request);

// Tells whether ewise_overlay_opencl.c can compute this union of a dense vector and a sparse one.
bool ewise_can_overlay(const Request *request);

// Tells whether this is a union in which scalars, the *stand-ins*, replace missing entries. The plan leaves
// such a request to the implementations only if both operands are CSR.
static inline bool ewise_has_stand_ins(const Request *request) {
    return ewise_parameters(request)->is_union && request->more_count > 0;
}

static inline Combination ewise_combination(const Request *request) {
    return (Combination){&request->op, ewise_parameters(request)->is_union};
}
// Returns the union of the operands' lists of rows, or NULL unless both have such a list.
Buffer *ewise_rows_of_union(Scope *scope, const Storage *a, const Storage *b);

#endif
