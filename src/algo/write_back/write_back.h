// The parameters of the write-back, and what its plan and its implementations share.
#ifndef GRAPNEL_ALGO_WRITE_BACK_WRITE_BACK_H
#define GRAPNEL_ALGO_WRITE_BACK_WRITE_BACK_H

#include "core/task/task.h"

// Only the plan sets these.
typedef struct {
    bool stays_sparse; // C and T are CSR and have entries, and there is a mask. Otherwise the result is dense
} WriteBackParameters;

static inline bool write_back_stays_sparse(const Request *request) {
    return ((const WriteBackParameters *)request->parameters)->stays_sparse;
}

// Returns the union of the old entries that count and the entries of T that the mask allows, each of which is
// a masked copy. The plan has dealt with the case in which no old entry counts.
Storage write_back_by_union(Scope *scope, const Request *request);

// Returns the operator for a cell in which both entries count.
static inline Function write_back_operator(const Request *request) {
    return function_exists(&request->accum) ? request->accum
                                            : function_builtin(OP_SECOND, request->output.type);
}

#endif
