// Helpers that all operations share. core/task/operations.h says what each operation computes.
#ifndef GRAPNEL_ALGO_OPERATIONS_H
#define GRAPNEL_ALGO_OPERATIONS_H

#include "core/dispatch/dispatch.h"
#include "core/dispatch/registry.h"
#include "core/task/operand.h"

// Serves as the plan of an operation that has no trivial cases.
static inline Result plan_as_given(Scope *scope, Request *request) {
    return dispatch(scope, request);
}

// Serves as the test of a trait that holds for every request.
static inline bool request_always(const Request *request) {
    (void)request;
    return true;
}

// These serve as the trait `is_driven_by`.
static inline bool operand_is_a(const Request *request, size_t operand) {
    (void)request;
    return operand == OPERAND_A;
}

static inline bool operand_is_b(const Request *request, size_t operand) {
    (void)request;
    return operand == OPERAND_B;
}

// A radix sort streams about this many bytes for each tuple, over all the passes that it usually takes.
#define SORT_BYTES_PER_ENTRY 120.0

// Converts an estimate, which may be beyond any integer, to a count that can be added to without overflow.
static inline uint64_t work_of_estimate(double steps) {
    return (uint64_t)fmin(steps, 1e15);
}

// Estimates the bytes that the offsets of a new CSR storage take.
static inline double offset_bytes(uint64_t row_count, uint64_t entries) {
    return 8 * (double)(rows_are_worth_listing(row_count, entries) ? entries : row_count);
}

#endif
