// These operations serve the analyses of similarity, by the rules of graph_operations.h. Row u of N lists the
// neighbours of u, and lacks u itself. Scores are GrB_FP64.
#ifndef GRAPNEL_API_OPERATIONS_SIMILARITY_OPERATIONS_H
#define GRAPNEL_API_OPERATIONS_SIMILARITY_OPERATIONS_H

#include "grapnel_graph.h"

// Scores  C<pairs> = N * N'  at every cell of the mask. N and the mask have an entry.
GrB_Info submit_score_pairs(GrB_Matrix S, GrB_Matrix N, GrB_Matrix pairs, gn_similarity_measure measure);

// Scores  C<!N, !I> = diag(chosen) * N * N',  and keeps the best cells of each row. N and `chosen` have an
// entry.
GrB_Info submit_candidates(GrB_Matrix S, GrB_Matrix N, GrB_Vector chosen, gn_similarity_measure measure,
                           uint64_t wanted);

#endif
