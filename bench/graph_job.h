// Rows that run an algorithm on the whole graph. Plain host code finds the answer once, for all variants.
#ifndef BENCH_GRAPH_JOB_H
#define BENCH_GRAPH_JOB_H

#include "contest.h"
#include "grapnel.h"

// A call sets the results that it has, and they are freed for it.
typedef struct {
    GrB_Matrix graph;
    const void *data; // the job's
    GrB_Vector vector;
    GrB_Matrix matrix;
    uint64_t count;
} GraphCall;

typedef struct {
    void (*run)(GraphCall *call);
    const void *data;
    bool starts_afresh;    // each call gets a duplicate of the graph, with nothing cached
    bool is_per_iteration; // the times are divided by the count
    // The right results. The job frees the vector, which is full.
    double *vector, tolerance; // as a share of each value, or of 1 if that is more
    const Csr *matrix;
    uint64_t count;
} GraphJob;

void compare_on_graph(const Arena *arena, GraphJob job);

#endif
