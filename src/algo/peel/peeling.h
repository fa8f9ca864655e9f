// Peeling removes *members* of a graph, which are its vertices or its edges. Each member has a count, and
// *falls* when that comes down to the level. A fallen member lowers the counts of others, which may fall in
// turn. Each falls only once, so the work does not depend on how many rounds that takes.
//
//     members   counts                what is left
//     vertices  degrees               the (level + 1)-core (Batagelj and Zaversnik, 2003)
//     vertices  in-degrees            at level 0, the vertices that a cycle reaches
//     vertices  0 at sources, else 1  at level 0, the vertices that no source reaches
//     edges     triangles             the (level + 3)-truss (Kabir and Madduri, HiPC 2017)
//
// This header says what one step does, and is valid as both C11 and OpenCL C.
#ifndef GRAPNEL_ALGO_PEEL_PEELING_H
#define GRAPNEL_ALGO_PEEL_PEELING_H

#include "algo/traverse/atomic_word.h"
#include "base/pattern.h"

#define NO_MEMBER 0xffffffffu
// This is the stamp of a member that has not fallen.
#define STANDING 0xffffffffu

// An edge is a member by its position below the diagonal, and `rows` has the row of each position. A fallen
// vertex is stamped with its level, and an edge with its round. Counts are below 2^31, and may turn negative.
typedef struct {
    Indices offsets, columns, rows;
    GLOBAL uint32_t *counts, *stamps;
    uint32_t level;
    bool of_edges;
    bool is_alone; // No other thread of the host is peeling.
} Peeling;

INLINE Range peeling_row(const Peeling *p, uint64_t vertex) {
    Range row = {index_at(p->offsets, vertex), index_at(p->offsets, vertex + 1)};
    return row;
}

// Returns the position of the edge from one vertex to another, or NOWHERE.
INLINE uint64_t peeling_find(const Peeling *p, uint64_t from, uint64_t to) {
    Range row = peeling_row(p, from);
    uint64_t position = lower_bound(p->columns, row.begin, row.end, to);
    return position < row.end && index_at(p->columns, position) == to ? position : NOWHERE;
}

// A self-loop does not count.
INLINE uint32_t peeling_degree(const Peeling *p, uint64_t vertex) {
    Range row = peeling_row(p, vertex);
    return (uint32_t)(row.end - row.begin) - (peeling_find(p, vertex, vertex) != NOWHERE);
}

// Returns what the count was. A fallen member's no longer matters, which spares the host's threads an atomic.
// Elsewhere the test would cost more than the decrement.
INLINE uint32_t peeling_decrement(const Peeling *p, uint64_t member) {
#ifdef __OPENCL_C_VERSION__
    return atomic_dec(&p->counts[member]);
#else
    if (p->is_alone)
        return p->counts[member]--;
    uint32_t count = word_read(&p->counts[member]);
    return (int32_t)count <= (int32_t)p->level ? count
                                               : __atomic_fetch_sub(&p->counts[member], 1, __ATOMIC_RELAXED);
#endif
}

// Lowers a member's count, and returns the member if that makes it fall.
INLINE uint32_t peeling_lower(const Peeling *p, uint32_t member, uint32_t stamp) {
    if (peeling_decrement(p, member) != p->level + 1)
        return NO_MEMBER;
    word_write(&p->stamps[member], stamp);
    return member;
}

// ---- The start of a level

enum { IS_GONE, FALLS, WAITS };

// Returns one of those. No member falls in any other way meanwhile.
INLINE uint32_t peeling_sift(const Peeling *p, uint32_t member) {
    if (p->stamps[member] != STANDING ||
        (p->of_edges && index_at(p->columns, member) > index_at(p->rows, member)))
        return IS_GONE;
    if (p->counts[member] > p->level)
        return WAITS;
    p->stamps[member] = p->of_edges ? 0 : p->level;
    return FALLS;
}

// ---- The steps of a fallen member

// Returns the end of the edge that has fewer neighbours.
INLINE uint64_t peeling_near_end(const Peeling *p, uint32_t edge) {
    uint64_t u = index_at(p->rows, edge), v = index_at(p->columns, edge);
    Range of_u = peeling_row(p, u), of_v = peeling_row(p, v);
    return of_u.end - of_u.begin <= of_v.end - of_v.begin ? u : v;
}

// A member takes a step for each of these positions.
INLINE Range peeling_steps(const Peeling *p, uint32_t member) {
    return peeling_row(p, p->of_edges ? peeling_near_end(p, member) : member);
}

// An edge is stored twice. Its position below the diagonal is the greater.
typedef struct {
    uint32_t below, above;
} Twins;

INLINE Twins peeling_twins(const Peeling *p, uint64_t from, uint64_t to, uint64_t position) {
    uint64_t mirror = peeling_find(p, to, from);
    Twins twins = {(uint32_t)greater(position, mirror), (uint32_t)lesser(position, mirror)};
    return twins;
}

// Of the edges of a triangle that fall in one round, the least breaks it.
INLINE bool peeling_falls_before(const Peeling *p, uint32_t other, uint32_t edge, uint32_t round) {
    uint32_t stamp = word_read(&p->stamps[other]);
    return stamp < round || (stamp == round && other < edge);
}

// The edge's near end has a neighbour at that position. If the three make a triangle that is still whole, its
// other two edges lose it.
INLINE void peeling_break_triangle(const Peeling *p, uint32_t edge, uint64_t position, uint32_t *fallen) {
    uint64_t near_end = index_at(p->rows, position), apex = index_at(p->columns, position);
    uint64_t far_end = index_at(p->rows, edge) ^ index_at(p->columns, edge) ^ near_end;
    uint64_t closing = peeling_find(p, far_end, apex);
    if (closing == NOWHERE)
        return;
    Twins first = peeling_twins(p, near_end, apex, position);
    Twins second = peeling_twins(p, far_end, apex, closing);
    uint32_t round = word_read(&p->stamps[edge]);
    if (peeling_falls_before(p, first.below, edge, round) ||
        peeling_falls_before(p, second.below, edge, round))
        return;
    peeling_decrement(p, first.above);
    peeling_decrement(p, second.above);
    fallen[0] = peeling_lower(p, first.below, round + 1);
    fallen[1] = peeling_lower(p, second.below, round + 1);
}

enum { MOST_FALLEN = 2 };

// Takes one step, and gives the members that it makes fall, or NO_MEMBER. Vertices may take their steps in
// any order, but the edges of one round must finish before those of the next begin.
INLINE void peeling_step(const Peeling *p, uint32_t member, uint64_t position, uint32_t *fallen) {
    fallen[0] = fallen[1] = NO_MEMBER;
    if (p->of_edges)
        peeling_break_triangle(p, member, position, fallen);
    else
        fallen[0] = peeling_lower(p, (uint32_t)index_at(p->columns, position), p->level);
}

// ---- What one launch on the device tells the next

typedef struct {
    uint32_t begin, count; // This part of the queue has fallen, and has yet to take its steps.
    uint32_t level;
    uint32_t sifts;       // So many levels have started.
    uint32_t waiting;     // The last of them left so many members standing,
    uint32_t nearness;    // and this is the complement of their least count, until a step is taken.
    uint32_t thin_rounds; // A single group has run so many rounds.
} PeelRound;

enum { PEEL_ROUND_SLOTS = 3 };

#endif
