// These kernels are the steps of strong_opencl.c that look at one vertex at a time. `weak` has each vertex's
// weak component, and the stamps are those of peeling forwards and backwards.
#include "algo/peel/peeling.h"

enum { IS_SETTLED = 0, ONLY_FORWARDS = 1, ONLY_BACKWARDS = 2, NEITHER_WAY = 4 };

// Each step can be undone and keeps 0 at 0, so the tickets differ, and none is 0.
INLINE uint ticket_of(uint vertex, uint seed) {
    uint bits = (vertex + 1) * (0x9e3779b1u + 0x3c6ef372u * seed);
    bits = (bits ^ bits >> 16) * 0x85ebca6bu;
    return bits ^ bits >> 13;
}

// Most offers are too low, and reading first spares them an atomic on a crowded word.
INLINE void raise_to(global uint *word, uint offer) {
    if (offer > word_read(word))
        atomic_max(word, offer);
}

INLINE bool has_edges(Indices offsets, ulong vertex) {
    return index_at(offsets, vertex) < index_at(offsets, vertex + 1);
}

KERNEL label_apart(global uint *labels, ulong vertex_count) {
    FOR_EACH_ITEM (vertex, vertex_count)
        labels[vertex] = vertex;
}

// A component's pivot has the highest ticket among its vertices with edges both ways.
KERNEL draw_pivots(global uint *best, global const uint *weak, INDICES(offsets), INDICES(in_offsets),
                   ulong vertex_count, ulong seed) {
    FOR_EACH_ITEM (vertex, vertex_count)
        if (has_edges(AS_INDICES(offsets), vertex) && has_edges(AS_INDICES(in_offsets), vertex))
            raise_to(&best[weak[vertex]], ticket_of(vertex, seed));
}

KERNEL start_at_pivots(global uint *forwards, global uint *backwards, global const uint *best,
                       global const uint *weak, ulong vertex_count, ulong seed) {
    FOR_EACH_ITEM (vertex, vertex_count)
        forwards[vertex] = backwards[vertex] = best[weak[vertex]] != ticket_of(vertex, seed);
}

// A component's nearness is the complement of the least vertex that it settles.
KERNEL find_sides(global uchar *sides, global uint *nearness, global const uint *weak,
                  global const uint *forwards, global const uint *backwards, ulong vertex_count) {
    FOR_EACH_ITEM (vertex, vertex_count) {
        bool is_after = forwards[vertex] != STANDING, is_before = backwards[vertex] != STANDING;
        sides[vertex] =
            is_after ? (is_before ? IS_SETTLED : ONLY_FORWARDS) : (is_before ? ONLY_BACKWARDS : NEITHER_WAY);
        if (is_after && is_before)
            raise_to(&nearness[weak[vertex]], ~(uint)vertex);
    }
}

KERNEL label_settled(global uint *labels, global const uchar *sides, global const uint *nearness,
                     global const uint *weak, ulong vertex_count) {
    FOR_EACH_ITEM (vertex, vertex_count)
        if (sides[vertex] == IS_SETTLED)
            labels[vertex] = ~nearness[weak[vertex]];
}

KERNEL find_standing(global uchar *sides, global const uint *forwards, global const uint *backwards,
                     ulong vertex_count) {
    FOR_EACH_ITEM (vertex, vertex_count)
        sides[vertex] =
            forwards[vertex] == STANDING && backwards[vertex] == STANDING ? NEITHER_WAY : IS_SETTLED;
}
