// Searches from several sources in the giant component.
#ifndef BENCH_SOURCES_H
#define BENCH_SOURCES_H

#include "contest.h"

typedef struct {
    uint32_t vertices[SOURCES];
    unsigned count; // of those that the searches use
} Sources;

// A step of a plain search: adds the vertex's new neighbours to a queue of `count`, and gives its new length.
uint32_t enqueue_unseen(uint32_t *queue, uint32_t count, bool *seen, const Csr *A, uint32_t vertex);

Sources sources_choose(const Arena *arena);

enum { SAMPLE = 64 };

// Draws vertices that have an edge, in a graph that has any.
void sources_sample(GrB_Index sample[SAMPLE], const Arena *arena);

// Times one search, within the trial's budget, and checks its answer.
typedef Timing (*Search)(const Trial *trial, uint32_t source, const void *data);
// The median and the worst of the sources. The cold call, the slowest and the method are the first source's.
Timing time_searches(const Trial *trial, const Sources *sources, Search search, const void *data);
// For a search that only Grapnel has, and that needs no data.
void compare_searches(const Arena *arena, Search search);

#endif
