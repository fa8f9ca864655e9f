// A traversal proceeds in rounds, each of which handles one frontier. A Round is all that one tells the next.
// This header is valid as both C11 and OpenCL C.
#ifndef GRAPNEL_ALGO_TRAVERSE_ROUND_H
#define GRAPNEL_ALGO_TRAVERSE_ROUND_H

#include "base/portable.h"

// Every group adds to these tallies. The edges may wrap, since they only guide choices. Nearness tells how
// close the nearest deferred vertex is, and is a maximum and not a sum. The open edges are about those that
// a pull has left for the next.
enum { TALLY_PIECES, TALLY_EDGES, TALLY_DEFERRED, TALLY_NEARNESS, TALLY_OPEN_EDGES, TALLIES };

// Every traversal starts in the first phase. A search is in the second after a pull, which counts its
// frontier but does not list it. Shortest paths may pass through the others, which relax.cl explains.
enum { PHASE_EARLY, PHASE_UNLISTED, PHASE_WITHIN_HORIZON, PHASE_PULLING, PHASE_PAST_HORIZON };

// Shortest paths are relaxing the vertices from the floor to below the ceiling. Distances are given as bits.
typedef struct {
    uint64_t floor, ceiling, width;
    uint64_t horizon;
    uint32_t busy_rounds;    // So many of this bucket's rounds have filled the device.
    uint32_t slight_buckets; // So many buckets have opened since the last round that had much to do.
} Bucket;

typedef struct {
    uint32_t tallies[TALLIES];
    uint32_t number, phase;
    uint32_t level;          // A search's frontier is at this level,
    uint32_t pieces_visited; // and the earlier levels had this many pieces.
    uint32_t deferred_early; // This many vertices were deferred before the last round.
    uint32_t deferred_half;  // This says which of two lists holds the deferred vertices.
    Bucket bucket;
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
           (round_deferred(round) == 0 || round.bucket.ceiling > round.bucket.horizon);
}

// Breadth-first search chooses between pushing and pulling after Beamer, Asanovic and Patterson (SC 2012).
// A pull pays once the frontier is more than 1 / pull_share of the work that is left, in any one unit. It
// also visits every vertex, so the frontier's edges must not be few beside the vertices.
INLINE bool should_pull(uint64_t frontier_work, uint64_t work_left, uint64_t pull_share,
                        uint64_t frontier_edges, uint64_t vertices) {
    return frontier_work * pull_share > work_left && frontier_edges > vertices / 4;
}

#endif
