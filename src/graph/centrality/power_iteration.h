// Eigenvector centrality, Katz's and HITS each look for a vector with x = step(x), where the step is a
// product with the graph and a scaling. They share this iteration.
#ifndef GRAPNEL_GRAPH_CENTRALITY_POWER_ITERATION_H
#define GRAPNEL_GRAPH_CENTRALITY_POWER_ITERATION_H

#include "graph/graph.h"

typedef struct PowerIteration {
    const gn_spectral_options *options;
    // This sets `next` = step(score), and `length` to its Euclidean length. Both vectors are full.
    GrB_Info (*step)(const Graph *graph, struct PowerIteration *it);
    bool is_symmetric; // If the step's matrix is, the iteration can be accelerated.

    GrB_Vector score, next, previous, work;
    double length;
    GrB_Semiring row_times_matrix, matrix_times_column; // These read the weights only if they count.
    double unit;                                        // The graph's weights have been divided by this.
    gn_convergence outcome;
} PowerIteration;

// Checks the options and the weights, and opens the graph. Without a start, all scores begin at that value.
GrB_Info power_iteration_open(Graph *graph, PowerIteration *it, GrB_Matrix A, double first_score);
// Iterates until it converges, overflows or may not go on. It leaves the last step's result in `score`.
GrB_Info power_iteration_run(Graph *graph, PowerIteration *it);
// Gives the caller the outcome. If the caller has not asked for it, an unconverged iteration is a failure.
GrB_Info power_iteration_report(const PowerIteration *it, gn_convergence *convergence);

// Finds the Euclidean length of a vector, and overwrites `work`.
GrB_Info power_iteration_length(double *length, const PowerIteration *it, GrB_Vector v);
// Sets v += values, after checking that those are finite and not negative.
GrB_Info add_checked(const Graph *graph, GrB_Vector v, GrB_Vector values, const char *name);

#endif
