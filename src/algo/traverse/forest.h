// Union-find without locks. A parent is never larger than its child, so a tree's root is its least vertex,
// and a stale parent is still an ancestor. Valid as both C11 and OpenCL C.
#ifndef GRAPNEL_ALGO_TRAVERSE_FOREST_H
#define GRAPNEL_ALGO_TRAVERSE_FOREST_H

#include "algo/traverse/words.h"

// So many edges of each vertex are linked first. That usually makes one giant tree, and in a symmetric graph
// its vertices need link no more (Afforest: Sutton, Ben-Nun and Barak, IPDPS 2018).
enum { EARLY_LINKS = 2 };

// Points each vertex on the way at its grandparent.
INLINE uint32_t forest_root(GLOBAL uint32_t *parents, uint32_t vertex) {
    uint32_t parent = word_glance(&parents[vertex]);
    while (parent != vertex) {
        uint32_t grandparent = word_read(&parents[parent]);
        if (grandparent == parent)
            break;
        word_write(&parents[vertex], grandparent);
        vertex = parent;
        parent = grandparent;
    }
    return parent;
}

INLINE void forest_link(GLOBAL uint32_t *parents, uint32_t x, uint32_t y) {
    if (word_glance(&parents[x]) == word_glance(&parents[y]))
        return;
    x = forest_root(parents, x);
    y = forest_root(parents, y);
    while (x != y) {
        uint32_t high = x > y ? x : y, low = x > y ? y : x;
        uint32_t parent = word_replace(&parents[high], high, low);
        x = parent == high ? low : forest_root(parents, parent);
        y = low;
    }
}

// Vertices spread over the whole range, by the golden ratio.
INLINE uint32_t forest_sample(uint32_t number, uint32_t vertex_count) {
    return (uint32_t)((uint64_t)(uint32_t)(number * 0x9e3779b9u) * vertex_count >> 32);
}

#endif
