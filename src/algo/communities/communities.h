// OPERATION_COMMUNITIES labels the vertices of a symmetric graph a, whose weights are positive 32-bit
// integers. Unless it only propagates labels, b has each vertex's volume. If the volumes are those of a
// directed graph, b has the out-volumes and one further operand has the in-volumes. Each sums to less than
// 2^31.
#ifndef GRAPNEL_ALGO_COMMUNITIES_COMMUNITIES_H
#define GRAPNEL_ALGO_COMMUNITIES_COMMUNITIES_H

#include "algo/communities/election.h"
#include "algo/communities/parameters.h"
#include "core/dispatch/registry.h"

// These two are the Adjacency and the VolumeArrays of election.h, as buffers.
typedef struct {
    Buffer *starts, *lengths, *columns, *weights;
    uint32_t common_weight;
    uint64_t count, entries;
} RowBuffers;

typedef struct {
    Buffer *out, *in;
} Volumes;

// A *sweep* is one election, in which each vertex that is awake votes once.
typedef struct {
    Rule rule;
    RowBuffers rows;
    Buffer *labels, *bounds;
    Volumes of_vertices, of_labels;
    float penalty, unrest;
    uint32_t salt;
    Buffer *awake; // It has a word for each vertex. If it is missing, all are awake.
    // The sweep settles the labels if it gains less than this. If not, it prepares `awake` for another one.
    uint64_t least_gain;
} Sweep;

typedef struct {
    uint64_t moves, gain;
} Turnover;

// Each member's row is copied to a place in the row of its group, with the neighbours' groups as columns.
typedef struct {
    RowBuffers from, to;
    Buffer *groups, *places;
} Contraction;

// The host and the device each have these steps.
typedef struct {
    Turnover (*sweep)(Scope *scope, Sweep *sweep);
    // Fills the rows `to`, whose lengths are still the sums of their members'. It sums their repeated
    // columns, drops their self-loops, and returns their new lengths.
    Buffer *(*contract)(Scope *scope, const Contraction *contraction);
    // Links the ends of each edge inside a community, in a forest of algo/traverse/forest.h.
    void (*link)(Scope *scope, Buffer *parents, const RowBuffers *rows, Buffer *labels);
} ElectionSteps;

// Starts a scope for the scratch space of one step, on the same backend.
static inline Scope scope_for_step(const Scope *outer) {
    Scope scope;
    scope_open_within(&scope, outer);
    scope.backend = outer->backend;
    return scope;
}

static inline bool sweep_settles(const Sweep *sweep, Turnover turnover) {
    return turnover.moves == 0 || turnover.gain < sweep->least_gain;
}

// Replaces the sweep's `awake`. Returns true if that is all zeros, and the caller must wake each vertex that
// has moved, with its neighbours of other labels.
bool sweep_needs_waking(Scope *scope, Sweep *sweep, Turnover turnover);

Result communities_run(Scope *scope, const Request *request, const ElectionSteps *steps);
Cost communities_cost(const Request *request);

// Returns the labels that Leiden's or Louvain's method gives the request's graph, which has those rows.
Buffer *leiden_labels(Scope *scope, const Request *request, const ElectionSteps *steps,
                      const RowBuffers *rows);

#endif
