// Searches from several sources in the giant component.
#ifndef BENCH_SOURCES_H
#define BENCH_SOURCES_H

#include "contest.h"

enum { SOURCES = 8 };

typedef struct {
    uint32_t vertices[SOURCES];
} Sources;

// A step of a plain search: adds the vertex's new neighbours to a queue of `count`, and gives its new length.
uint32_t enqueue_unseen(uint32_t *queue, uint32_t count, bool *seen, const Csr *A, uint32_t vertex);

Sources sources_choose(const Arena *arena);

// Times one search, within the trial's budget, and checks its answer.
typedef Timing (*Search)(const Trial *trial, uint32_t source);
// Reports the median and the worst of the sources.
void compare_searches(const Arena *arena, Search search);

#endif
