// Writes the union of two sorted CSR patterns, one entry at a time and in any order. An entry's position is
// the number of entries of A before it, plus the number of entries of B before it that are not also in A.
#ifndef GRAPNEL_ALGO_UNION_H
#define GRAPNEL_ALGO_UNION_H

#include "base/pattern.h"

typedef struct {
    Pattern a, b;
    Indices rank_in_b, rank_in_a;             // of each entry of the other
    const uint8_t *a_is_shared, *b_is_alone;  // for each entry
    Indices extra_before;                     // the running sum of b_is_alone
    Indices rows;                             // the union's, if it lists them
    Indices offsets, columns, from_a, from_b; // the union, and its positions in A and B
} Union;

INLINE void union_write(Union merged, uint64_t position, uint64_t column, uint64_t in_a, uint64_t in_b) {
    index_set(merged.columns, position, column);
    index_set(merged.from_a, position, in_a);
    index_set(merged.from_b, position, in_b);
}

INLINE void union_write_a(Union merged, uint64_t k) {
    uint64_t rank = index_at(merged.rank_in_b, k);
    union_write(merged, k + index_at(merged.extra_before, rank), index_at(merged.a.columns, k), k,
                merged.a_is_shared[k] ? rank : NOWHERE);
}

INLINE void union_write_b(Union merged, uint64_t k) {
    if (merged.b_is_alone[k])
        union_write(merged, index_at(merged.rank_in_a, k) + index_at(merged.extra_before, k),
                    index_at(merged.b.columns, k), NOWHERE, k);
}

INLINE void union_write_offset(Union merged, uint64_t line) {
    uint64_t row = position_at(merged.rows, line);
    Range in_a = pattern_positions(merged.a, row), in_b = pattern_positions(merged.b, row);
    if (line == 0)
        index_set(merged.offsets, 0, 0);
    index_set(merged.offsets, line + 1, in_a.end + index_at(merged.extra_before, in_b.end));
}

#endif
