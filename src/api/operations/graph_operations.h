// Only the graph algorithms use these operations. Each is a task like any other, where the algebra would need
// a long loop of calls. The caller has checked the arguments: A is square, with 1 to GRAPH_VERTEX_LIMIT rows,
// and the output has the shape and type that are given here.
#ifndef GRAPNEL_API_OPERATIONS_GRAPH_OPERATIONS_H
#define GRAPNEL_API_OPERATIONS_GRAPH_OPERATIONS_H

#include "algo/traverse/path_query.h"
#include "grapnel_core.h"

#define GRAPH_VERTEX_LIMIT ((GrB_Index)INT32_MAX)

bool matrix_is_declared_symmetric(GrB_Matrix A);
// This is gn_matrix_declare_symmetric without its check, for a matrix that is symmetric by construction.
void matrix_mark_symmetric(GrB_Matrix A);

typedef struct {
    double least, greatest; // These are +infinity and -infinity if there is no edge.
    double sum;             // The sum may have overflowed.
} WeightSurvey;

// The weights are real or Boolean. The least and the greatest pass over NaN.
GrB_Info survey_weights(WeightSurvey *survey, GrB_Matrix A);

// Computes the closure of  level(j) = min(level(j), level(i) + 1)  from level 0 at the sources, in GrB_INT32.
// `parent` is NULL, or an empty vector of that type, which gets an i that gave each j its level.
GrB_Info submit_search(GrB_Vector level, GrB_Vector parent, GrB_Matrix A, const PathQuery *query);

// Computes the closure of  distance = min(distance, distance min.plus A)  from 0 at the sources, in
// GrB_FP32, GrB_FP64 or GrB_INT64. The weights are not all equal, and none is negative, nor any path's sum
// infinite. `parent` is NULL or an empty vector of GrB_INT32. The host fills it with a tree of the paths, and
// the device leaves it empty.
GrB_Info submit_relax(GrB_Vector distance, GrB_Vector parent, GrB_Matrix A, const PathQuery *query);

// Computes the closure of  least = min(least, least min.first (A + A'))  from least(v) = v, in GrB_INT32.
GrB_Info submit_connect(GrB_Vector least, GrB_Matrix A);

// These search from many sources, in a graph that has an edge. algo/centrality/parameters.h describes them.
struct CentralityParameters;
GrB_Info submit_farness(GrB_Matrix sums, GrB_Matrix A, struct CentralityParameters *wanted);
GrB_Info submit_dependency(void *output, GrB_Matrix A, struct CentralityParameters *wanted);

// Labels the vertices of a symmetric W, in GrB_INT32. algo/communities/communities.h describes the operands.
struct CommunitySearch;
GrB_Info submit_communities(GrB_Vector label, GrB_Matrix W, GrB_Vector out, GrB_Vector in,
                            struct CommunitySearch *search);

// Sets C to the entries of A for which op(key(i), key(j)) is true. Both ends of every edge have a key.
GrB_Info submit_select_ends(GrB_Matrix C, GrB_BinaryOp op, GrB_Matrix A, GrB_Vector key);

// Sums the entries of W whose ends have different labels. W is finite and GrB_FP64, and the labels are a full
// vector of GrB_INT64.
GrB_Info weigh_cut_edges(double *sum, GrB_Matrix W, GrB_Vector label);

// Counts the sum of L plus.pair L inside the mask L, where L is the part of a symmetric A below the diagonal.
GrB_Info count_closed_wedges(uint64_t *count, GrB_Matrix A);

#endif
