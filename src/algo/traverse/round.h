// All that one round of a traversal tells the next. Valid as both C11 and OpenCL C.
#ifndef GRAPNEL_ALGO_TRAVERSE_ROUND_H
#define GRAPNEL_ALGO_TRAVERSE_ROUND_H

#include "base/portable.h"

// What every group adds to. The edges may wrap, since they only guide choices. Nearness is the complement
// of a bucket, and is a maximum and not a sum.
enum { TALLY_PIECES, TALLY_EDGES, TALLY_DEFERRED, TALLY_NEARNESS, TALLIES };

typedef struct {
    uint32_t tallies[TALLIES];
    uint32_t number;
    uint32_t pieces_played;  // search: in all rounds before
    uint32_t bucket;         // relax: vertices up to this one are near, and the rest are deferred
    uint32_t deferred_early; // relax: those from rounds before the last
    uint32_t deferred_half;  // relax: which of two lists holds them
} Round;

// A launch reads one of these, fills in the next, and clears the third.
enum { ROUND_SLOTS = 3 };

// Keeps a launch short enough for a GPU that also draws a screen.
enum { ROUNDS_PER_LAUNCH = 4096 };

INLINE uint32_t round_deferred(Round round) {
    return round.deferred_early + round.tallies[TALLY_DEFERRED];
}

INLINE bool round_is_empty(Round round) {
    return round.tallies[TALLY_PIECES] == 0 && round_deferred(round) == 0;
}

#endif
