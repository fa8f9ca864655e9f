// Seeded graphs of awkward shapes, as plain lists of edges and as matrices.
#ifndef GRAPNEL_TESTS_NETWORK_H
#define GRAPNEL_TESTS_NETWORK_H

#include "grapnel.h"
#include "support/dice.h"
#include "support/library.h"

// In all but NO_EDGES and CLIQUE, the last tenth of the vertices stay isolated.
typedef enum {
    SKEWED,    // random, with hubs, sinks and self-loops
    SCATTERED, // random and thin: many components, most of them trees
    CLUSTERS,  // small groups of different densities, for deep cores and trusses
    STAR,      // half of the leaves lead back, and the others have self-loops
    PATH,      // in a shuffled order, from vertex 0
    GRID,
    CLIQUE, // directed, it is the lower triangle with the diagonal
    NO_EDGES,
    SHAPES
} Shape;

typedef enum { DIRECTED, MIRRORED, DECLARED_SYMMETRIC, DIRECTIONS } Direction;

typedef enum {
    WEIGHTS_ZERO,     // which are still edges
    WEIGHTS_ISO,      // built from one scalar
    WEIGHTS_WHOLE,    // from 1 to 255
    WEIGHTS_BITS,     // 0 or 1
    WEIGHTS_SPREAD,   // from 2^-20 to 2^20, so that sums are rounded in fp32
    WEIGHTS_INFINITE, // a third of them
    WEIGHTS_SIGNED    // whole and often negative. If DIRECTED, no cycle is negative, and some are 0
} Weights;

typedef struct {
    Shape shape;
    size_t size;
    Direction direction;
    Weights weights;
    GrB_Type type; // GrB_FP32 by default
    gn_format format;
    bool is_huge; // up to 32 vertices are spread over a matrix of side 2^40
} Blueprint;

typedef struct {
    size_t from, to;
    double weight;
} Link;

typedef struct {
    Blueprint blueprint;
    char name[128];
    size_t size, link_count;
    Link *links;    // sorted, without repeats
    size_t *starts; // of each vertex's links, and the end of the last
    GrB_Matrix matrix;
    GrB_Index side, spacing; // vertex v is row v * spacing
} Network;

// The links of a network that leave `vertex`.
#define FOR_EACH_LINK(link, network, vertex)                              \
    for (const Link *link = (network)->links + (network)->starts[vertex]; \
         link < (network)->links + (network)->starts[(vertex) + 1]; link++)

Network network_new(Blueprint blueprint);
// With these links in the place of the blueprint's shape and weights.
Network network_of(Blueprint blueprint, const Link *links, size_t count);
// These two have no matrix. In the first, each link also leads back, and self-loops are gone.
Network network_simple(const Network *network);
Network network_reversed(const Network *network);
void network_free(Network *network);

// NULL if there is none.
const Link *network_find(const Network *network, size_t from, size_t to);

static inline size_t network_degree(const Network *network, size_t vertex) {
    return network->starts[vertex + 1] - network->starts[vertex];
}

// Zeroed, and never NULL.
void *zeroed(size_t count, size_t size);

#endif
