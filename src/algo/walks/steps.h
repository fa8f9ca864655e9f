// These functions make the random choices of walks and samples. Each walk, and each vertex that is sampled,
// has a sequence of random numbers of its own, and weights are integers. So the choices depend on neither the
// device nor the threads. This header is valid as both C11 and OpenCL C.
#ifndef GRAPNEL_ALGO_WALKS_STEPS_H
#define GRAPNEL_ALGO_WALKS_STEPS_H

#include "algo/primitives/bisect.h"
#include "base/splitmix.h"

// A walk that has met a dead end stays here.
#define WALK_ENDED 0xffffffffu

// node2vec scales an edge's weight by where it leads: back to the previous vertex, to a neighbour of that, or
// further away. The greatest of the three biases is 1.
enum { MOVE_BACK, MOVE_NEAR, MOVE_FAR, MOVE_KINDS };

typedef struct {
    Pattern graph;
    Indices weight_before; // This sums the weights of all earlier positions. It is missing if all are 1.
    float back, near, far;
} Terrain;

INLINE uint64_t weight_before(const Terrain *t, uint64_t position) {
    return t->weight_before.data ? index_at(t->weight_before, position) : position;
}

// The fraction has 24 bits, and is below 1.
INLINE float draw_fraction(uint64_t *random) {
    return (float)(uint32_t)(splitmix_next(random) >> 40) * 0x1p-24F;
}

// ---- Walks

// Draws an edge of the vertex in proportion to its weight, and returns its position, or NOWHERE.
INLINE uint64_t propose_edge(const Terrain *t, uint64_t *random, uint32_t vertex) {
    if (vertex == WALK_ENDED)
        return NOWHERE;
    Range row = pattern_positions_in_line(t->graph, vertex);
    uint64_t base = weight_before(t, row.begin), total = weight_before(t, row.end) - base;
    if (total == 0)
        return NOWHERE;
    uint64_t drawn = base + splitmix_below(random, total);
    return t->weight_before.data ? bisect(t->weight_before, row, drawn) : drawn;
}

INLINE bool terrain_is_biased(const Terrain *t) {
    return t->back != t->near || t->near != t->far;
}

INLINE uint32_t kind_of_step(const Terrain *t, uint32_t previous, uint64_t next) {
    if (next == previous)
        return MOVE_BACK;
    Range row = pattern_positions_in_line(t->graph, previous);
    return bisection_finds(t->graph.columns, row, next) ? MOVE_NEAR : MOVE_FAR;
}

// The search for a neighbour is left out where it cannot change the answer.
INLINE bool accepts_step(const Terrain *t, float fraction, uint32_t previous, uint64_t next) {
    if (next == previous)
        return fraction < t->back;
    if ((fraction < t->near) == (fraction < t->far))
        return fraction < t->far;
    return fraction < (kind_of_step(t, previous, next) == MOVE_NEAR ? t->near : t->far);
}

INLINE uint64_t weight_if_kind(const Terrain *t, uint32_t previous, uint64_t position, uint32_t kind) {
    bool is_of_kind = kind_of_step(t, previous, index_at(t->graph.columns, position)) == kind;
    return is_of_kind ? weight_before(t, position + 1) - weight_before(t, position) : 0;
}

// Draws a kind of step by its biased weight, and then an edge of that kind.
INLINE uint64_t draw_from_whole_row(const Terrain *t, uint64_t *random, uint32_t previous, Range row) {
    uint64_t totals[MOVE_KINDS] = {0, 0, 0};
    for (uint64_t k = row.begin; k < row.end; k++)
        totals[kind_of_step(t, previous, index_at(t->graph.columns, k))] +=
            weight_before(t, k + 1) - weight_before(t, k);
    float back = t->back * (float)totals[MOVE_BACK], near = t->near * (float)totals[MOVE_NEAR],
          far = t->far * (float)totals[MOVE_FAR];
    float drawn = draw_fraction(random) * (back + near + far);
    uint32_t kind = drawn < back ? MOVE_BACK : drawn < back + near ? MOVE_NEAR : MOVE_FAR;
    uint64_t position = row.begin, chosen = splitmix_below(random, totals[kind]);
    for (uint64_t sum = weight_if_kind(t, previous, position, kind); sum <= chosen;)
        sum += weight_if_kind(t, previous, ++position, kind);
    return position;
}

// Returns the vertex after this one, given an edge from propose_edge. A biased step accepts a proposal with
// the chance of its bias, or else proposes again (Yang and others, SOSP 2019). Once that has cost as much as
// reading the whole row, it does that, which bounds the time of a step whatever the biases.
INLINE uint32_t take_step(const Terrain *t, uint64_t *random, uint32_t previous, uint32_t vertex,
                          uint64_t edge) {
    if (edge == NOWHERE)
        return WALK_ENDED;
    if (previous == WALK_ENDED || !terrain_is_biased(t))
        return (uint32_t)index_at(t->graph.columns, edge);
    Range row = pattern_positions_in_line(t->graph, vertex);
    for (uint64_t trials = 2 * (row.end - row.begin); trials > 0; trials--) {
        uint64_t next = index_at(t->graph.columns, edge);
        if (accepts_step(t, draw_fraction(random), previous, next))
            return (uint32_t)next;
        edge = propose_edge(t, random, vertex);
    }
    return (uint32_t)index_at(t->graph.columns, draw_from_whole_row(t, random, previous, row));
}

// ---- Samples
//
// Both methods fill the places with rising numbers below the count, and make every such set equally likely.

// This is Floyd's method, whose time is at most the square of the places.
INLINE void sample_by_insertion(Indices sample, Range places, uint64_t count, uint64_t *random) {
    for (uint64_t end = places.begin; end < places.end; end++) {
        uint64_t last = count - (places.end - end), drawn = splitmix_below(random, last + 1);
        uint64_t place = lower_bound(sample, places.begin, end, drawn);
        bool is_taken = place < end && index_at(sample, place) == drawn;
        for (uint64_t k = end; !is_taken && k > place; k--)
            index_set(sample, k, index_at(sample, k - 1));
        index_set(sample, is_taken ? end : place, is_taken ? last : drawn);
    }
}

// This is Knuth's selection sampling, whose time is at most the count.
INLINE void sample_by_selection(Indices sample, Range places, uint64_t count, uint64_t *random) {
    for (uint64_t number = 0, place = places.begin; place < places.end; number++) {
        index_set(sample, place, number);
        place += splitmix_below(random, count - number) < places.end - place;
    }
}

// Fills the places with different neighbours of the vertex, in order.
INLINE void sample_neighbours(Indices sample, Range places, Pattern graph, uint64_t vertex, uint64_t seed) {
    Range row = pattern_positions_in_line(graph, vertex);
    uint64_t random = splitmix_at(seed, vertex), size = places.end - places.begin,
             degree = row.end - row.begin;
    if (size * size < degree)
        sample_by_insertion(sample, places, degree, &random);
    else
        sample_by_selection(sample, places, degree, &random);
    for (uint64_t place = places.begin; place < places.end; place++)
        index_set(sample, place, index_at(graph.columns, row.begin + index_at(sample, place)));
}

#endif
