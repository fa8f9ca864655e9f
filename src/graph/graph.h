// What the graph algorithms share. Each is a function that may return at any failed call, inside a wrapper
// that owns its vectors.
#ifndef GRAPNEL_GRAPH_GRAPH_H
#define GRAPNEL_GRAPH_GRAPH_H

#include "base/status.h"

// The number of vertices of a square matrix.
GrB_Info graph_size(GrB_Index *size, GrB_Matrix A);

// Gives the vector to the caller if it is wanted and all went well, and else frees it.
void graph_hand_over(GrB_Vector *to, GrB_Vector *from, GrB_Info status);

#endif
