// This is the host's part of frontier.clh and rounds.clh, which the traversals on the device share.
#ifndef GRAPNEL_ALGO_TRAVERSE_FRONTIERS_H
#define GRAPNEL_ALGO_TRAVERSE_FRONTIERS_H

#include "algo/traverse/round.h"
#include "algo/traverse/traverse.h"
#include "core/task/launch.h"

typedef struct {
    Storage graph;
    Recipe recipe;
    uint64_t vertices;
    uint64_t capacity; // A frontier holds at most this many pieces.
    uint64_t groups;   // A launch has this many groups.
    uint64_t launched; // frontiers_advance has made this many launches.
    Buffer *rounds, *pieces;
    Selection sources;
    uint32_t target; // It is NO_VERTEX if there is none.
} Frontiers;

// Returns whether a frontier's pieces can be counted in 32 bits.
bool frontiers_fit(const Request *request);
// Only a graph of up to this mean degree is expected to be deep.
enum { DEEP_DEGREE = 16 };

static inline bool frontiers_may_be_deep(const Storage *graph) {
    return graph->entries <= DEEP_DEGREE * graph->row_count;
}

// Binds what frontier.clh and rounds.clh need.
Recipe frontiers_recipe(const KernelFile *file, const Storage *graph);
// Allocates that many frontiers for the request's graph.
Frontiers frontiers_prepare(Scope *scope, const Request *request, const KernelFile *file, uint64_t frontiers);

// Launches the kernel `advance` several times, and returns the latest round, which is empty after a failure.
// It sets arguments[0] to the round's slot.
Round frontiers_advance(Scope *scope, Frontiers *f, uint64_t least_launches, Argument *arguments);

// Goes on with a search from its latest round by the rounds of relax.cl, until no level up to the depth can
// fall. (relax_opencl.c)
void frontiers_run_ahead(Scope *scope, Frontiers *f, const Storage *levels, uint64_t depth);

#endif
