// A *sift* keeps some entries of a vector or of a few rows, on the device. It serves select, mask and the
// intersection of eWiseMult, whose time on such operands is mostly that of their launches.
#ifndef GRAPNEL_ALGO_SIFT_H
#define GRAPNEL_ALGO_SIFT_H

#include "algo/operations.h"

typedef enum { LEADER_A, LEADER_B, LEADER_MASK } Leader;

// Each position of the *leader* is looked up in the other operands, and kept if they all have it.
typedef struct {
    Storage a, b; // b is a scalar if the operator selects, and missing if there is no operator
    MaskOperand mask;
    Leader leader;
    const Function *op; // gives the values of the result, of that type, unless it selects those of a
    Type *result_type;
    bool selects;
} Sift;

static inline bool is_word_size(size_t size) {
    return sizeof(uint64_t) % size == 0;
}

// Tells whether the storage has a shape that can lead.
bool sift_can_lead(const Storage *storage);
// Tells whether it can lead, and has values that a sift can move.
bool sift_can_move(const Storage *storage);

// The result is counted. It is CSR in the leader's order, unless the leader is dense and keeps many entries.
Storage sift(Scope *scope, Sift how);
// Converts a dense storage to CSR. It waits for the device only if the storage is uncounted.
Storage sift_cells(Scope *scope, const Storage *dense);

#endif
