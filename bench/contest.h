// One row on one input: times each peer that is present, and then Grapnel under each tuning.
#ifndef BENCH_CONTEST_H
#define BENCH_CONTEST_H

#include "check.h"
#include "cuda_peer.h"
#include "dense.h"
#include "exchange.h"
#include "measure.h"
#include "options.h"
#include "random.h"

typedef struct {
    const Options *options;
    const Library *grapnel;
    const Library *suitesparse; // NULL if absent
    bool has_cuda;
    bool is_on_opencl; // by choice, and so for every task
    const char *row_name;
    const char *graph_name; // "dense:N" for the dense rows, which have only the arrays
    const Arrays *arrays;
    Csr graph, incoming; // the second is the transpose, and shares the arrays of a symmetric graph
    bool is_symmetric;
    GrB_Matrix grapnel_matrix;     // the graph, declared symmetric if it is
    GrB_Matrix suitesparse_matrix; // the graph
} Arena;

typedef struct {
    const Library *grb; // NULL for a CUDA or OpenCL peer
    GrB_Matrix A;       // the graph in that library; Grapnel's has nothing cached
    const Csr *graph, *incoming;
    bool is_symmetric;
    Budget budget;
    const Arrays *arrays;
    const float *input; // of those arrays
} Trial;

// Times one way of solving `problem`, and checks its answer.
typedef Timing (*Contestant)(const Trial *trial, const void *problem);

// All but `grapnel` may be NULL.
typedef struct {
    Contestant grapnel, suitesparse, cusparse, openblas, cublas, cuda, opencl;
    Contestant baseline; // Grapnel on a related problem: a peer that is timed again under each tuning
    const char *baseline_name;
} Contestants;

void compare(const Arena *arena, const void *problem, Contestants contestants);

// Each returns whether its condition holds, and if not reports the row as skipped.
bool skip_unless(const Arena *arena, bool condition, const char *reason);
bool is_undirected(const Arena *arena);
bool is_affordable(const Arena *arena, uint64_t work, uint64_t limit, const char *unit);

#endif
