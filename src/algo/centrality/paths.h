// These functions measure and count shortest paths. This header is valid as both C11 and OpenCL C.
#ifndef GRAPNEL_ALGO_CENTRALITY_PATHS_H
#define GRAPNEL_ALGO_CENTRALITY_PATHS_H

#include "base/portable.h"

// Returns the distance at the end of an edge. A positive length always adds something, even if rounding would
// lose it, so that the edges on shortest paths form no cycle.
INLINE double extend_path(double distance, double length) {
    double sum = distance + length;
    return sum > distance || length == 0 ? sum : nextafter(distance, (double)INFINITY);
}

// Returns what a source at that distance adds to a vertex's farness.
INLINE double farness_term(double distance, bool is_harmonic) {
    return is_harmonic && distance > 0 ? 1 / distance : distance;
}

// The corners of a grid have more shortest paths between them than a double can count. So a count is
// mantissa * PATH_RADIX^scale, where the mantissa of any count but 0 is from 1 to below the radix.
typedef struct {
    double mantissa;
    int32_t scale;
} PathCount;

#define PATH_RADIX 0x1p256

// Returns the mantissa as it is on a scale that many steps higher. Two steps leave nothing that could show.
INLINE double lower_by(double mantissa, int32_t steps) {
    return steps == 0 ? mantissa : steps == 1 ? mantissa / PATH_RADIX : 0;
}

INLINE void path_count_add(PathCount *sum, double mantissa, int32_t scale) {
    if (scale == sum->scale && sum->mantissa + mantissa < PATH_RADIX) {
        sum->mantissa += mantissa;
        return;
    }
    int32_t higher = scale > sum->scale ? scale : sum->scale;
    double total = lower_by(sum->mantissa, higher - sum->scale) + lower_by(mantissa, higher - scale);
    sum->mantissa = total < PATH_RADIX ? total : total / PATH_RADIX;
    sum->scale = higher + (total >= PATH_RADIX);
}

// Returns a source's dependency on an edge that lies on its shortest paths. The edge carries the share
// from / to of the paths that end at its head, and of those that go on from there.
INLINE double edge_dependency(GLOBAL const PathCount *from, GLOBAL const PathCount *to, double beyond) {
    return lower_by(from->mantissa / to->mantissa, to->scale - from->scale) * (1 + beyond);
}

// Returns what a source adds to the betweenness of a vertex that it reaches. A source's dependency on itself
// is the number of its targets.
INLINE double vertex_dependency(double dependency, bool is_source, bool counts_ends) {
    return is_source ? (counts_ends ? dependency : 0) : dependency + (counts_ends ? 1 : 0);
}

#endif
