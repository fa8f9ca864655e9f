// The parameters of m_reduce, and the functions that its implementations share. After the plan, operand a is
// not empty. For a total it is also plain and not iso.
#ifndef GRAPNEL_ALGO_M_REDUCE_H
#define GRAPNEL_ALGO_M_REDUCE_H

#include "algo/operations.h"

typedef struct {
    bool by_rows; // If set, each row has a sum of its own.
} MReduceParameters;

static inline const MReduceParameters *m_reduce_parameters(const Request *request) {
    return request->parameters;
}

bool m_reduce_is_total(const Request *request);
Cost m_reduce_cost(const Request *request);

// Sums an object without a task, which would take several times as long. Returns false, and does nothing,
// unless the object has a few entries that only the host holds, and no setting asks for the device or an
// entry.
bool m_reduce_few(void *sum, const Function *add, Matrix *object);

#endif
