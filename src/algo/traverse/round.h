// A traversal proceeds in rounds, each of which handles one frontier. A Round is all that one tells the next.
// This header is valid as both C11 and OpenCL C.
#ifndef GRAPNEL_ALGO_TRAVERSE_ROUND_H
#define GRAPNEL_ALGO_TRAVERSE_ROUND_H

#include "base/portable.h"

// Every group adds to these tallies. The edges may wrap, since they only guide choices. Nearness is the
// complement of a bucket, and is a maximum and not a sum.
enum { TALLY_PIECES, TALLY_EDGES, TALLY_DEFERRED, TALLY_NEARNESS, TALLIES };

// Shortest paths may pass through these phases, which relax.cl explains.
enum { PHASE_EARLY, PHASE_WITHIN_HORIZON, PHASE_PULLING, PHASE_PAST_HORIZON };

typedef struct {
    uint32_t tallies[TALLIES];
    uint32_t number;
    uint32_t pieces_visited; // A search has visited this many pieces in earlier rounds.
    uint32_t bucket;         // In shortest paths, vertices up to this bucket are near.
    uint32_t deferred_early; // This many vertices were deferred before the last round.
    uint32_t deferred_half;  // This says which of two lists holds the deferred vertices.
    uint32_t phase, horizon; // The horizon is a bucket.
} Round;

// A launch reads one Round, fills in the next, and clears the third.
enum { ROUND_SLOTS = 3 };

// This limit keeps a launch short enough for a GPU that also draws a screen.
enum { ROUNDS_PER_LAUNCH = 512 };

INLINE uint32_t round_deferred(Round round) {
    return round.deferred_early + round.tallies[TALLY_DEFERRED];
}

INLINE bool round_is_empty(Round round) {
    return round.tallies[TALLY_PIECES] == 0 && round_deferred(round) == 0 &&
           round.phase != PHASE_WITHIN_HORIZON;
}

// Returns whether all within the horizon has just been settled.
INLINE bool round_is_at_horizon(Round round) {
    return round.phase == PHASE_WITHIN_HORIZON && round.tallies[TALLY_PIECES] == 0 &&
           (round_deferred(round) == 0 || ~round.tallies[TALLY_NEARNESS] > round.horizon);
}

// Breadth-first search chooses between pushing and pulling after Beamer, Asanovic and Patterson (SC 2012).
// A pull pays once the frontier is more than 1 / pull_share of the work that is left, in any one unit. It
// also visits every vertex, so the frontier's edges must not be few beside the vertices.
INLINE bool should_pull(uint64_t frontier_work, uint64_t work_left, uint64_t pull_share,
                        uint64_t frontier_edges, uint64_t vertices) {
    return frontier_work * pull_share > work_left && frontier_edges > vertices / 4;
}

#endif
