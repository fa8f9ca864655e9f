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

#define GN_NO_TARGET UINT64_MAX

// A search stops early if it may, and its result has exactly the vertices that all these limits allow.
typedef struct {
    size_t struct_size;
    GrB_Index target; // keep only the vertices that are no farther than this one
    uint64_t depth;   // leave out of the graph the vertices that are more than this many edges from a source
    double cutoff;    // keep only the vertices that are no farther than this
    bool reverse;     // follow the edges backwards, which gives the distances to the sources
} gn_path_options;

// clang-format off
#define GN_PATH_DEFAULTS {sizeof(gn_path_options), GN_NO_TARGET, UINT64_MAX, INFINITY, false}
// clang-format on

// These are gn_bfs and gn_sssp from the nearest of one or more sources, with options, which may be NULL.
// GrB_INVALID_INDEX if the target is no vertex, and GrB_INVALID_VALUE for no sources or a negative cutoff.
// The parents form a tree for each source, which is its own parent. In gn_sssp_from, `parent` may be NULL,
// and the trees' paths are shortest ones, also where cycles have length 0. With a negative weight, it ignores
// the target and refuses a cutoff, and a source has a parent if another reaches it at a negative distance.
GN_API GrB_Info gn_bfs_from(GrB_Vector *level, GrB_Vector *parent, GrB_Matrix A, const GrB_Index *sources,
                            GrB_Index source_count, const gn_path_options *options);
GN_API GrB_Info gn_sssp_from(GrB_Vector *distance, GrB_Vector *parent, GrB_Matrix A, const GrB_Index *sources,
                             GrB_Index source_count, const gn_path_options *options);

// The vertices on the way from a source to the target, as a full vector, given the parents of a search.
// GrB_NO_VALUE, and no result, if the search did not reach the target. GrB_INVALID_VALUE if the parents lead
// to no source.
GN_API GrB_Info gn_route(GrB_Vector *route, GrB_Vector parent, GrB_Index target);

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

// Strong components: component(v) is the least vertex that v reaches and that reaches v.
GN_API GrB_Info gn_strong_components(GrB_Vector *component, GrB_Matrix A);

// The spanning forest of least weight, or of greatest: a tree for each weak component. Directions are
// ignored, and each entry of A is an edge to choose from. Of equal weights, the entry that comes first in row
// order is preferred. The result is symmetric and has A's type and weights. GrB_DOMAIN_MISMATCH unless those
// are real or Boolean. GrB_INVALID_VALUE for a weight of NaN, or for 2^32 - 1 edges or more.
GN_API GrB_Info gn_spanning_forest(GrB_Matrix *forest, GrB_Matrix A, bool greatest);

// Degrees, as full GrB_INT64 vectors: out(v) counts the entries in row v, and in(v) those in column v.
// total(v) is their sum, unless A is declared symmetric: it is then out(v), with a self-loop counted twice.
// With `weighted` they are strengths, which sum the weights in GrB_FP64. Those must be finite
// (GrB_INVALID_VALUE), and real or Boolean (GrB_DOMAIN_MISMATCH). Any output may be NULL.
GN_API GrB_Info gn_degrees(GrB_Vector *total, GrB_Vector *in, GrB_Vector *out, GrB_Matrix A, bool weighted);

// The triangles of the simple graph.
GN_API GrB_Info gn_triangle_count(uint64_t *count, GrB_Matrix A);

// The triangles of the simple graph: those of each vertex as a full GrB_INT64 vector, and their number. The
// transitivity is the share of the paths of two edges that a third edge closes, or 0 if there is no triangle.
// Any output may be NULL.
GN_API GrB_Info gn_triangles(GrB_Vector *at_vertex, uint64_t *count, double *transitivity, GrB_Matrix A);

// LDBC's local clustering coefficient, as a full GrB_FP64 vector. With d the neighbours of v in the simple
// graph, it is the edges of A between two of them divided by d(d - 1), and 0 if d < 2.
GN_API GrB_Info gn_clustering_coefficient(GrB_Vector *coefficient, GrB_Matrix A);

typedef enum { GN_LEIDEN = 0, GN_LOUVAIN = 1 } gn_community_method;

typedef struct {
    size_t struct_size;
    gn_community_method method;
    double resolution;   // as in gn_modularity. A higher one gives smaller communities
    uint64_t seed;       // the same seed gives the same communities, on any device
    uint64_t iterations; // of the whole method, each starting from the last one's communities
    bool weighted;       // whether A's values are the edges' weights. Otherwise each weighs 1
} gn_community_options;

// clang-format off
#define GN_COMMUNITY_DEFAULTS {sizeof(gn_community_options), GN_LEIDEN, 1, 1, 1, false}
// clang-format on

// Communities of high modularity: community(v) is the least vertex of v's community. Each is
// connected, ignoring directions. `options` may be NULL. The search rounds the weights to about one part in
// 2^30 of their sum. It refuses what gn_modularity does, and 2^31 entries or more with GrB_INVALID_VALUE.
GN_API GrB_Info gn_communities(GrB_Vector *community, GrB_Matrix A, const gn_community_options *options);

// The modularity of the partition that gives each vertex an integer from 0 to GrB_INDEX_MAX. It is
// NetworkX's, for an undirected graph if A is declared symmetric and else for a directed one, and 0 if no
// edge has weight. GrB_INVALID_VALUE for a vertex without such an integer, or a resolution or weight that is
// negative or not finite. GrB_DOMAIN_MISMATCH if the communities are not integers, or the weights not real
// numbers.
GN_API GrB_Info gn_modularity(double *modularity, GrB_Matrix A, GrB_Vector community, double resolution,
                              bool weighted);

// LDBC's community detection. Each vertex starts with its own number as its label. In each iteration all take
// the commonest label at the other ends of their in-edges and out-edges, the least of those that tie. It ends
// after max_iterations, or after one that changes nothing. `iterations` may be NULL.
GN_API GrB_Info gn_label_propagation(GrB_Vector *label, uint64_t *iterations, GrB_Matrix A,
                                     uint64_t max_iterations);

// Betweenness, as a full GrB_FP64 vector: the sum, over sources s and targets t other than v, of the share of
// the paths of fewest edges from s to t that pass through v. GrB_ALL is all vertices, whatever the count,
// and a source that is listed twice counts twice. Nothing is scaled, so an undirected graph's pairs count
// once each way. There may be any number of such paths.
GN_API GrB_Info gn_betweenness(GrB_Vector *centrality, GrB_Matrix A, const GrB_Index *sources,
                               GrB_Index source_count);

// Each scale but the first takes the sources for a sample of all vertices, as NetworkX does with its k.
typedef enum {
    GN_SCALE_NONE = 0,      // the sum over the sources
    GN_SCALE_PAIRS = 1,     // the sum over all pairs, which count once if A is declared symmetric
    GN_SCALE_NORMALIZED = 2 // the mean over all pairs that could count, from 0 to 1
} gn_betweenness_scale;

typedef struct {
    size_t struct_size;
    gn_betweenness_scale scale;
    bool weighted;  // whether A's values are the edges' lengths. Otherwise each is 1
    bool endpoints; // whether a path also passes through its source and its target. Edges ignore this
} gn_betweenness_options;

// clang-format off
#define GN_BETWEENNESS_DEFAULTS {sizeof(gn_betweenness_options), GN_SCALE_NONE, false, false}
// clang-format on

// gn_betweenness with options, which may be NULL. Lengths are added as doubles from the source on, and paths
// tie only if those sums are equal. GrB_INVALID_VALUE for a length that is not positive and finite, or so
// great that a sum could overflow. GrB_DOMAIN_MISMATCH for a complex or user-defined type.
GN_API GrB_Info gn_vertex_betweenness(GrB_Vector *centrality, GrB_Matrix A, const GrB_Index *sources,
                                      GrB_Index source_count, const gn_betweenness_options *options);
// The same for the paths along each edge, as a GrB_FP64 matrix with A's pattern. If A is declared symmetric,
// both entries of an edge count the paths that cross it either way.
GN_API GrB_Info gn_edge_betweenness(GrB_Matrix *centrality, GrB_Matrix A, const GrB_Index *sources,
                                    GrB_Index source_count, const gn_betweenness_options *options);

typedef struct {
    size_t struct_size;
    bool weighted;     // whether A's values are the edges' lengths. Otherwise each is 1
    bool outward;      // takes the distances from a vertex to the sources, and not from them to it
    bool harmonic;     // sums 1 / distance over the sources whose distance is positive
    bool is_sample;    // scales that sum from the other sources to all other vertices
    bool within_reach; // leaves out the share of the sources that reach the vertex. Harmonic has none
} gn_closeness_options;

// clang-format off
#define GN_CLOSENESS_DEFAULTS {sizeof(gn_closeness_options), false, false, false, false, false}
// clang-format on

// Closeness, as a full GrB_FP64 vector. Of the sources other than v, it is the share that reach v divided by
// their mean distance to v, or 0 if they have none. GrB_ALL gives the exact scores, and a random sample of
// sources an estimate. A source that is listed twice counts twice. `options` may be NULL. Lengths are as for
// gn_vertex_betweenness, but may be 0.
GN_API GrB_Info gn_closeness(GrB_Vector *centrality, GrB_Matrix A, const GrB_Index *sources,
                             GrB_Index source_count, const gn_closeness_options *options);

typedef struct {
    size_t struct_size;
    double tolerance;        // stop once a step changes the scores by less than this share of their length
    uint64_t max_iterations; // or after this many
    GrB_Vector start;        // the first scores, where a missing one is 0. NULL is all alike
    bool weighted;           // whether A's values are the edges' weights. Otherwise each weighs 1
    bool normalized;         // gives Katz's scores the length 1, and each vector of HITS the sum 1
    double alpha, beta;      // for Katz alone
    GrB_Vector betas;        // gives each vertex a beta of its own, unless it is NULL
} gn_spectral_options;

// clang-format off
#define GN_SPECTRAL_DEFAULTS {sizeof(gn_spectral_options), 1e-9, 10000, NULL, false, true, 0.1, 1, NULL}
// clang-format on

typedef struct {
    bool converged;
    uint64_t iterations;
    double change;     // that of the last step, which was held against the tolerance
    double eigenvalue; // the greatest of A for gn_eigenvector, and of A' * A for gn_hits. gn_katz gives 0
} gn_convergence;

// These three iterate to full GrB_FP64 vectors, whose lengths are Euclidean. `options` may be NULL. If an
// iteration does not converge, `convergence` says so and the result is its last state. If `convergence` is
// NULL, that is GrB_INVALID_VALUE instead. So is a negative or infinite weight, option, start or beta, and
// a NaN. GrB_DIMENSION_MISMATCH unless the vectors in the options have a position for each vertex, and
// GrB_DOMAIN_MISMATCH for weights of a complex or user-defined type.

// Eigenvector centrality: the x of length 1 with x * A = eigenvalue * x, for the greatest eigenvalue. Where
// there are several, it is the one that the start leads to. GrB_INVALID_VALUE for a start of all zeros.
GN_API GrB_Info gn_eigenvector(GrB_Vector *score, gn_convergence *convergence, GrB_Matrix A,
                               const gn_spectral_options *options);
// Katz centrality: the x with x = alpha * x * A + beta. It exists only if alpha is below 1 / A's greatest
// eigenvalue. Scores that overflow are GrB_INVALID_VALUE, and the message gives that bound.
GN_API GrB_Info gn_katz(GrB_Vector *score, gn_convergence *convergence, GrB_Matrix A,
                        const gn_spectral_options *options);
// HITS: the authorities are the eigenvector centrality of A' * A, and the hubs are A * authority. `hub` may
// be NULL.
GN_API GrB_Info gn_hits(GrB_Vector *authority, GrB_Vector *hub, gn_convergence *convergence, GrB_Matrix A,
                        const gn_spectral_options *options);

// core(v) is the largest k for which v is in the simple graph's k-core: the largest subgraph in which every
// vertex has k neighbours or more. Every vertex has an entry.
GN_API GrB_Info gn_kcore(GrB_Vector *core, GrB_Matrix A);

// The simple graph's k-truss: its largest subgraph in which every edge is in k - 2 triangles or more. The
// result is symmetric and holds those numbers of triangles. GrB_INVALID_VALUE if k is below 3.
GN_API GrB_Info gn_ktruss(GrB_Matrix *truss, GrB_Matrix A, uint64_t k);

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
