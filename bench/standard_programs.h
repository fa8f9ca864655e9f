// BFS and PageRank as a user of any GraphBLAS library writes them: one source, in standard calls only.
#ifndef BENCH_STANDARD_PROGRAMS_H
#define BENCH_STANDARD_PROGRAMS_H

#include "library.h"

// A graph with the properties that LAGraph's algorithms expect to find cached.
typedef struct {
    const Library *grb;
    GrB_Index size, edges;
    GrB_Matrix outgoing, incoming; // the same matrix if its pattern is symmetric
    GrB_Vector degree;             // of each vertex that has outgoing edges
    GrB_Semiring or_one, plus_second;
} StandardGraph;

// Borrows A.
StandardGraph standard_graph_new(const Library *grb, GrB_Matrix A, bool is_symmetric);
void standard_graph_free(StandardGraph *graph);

// Both return a new vector, and record failures as check.h describes.
GrB_Vector standard_bfs(const StandardGraph *graph, GrB_Index source);
// changes[k] gets the 1-norm of what iteration k changed. A vertex without edges passes nothing on.
GrB_Vector standard_pagerank(float *changes, const StandardGraph *graph, float damping, int iterations);

#endif
