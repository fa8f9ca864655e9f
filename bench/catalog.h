// The rows of the benchmark. A new one is a file in operations/ and a line here.
#ifndef BENCH_CATALOG_H
#define BENCH_CATALOG_H

#include "contest.h"

// X(name, description), where bench_NAME sets up the problem and calls `compare`.
#define ROWS(X)                                                               \
    X(mxv, "y = A x on plus-times, x full")                                   \
    X(mxv_min_plus, "the same on min-plus")                                   \
    X(transpose, "a matrix's first transpose, rows sorted")                   \
    X(build, "from shuffled host tuples")                                     \
    X(reduce, "the sum of a matrix, on the host")                             \
    X(ewise_add, "A + B, each a random three quarters of the graph")          \
    X(ewise_mult, "A .* B, likewise")                                         \
    X(apply, "-A")                                                            \
    X(bfs, "levels; the median and the worst of 8 sources")                   \
    X(bfs_parents, "levels and parents, likewise")                            \
    X(pagerank, "one of 20 iterations in fp32, with its share of the set-up") \
    X(pagerank_fp64, "the same in fp64")

#define DECLARE_ROW(name, description) void bench_##name(const Arena *arena);
ROWS(DECLARE_ROW)

typedef struct {
    const char *name;
    const char *description;
    void (*run)(const Arena *arena);
} Row;

// Ends with a row of NULLs.
extern const Row rows[];

#endif
