// A spanning forest grows by Boruvka's method (1926). In each round every tree takes the lightest edge that
// leaves it, so the number of trees at least halves. Equal weights are ordered by position, which rules out a
// cycle, and gives every device the same forest. This header is valid as both C11 and OpenCL C.
#ifndef GRAPNEL_ALGO_SPANNING_BORUVKA_H
#define GRAPNEL_ALGO_SPANNING_BORUVKA_H

#include "algo/traverse/forest.h"
#include "base/pattern.h"

#define NO_EDGE 0xffffffffu

// The first four are by edge. An offer moves an edge's ends to the roots of their trees.
typedef struct {
    Indices sources, targets;
    Indices keys; // Missing keys are all equal.
    GLOBAL uint8_t *is_chosen;
    GLOBAL uint32_t *parents, *lightest;
} Boruvka;

INLINE uint64_t boruvka_key(const Boruvka *b, uint32_t edge) {
    return b->keys.data ? index_at(b->keys, edge) : 0;
}

// NO_EDGE is heavier than any edge.
INLINE bool boruvka_is_lighter(const Boruvka *b, uint32_t edge, uint32_t other) {
    if (other == NO_EDGE)
        return true;
    uint64_t key = boruvka_key(b, edge), other_key = boruvka_key(b, other);
    return key < other_key || (key == other_key && edge < other);
}

INLINE void boruvka_plant(const Boruvka *b, uint32_t vertex) {
    b->parents[vertex] = vertex;
    b->lightest[vertex] = NO_EDGE;
}

INLINE void boruvka_offer_to(const Boruvka *b, uint32_t tree, uint32_t edge) {
    for (uint32_t seen = word_read(&b->lightest[tree]); boruvka_is_lighter(b, edge, seen);) {
        uint32_t expected = seen;
        seen = word_compare_swap(&b->lightest[tree], expected, edge);
        if (seen == expected)
            break;
    }
}

// Offers the edge to the trees at its ends, and returns true, if those differ and it is lighter than the
// limit.
INLINE bool boruvka_offer(const Boruvka *b, uint32_t edge, uint32_t limit) {
    if (!boruvka_is_lighter(b, edge, limit))
        return false;
    uint32_t x = forest_root(b->parents, (uint32_t)index_at(b->sources, edge));
    uint32_t y = forest_root(b->parents, (uint32_t)index_at(b->targets, edge));
    if (x == y)
        return false;
    index_set(b->sources, edge, x);
    index_set(b->targets, edge, y);
    boruvka_offer_to(b, x, edge);
    boruvka_offer_to(b, y, edge);
    return true;
}

// A tree that has taken the edge hangs from the one at its other end. If both have, the greater does.
INLINE void boruvka_join(const Boruvka *b, uint32_t edge) {
    uint64_t x = index_at(b->sources, edge), y = index_at(b->targets, edge);
    uint64_t high = greater(x, y), low = lesser(x, y);
    bool by_high = word_read_cached(&b->lightest[high]) == edge,
         by_low = word_read_cached(&b->lightest[low]) == edge;
    if (!by_high && !by_low)
        return;
    b->parents[by_high ? high : low] = (uint32_t)(by_high ? low : high);
    b->is_chosen[edge] = 1;
    if (by_high && by_low)
        word_write(&b->lightest[low], NO_EDGE);
}

#endif
