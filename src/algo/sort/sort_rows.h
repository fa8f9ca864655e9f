// These are the parameters of OPERATION_SORT, and the helpers that its implementations share.
#ifndef GRAPNEL_ALGO_SORT_SORT_ROWS_H
#define GRAPNEL_ALGO_SORT_SORT_ROWS_H

#include "core/task/request.h"

// The result is CSR, and has the rows of a with their entries in another order. Its values, or its columns,
// mean something only if they are wanted.
typedef struct {
    bool wants_values, wants_columns;
} SortParameters;

static inline const SortParameters *sort_parameters(const Request *request) {
    return request->parameters;
}

// ---- For the implementations, whose operand a is CSR with sorted rows, and is not iso

// A built-in comparison of integers or reals can be replaced by order keys.
static inline bool sort_has_keys(const Request *request) {
    Opcode opcode = request->op.opcode;
    return (opcode == OP_LT || opcode == OP_LE || opcode == OP_GT || opcode == OP_GE) &&
           !scalar_is_complex(request->op.x->code);
}

static inline bool sort_descends(const Request *request) {
    return (request->op.opcode == OP_GT || request->op.opcode == OP_GE) != request->op.flipped;
}

// Returns a result that has the rows of a, and neither values nor columns yet.
static inline Storage sort_result(const Request *request) {
    Storage result = request->a;
    result.values = result.columns = NULL;
    result.owner = NULL;
    result.unsorted = true;
    return result;
}

#endif
