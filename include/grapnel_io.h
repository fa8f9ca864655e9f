// Graphs and matrices from files and generators. Link with libgrapnel_io.
// Call these between GrB_init and GrB_finalize, from any thread. No result depends on the locale.
#ifndef GRAPNEL_IO_H
#define GRAPNEL_IO_H

#include "GraphBLAS.h"

#ifdef __cplusplus
extern "C" {
#endif

// The cause of this thread's latest failed call to this header's functions: "FILE:LINE: cause" where a line
// is to blame. Never NULL; valid until the next failure.
GN_API const char *gn_io_last_error(void);

// Start from GN_LOAD_DEFAULTS. Later versions may add fields at the end.
typedef struct {
    size_t struct_size;
    bool undirected; // every edge also runs the other way
    uint64_t seed;   // chooses among the generated graphs of one kind and scale
} gn_load_options;

#define GN_LOAD_DEFAULTS \
    { sizeof(gn_load_options), false, 1 }

// A new matrix of any shape, which the caller frees; NULL after a failure. `options` may be NULL.
// `argument` is the path of a Matrix Market file, compressed or not; "-" for standard input; or one of
// "gen:kron:SCALE", "gen:urand:SCALE" and "gen:grid:SCALE" for an undirected graph of 2^SCALE vertices.
// Of repeated entries the least is kept. GrB_INVALID_VALUE for input that is missing, malformed or too large.
GN_API GrB_Info gn_matrix_load(GrB_Matrix *A, const char *argument, const gn_load_options *options);

// A square matrix, in which A(i, j) is an edge from i to j, and the ids that the input gave its vertices.
typedef struct gn_graph gn_graph;

// As gn_matrix_load, but GrB_INVALID_VALUE unless the matrix is square.
GN_API GrB_Info gn_graph_load(gn_graph **graph, const char *argument, const gn_load_options *options);
// Frees the graph with its matrix, and sets *graph to NULL. Either pointer may be NULL.
GN_API void gn_graph_free(gn_graph **graph);

// The graph keeps ownership: GrB_Matrix_dup gives a matrix that outlives it. NULL for a NULL graph.
GN_API GrB_Matrix gn_graph_matrix(const gn_graph *graph);

// The row and column of the vertex with that id. Matrix Market counts ids from 1, and the generators from 0.
// GrB_INVALID_INDEX where there is none.
GN_API GrB_Info gn_graph_find_vertex(GrB_Index *vertex, const gn_graph *graph, const char *id);
// Writes the vertex's id as snprintf would, and returns its whole length, or 0 where there is no such vertex.
// `id` may be NULL if `capacity` is 0.
GN_API size_t gn_graph_vertex_id(char *id, size_t capacity, const gn_graph *graph, GrB_Index vertex);

#ifdef __cplusplus
}
#endif

#endif
