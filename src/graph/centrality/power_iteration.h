// Eigenvector centrality, Katz's and HITS each look for a vector with x = step(x), where
//
//     step(x) = gain * product(x) + kept * x + beta
//
// and the product is with the graph. They share this iteration.
#ifndef GRAPNEL_GRAPH_CENTRALITY_POWER_ITERATION_H
#define GRAPNEL_GRAPH_CENTRALITY_POWER_ITERATION_H

#include "graph/graph.h"

typedef struct PowerIteration {
    const gn_spectral_options *options;
    // This computes `product` from `score`, and may overwrite `work`.
    GrB_Info (*multiply)(const Graph *graph, const struct PowerIteration *it);
    bool is_symmetric; // If the product's matrix is, the iteration has momentum.
    // Without a beta, x is an eigenvector, and the iteration sets the gain to the inverse of its eigenvalue.
    GrB_Vector beta;
    double gain;
    double shift; // An eigenvector's step keeps this share of x, beside the whole of the scaled product.

    GrB_Vector score, next, previous, product, work;    // The first three are full.
    GrB_Semiring row_times_matrix, matrix_times_column; // These read the weights only if they count.
    double unit;                                        // The graph's weights have been divided by this.
    double kept, last_change;
    gn_convergence outcome;
} PowerIteration;

// Checks the options and the weights, and opens the graph. Without a start, all scores begin at 1.
GrB_Info power_iteration_open(Graph *graph, PowerIteration *it, GrB_Matrix A);
// Iterates until it converges or may not go on, and leaves the last step's result in `score`. If the scores
// overflow, it stops with a change of NaN.
GrB_Info power_iteration_run(Graph *graph, PowerIteration *it);
// Gives the caller the outcome. If the caller has not asked for it, an unconverged iteration is a failure.
GrB_Info power_iteration_report(const PowerIteration *it, gn_convergence *convergence);

// Finds the Euclidean length of a vector, and clears `work`.
GrB_Info power_iteration_length(double *length, const PowerIteration *it, GrB_Vector v);
// Sets v += values, after checking that those are finite and not negative.
GrB_Info add_checked(const Graph *graph, GrB_Vector v, GrB_Vector values, const char *name);

#endif
