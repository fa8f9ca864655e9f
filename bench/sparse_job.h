// Rows whose result is a sparse matrix, of which a sample of rows is checked against plain host code.
#ifndef BENCH_SPARSE_JOB_H
#define BENCH_SPARSE_JOB_H

#include "contest.h"

// The expected entries of one row.
typedef struct RowSums RowSums;
void add_term(RowSums *sums, uint32_t column, double term);

typedef struct SparseJob SparseJob;

// A job in one library. Its objects are freed for it.
typedef struct {
    const Library *grb;
    const SparseJob *job;
    GrB_Matrix graph, A, B, mask;
    GrB_Vector u;
    GrB_Scalar scalar;
    GrB_Matrix C;
    GrB_Type type;      // of C: fp32 unless `prepare` changes it
    GrB_Matrix initial; // one of the above, of which C starts as a duplicate; NULL for an empty C
} SparseCall;

struct SparseJob {
    uint32_t rows, columns;            // of the result; 0 stands for the graph's size
    void (*prepare)(SparseCall *call); // makes the operands, off the clock; may be NULL
    void (*run)(SparseCall *call);
    void (*solve_row)(RowSums *sums, const SparseJob *job, uint32_t row);
    const void *data;
    bool has_floor; // it reads all of its operands, or else the graph, and shares nothing with its result
    uint64_t read_bytes;       // the least that it reads, if that is only a part of them
    bool renews_a;             // each call gets a duplicate of A, with nothing cached
    Contestant cusparse, cuda; // their problem is the job
    // Set by compare_sparse.
    const Csr *graph;
    uint64_t seed;
    GrB_Index *entries; // of the first right answer, which the others must match
};

void compare_sparse(const Arena *arena, SparseJob job);
// SuiteSparse sorts rows in GrB_wait. Grapnel leaves that until it is needed.
void sort_result(SparseCall *call);
// For a peer that has its whole result on the host.
void expect_sparse_result(const Csr *C, const SparseJob *job);

#endif
