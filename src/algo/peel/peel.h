// This runs the peeling that peeling.h describes, on the backend of its scope.
#ifndef GRAPNEL_ALGO_PEEL_H
#define GRAPNEL_ALGO_PEEL_H

#include "core/task/task.h"

// OPERATION_PEEL gives the core numbers of a symmetric graph. With `of_edges` its values are the triangles of
// each edge, and it gives those that are left after peeling at that level.
typedef struct {
    bool of_edges;
    uint32_t level;
} PeelParameters;

typedef struct {
    Storage graph;  // It has edges, and offsets for every row. To peel edges, the rows must be sorted.
    Buffer *counts; // These are lowered in place.
    Buffer *rows;   // With the row of each entry, the members are the edges.
    uint32_t level;
    bool raises_level; // The level rises until every member has fallen.
    uint32_t patience; // Unless this is 0, the job is given up after so many rounds with little to share.
} PeelJob;

// Returns each member's stamp, or NULL if the job has been given up.
Buffer *peel(Scope *scope, const PeelJob *job);
// Returns the length of each sorted row, without its self-loop.
Buffer *peel_degrees(Scope *scope, const Storage *graph);

// Those two call these, and the first of each pair returns whether it has finished.
bool peel_on_host(Scope *scope, const PeelJob *job, Buffer *stamps);
void peel_degrees_on_host(Scope *scope, const Storage *graph, Buffer *degrees);
bool peel_on_device(Scope *scope, const PeelJob *job, Buffer *stamps);
void peel_degrees_on_device(Scope *scope, const Storage *graph, Buffer *degrees);

#endif
