// These operations make random choices among edges, by the rules of graph_operations.h.
#ifndef GRAPNEL_API_OPERATIONS_SAMPLING_OPERATIONS_H
#define GRAPNEL_API_OPERATIONS_SAMPLING_OPERATIONS_H

#include "algo/walks/walks.h"
#include "grapnel_core.h"

// Fills each row of the GrB_INT32 matrix with a walk, as far as that goes. The rows take the starts in turn,
// from a full GrB_UINT32 vector, or NULL for all vertices. Weights are GrB_UINT32.
GrB_Info submit_walk(GrB_Matrix walks, GrB_Matrix A, GrB_Vector starts, WalkParameters parameters);

// Sets the GrB_BOOL matrix to size(v) different entries of each row v of A. The vector is GrB_UINT32 and has
// an entry, and each size is from 1 to the length of its row.
GrB_Info submit_sample(GrB_Matrix sample, GrB_Matrix A, GrB_Vector size, uint64_t seed);

#endif
