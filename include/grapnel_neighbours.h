// These analyses compare, cut out and sample neighbourhoods. The rules of grapnel_graph.h hold here.
#ifndef GRAPNEL_NEIGHBOURS_H
#define GRAPNEL_NEIGHBOURS_H

#include "grapnel_graph.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- Similarity
// Two vertices are alike if they share neighbours. No vertex is its own neighbour, and weights are not read.

// The neighbours of a vertex are at the other ends of all its edges, of its out-edges, or of its in-edges.
typedef enum { GN_NEIGHBOURS_ALL = 0, GN_NEIGHBOURS_OUT = 1, GN_NEIGHBOURS_IN = 2 } gn_neighbours;

// Where u and v have d(u) and d(v) neighbours, and c of them in common, their score is 0 if c is, and else:
typedef enum {
    GN_JACCARD = 0,    // c / (d(u) + d(v) - c)
    GN_OVERLAP = 1,    // c / min(d(u), d(v))
    GN_COSINE = 2,     // c / sqrt(d(u) d(v))
    GN_ADAMIC_ADAR = 3 // the sum over those c of 1 / log(h), where each is a neighbour of h > 1 vertices
} gn_similarity_measure;

typedef struct {
    size_t struct_size;
    gn_similarity_measure measure;
    gn_neighbours neighbours;
} gn_similarity_options;

// clang-format off
#define GN_SIMILARITY_DEFAULTS {sizeof(gn_similarity_options), GN_JACCARD, GN_NEIGHBOURS_ALL}
// clang-format on

// A GrB_FP64 score(u, v) for each entry of `pairs`, whatever its value. NULL stands for A's edges but its
// self-loops. `options` may be NULL. GrB_DIMENSION_MISMATCH unless `pairs` has A's shape.
GN_API GrB_Info gn_similarity(GrB_Matrix *score, GrB_Matrix A, GrB_Matrix pairs,
                              const gn_similarity_options *options);

// For each source u, score(u, v) of the k best v that share a neighbour with u, other than u and its own
// neighbours. Of equal scores, the v with fewer neighbours wins, and then the lesser. GrB_ALL is all
// vertices, whatever the count. Beside the result, the memory is in proportion to the graph.
GN_API GrB_Info gn_most_similar(GrB_Matrix *score, GrB_Matrix A, uint64_t k, const GrB_Index *sources,
                                GrB_Index source_count, const gn_similarity_options *options);

// ---- Subgraphs
// The *members* are the vertices at which a vector has an entry, whatever its value.

// The members and the edges between them, with their values. Vertex k of the part is the k-th member. The
// part is declared symmetric if A is. GrB_DIMENSION_MISMATCH unless `members` has a position for each vertex.
GN_API GrB_Info gn_subgraph(GrB_Matrix *part, GrB_Matrix A, GrB_Vector members);

typedef struct {
    size_t struct_size;
    double radius;            // the greatest distance from the centre
    bool weighted;            // whether A's values are the edges' lengths. Otherwise each is 1
    gn_neighbours neighbours; // where a path may go from each vertex
} gn_ego_options;

// clang-format off
#define GN_EGO_DEFAULTS {sizeof(gn_ego_options), 1, false, GN_NEIGHBOURS_OUT}
// clang-format on

// A GrB_BOOL vector whose members are the centre and all vertices within the radius. `options` may be NULL.
// GrB_INVALID_VALUE if the radius or a length is negative or NaN.
GN_API GrB_Info gn_ego_network(GrB_Vector *members, GrB_Matrix A, GrB_Index centre,
                               const gn_ego_options *options);

// A GrB_BOOL vector whose members are the largest weak component. Of equals, it is that of the least vertex.
GN_API GrB_Info gn_largest_component(GrB_Vector *members, GrB_Matrix A);

// ---- Random walks and samples
// They follow out-edges, self-loops included. The same arguments give the same result on any device, and with
// any number of threads. GrB_ALL as the starts is all vertices, whatever the count.

typedef struct {
    size_t struct_size;
    uint64_t steps;           // of each walk
    uint64_t walks_per_start; // row r of the result begins at start r % start_count
    uint64_t seed;
    bool weighted; // whether an edge's chance is in proportion to its value in A. Otherwise all are alike
    // These are node2vec's parameters, from 1e-12 to 1e12. After a step from t, the chance of going back to t
    // is divided by p, and that of going to any other vertex that t has no edge to is divided by q.
    double p, q;
} gn_walk_options;

// clang-format off
#define GN_WALK_DEFAULTS {sizeof(gn_walk_options), 80, 1, 1, false, 1, 1}
// clang-format on

// A dense matrix in which walks(r, s) is where walk r is after s steps. A walk ends early at a vertex that no
// edge of positive weight leaves, and its row then lacks the later entries. `options` may be NULL. Weights
// are rounded down to 2^-31 of the greatest that leaves the same vertex. GrB_INVALID_VALUE for an option out
// of range, or a weight that is negative, NaN or infinite.
GN_API GrB_Info gn_random_walks(GrB_Matrix *walks, GrB_Matrix A, const GrB_Index *starts,
                                GrB_Index start_count, const gn_walk_options *options);

// Neighbour sampling. In hop h, from 1, each vertex of the frontier draws fanouts[h - 1] different edges, all
// alike, or takes all that it has. The first frontier is the starts, and each later one is the vertices that
// the hop before reached first. sample(u, v) is the hop that drew the edge.
GN_API GrB_Info gn_sample_neighbours(GrB_Matrix *sample, GrB_Matrix A, const GrB_Index *starts,
                                     GrB_Index start_count, const uint64_t *fanouts, size_t hops,
                                     uint64_t seed);

#ifdef __cplusplus
}
#endif

#endif
