// Only the analyses of a graph's structure use these operations, on the terms of graph_operations.h. The
// graph has at least one entry, and S is symmetric.
#ifndef GRAPNEL_API_OPERATIONS_STRUCTURE_OPERATIONS_H
#define GRAPNEL_API_OPERATIONS_STRUCTURE_OPERATIONS_H

#include "api/operations/graph_operations.h"

// An operation that names entries by their positions takes at most this many.
#define GRAPH_ENTRY_LIMIT ((GrB_Index)UINT32_MAX - 1)

// Gives each vertex the least vertex that it reaches and that reaches it.
GrB_Info submit_strong_components(GrB_Vector least, GrB_Matrix A);

// Keeps the entries that make the spanning forest of least or greatest weight, whatever their directions. The
// weights are real, none is NaN, and there are two vertices or more.
GrB_Info submit_spanning_forest(GrB_Matrix chosen, GrB_Matrix A, bool is_greatest);

// Gives each vertex its core number. Self-loops do not count.
GrB_Info submit_core_numbers(GrB_Vector core, GrB_Matrix S);

// S has no self-loops, and its values are the triangles of each edge, in GrB_INT32. This removes the edges
// with fewer than are needed, until there is none. The output has all of S's entries: each has the triangles
// that are left, or too few if it has been removed.
GrB_Info submit_peel_edges(GrB_Matrix left, GrB_Matrix S, uint32_t needed);

// Gives each vertex its triangles, which are counted in 32 bits.
GrB_Info submit_triangles_at_vertices(GrB_Vector triangles, GrB_Matrix S);
// Gives each edge its triangles in one of its directions. The other direction is missing, or has 0.
GrB_Info submit_triangles_at_edges(GrB_Matrix triangles, GrB_Matrix S);

#endif
