// The host and the device ask these questions of a square CSR matrix that lists no rows.
#ifndef GRAPNEL_ALGO_MXM_DIAGONAL_H
#define GRAPNEL_ALGO_MXM_DIAGONAL_H

#ifndef __OPENCL_C_VERSION__
#include "base/pattern.h"
#endif

INLINE bool row_leaves_diagonal(Pattern square, uint64_t row) {
    Range entries = pattern_positions_in_line(square, row);
    uint64_t length = entries.end - entries.begin;
    return length > 1 || (length == 1 && index_at(square.columns, entries.begin) != row);
}

// Returns the position of D(k,k) in a diagonal matrix, or NOWHERE.
INLINE uint64_t diagonal_position(Pattern diagonal, uint64_t k) {
    Range entries = pattern_positions_in_line(diagonal, k);
    return entries.begin < entries.end ? entries.begin : NOWHERE;
}

#endif
