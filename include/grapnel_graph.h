// The analyses of graphs. Include grapnel.h, whose rules hold here.
//
// An entry A(i, j) is an edge from i to j. A is only read, so threads may share it. Results are new objects.
// GrB_DIMENSION_MISMATCH unless A is square, and GrB_INVALID_INDEX unless a source is a vertex. Vertices and
// counts in results are GrB_INT32 below 2^31 vertices, and else GrB_INT64.
// An analysis reads A's values only where it says so.
// Those that give every vertex a value refuse 2^31 vertices or more with GrB_INVALID_VALUE.
// The *simple graph* of A has an undirected edge wherever A has one either way, and no self-loops.
#ifndef GRAPNEL_GRAPH_H
#define GRAPNEL_GRAPH_H

#include "grapnel_core.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- Progress, interruption and refused weights

// An analysis gives this status if the callback has interrupted it. It then has no result.
#define GN_INTERRUPTED ((GrB_Info)(-8001))

// An analysis calls this between its steps, on the caller's thread. It has done that many steps of the total,
// which is 0 where it is unknown. The callback returns true to go on, and false to interrupt.
typedef bool (*gn_analysis_callback)(uint64_t done, uint64_t total, void *data);

// Sets the callback for this thread's later analyses. NULL removes it.
GN_API void gn_watch_analyses(gn_analysis_callback callback, void *data);

typedef struct {
    GrB_Index source, target;
    const char *fault; // such as "has the weight -2, and a weight must be positive"
} gn_refused_edge;

// The edge whose weight this thread's latest analysis refused, or NULL if it refused none. With it, a program
// can name the edge by its own ids.
GN_API const gn_refused_edge *gn_last_refused_edge(void);

// ---- Analyses

// Breadth-first search. level(v) is the number of edges from the source to v, and parent(v) is a vertex
// before v on such a path; parent(source) is the source. Vertices that are not reached have no entry. Either
// output may be NULL.
GN_API GrB_Info gn_bfs(GrB_Vector *level, GrB_Vector *parent, GrB_Matrix A, GrB_Index source);

// Shortest paths: distance(v) is the least sum of weights on a path from the source, and vertices that are
// not reached have no entry. A weight of +infinity is no edge. Distances are GrB_INT64 for integer and
// Boolean weights, GrB_FP32 for GrB_FP32 and gn_FP16, and GrB_FP64 for GrB_FP64. GrB_DOMAIN_MISMATCH for any
// other type. GrB_INVALID_VALUE for a weight of NaN or -infinity, a negative cycle that the source reaches,
// or a distance beyond its type. Where a weight is negative, sums are exact and each distance is rounded
// once. A cycle such as 0.3, -0.1, -0.2, which the rounding of its own weights can explain, is not negative.
GN_API GrB_Info gn_sssp(GrB_Vector *distance, GrB_Matrix A, GrB_Index source);

typedef struct {
    size_t struct_size;
    double damping;          // from 0 to 1
    double tolerance;        // stop once an iteration changes the scores by less than this in sum
    uint64_t max_iterations; // or after this many
    GrB_Type type;           // GrB_FP32, or GrB_FP64 (also meant by NULL)
    GrB_Vector preference;   // personalises: jumps land in proportion to these weights. NULL is all alike
    bool weighted;           // whether A's values are the edges' weights. Otherwise each weighs 1
} gn_pagerank_options;

// clang-format off
#define GN_PAGERANK_DEFAULTS {sizeof(gn_pagerank_options), 0.85, 1e-9, 1000, NULL, NULL, false}
// clang-format on

// PageRank. Self-loops count, and vertices without out-edges always jump, so the scores sum to 1. A positive
// tolerance also ends the iteration once rounding keeps the change from shrinking. It has converged if it
// took fewer than max_iterations; reaching them is no failure. `iterations` and `options` may be NULL.
// GrB_INVALID_VALUE for an option out of range, a negative preference, or preferences without a positive,
// finite sum. GrB_DIMENSION_MISMATCH unless the preference has a position for each vertex.
// With `weighted`, an edge's share is its weight over the sum of those that leave the same vertex, as in
// NetworkX, and a vertex for which that sum is 0 always jumps. The weights may have any real or Boolean type,
// and any finite size. GrB_INVALID_VALUE if one is negative, NaN or infinite, and GrB_DOMAIN_MISMATCH for a
// complex or user-defined type.
GN_API GrB_Info gn_pagerank(GrB_Vector *score, uint64_t *iterations, GrB_Matrix A,
                            const gn_pagerank_options *options);

// Weak components: component(v) is the least vertex that is connected to v, ignoring directions.
GN_API GrB_Info gn_components(GrB_Vector *component, GrB_Matrix A);

// The triangles of the simple graph.
GN_API GrB_Info gn_triangle_count(uint64_t *count, GrB_Matrix A);

// LDBC's local clustering coefficient, as a full GrB_FP64 vector. With d the neighbours of v in the simple
// graph, it is the edges of A between two of them divided by d(d - 1), and 0 if d < 2.
GN_API GrB_Info gn_clustering_coefficient(GrB_Vector *coefficient, GrB_Matrix A);

// LDBC's community detection. Each vertex starts with its own number as its label. In each iteration all take
// the commonest label at the other ends of their in-edges and out-edges, the least of those that tie. It ends
// after max_iterations, or after one that changes nothing. `iterations` may be NULL.
GN_API GrB_Info gn_label_propagation(GrB_Vector *label, uint64_t *iterations, GrB_Matrix A,
                                     uint64_t max_iterations);

// Betweenness, as a full GrB_FP64 vector: the sum, over sources s and targets t other than v, of the share of
// the paths of fewest edges from s to t that pass through v. GrB_ALL is all vertices, whatever the count,
// and a source that is listed twice counts twice. Nothing is scaled, so an undirected graph's pairs count
// once each way. GrB_INVALID_VALUE if two vertices have more than 2^1984 such paths.
GN_API GrB_Info gn_betweenness(GrB_Vector *centrality, GrB_Matrix A, const GrB_Index *sources,
                               GrB_Index source_count);

// core(v) is the largest k for which v is in the simple graph's k-core: the largest subgraph in which every
// vertex has k neighbours or more. Every vertex has an entry.
GN_API GrB_Info gn_kcore(GrB_Vector *core, GrB_Matrix A);

// The simple graph's k-truss: its largest subgraph in which every edge is in k - 2 triangles or more. The
// result is symmetric and holds those numbers of triangles. GrB_INVALID_VALUE if k is below 3.
GN_API GrB_Info gn_ktruss(GrB_Matrix *truss, GrB_Matrix A, uint64_t k);

#ifdef __cplusplus
}
#endif

#endif
