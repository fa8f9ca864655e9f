// What the whole jobs share. A job takes one argument, its size, and builds on Grapnel and on SuiteSparse.
// It prints "NAME SECONDS CHECKSUM TOLERANCE" for each of its phases, which scripts/time-jobs reads.
#ifndef BENCH_JOB_H
#define BENCH_JOB_H

#include <GraphBLAS.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#ifdef JOB_ON_GRAPNEL
#include <grapnel.h>
#endif

#include "base/splitmix.h"

// ---- The process

// How far two correct checksums may differ, as a share of their size.
#define EXACT 0.0
#define FP64_ROUNDING 1e-7
#define FP32_ROUNDING 1e-4

#define OK(call) require_success(call, #call, __FILE__, __LINE__)

static inline void require_success(GrB_Info info, const char *call, const char *file, int line) {
    if (info >= 0)
        return;
    fprintf(stderr, "%s:%d: %s gave %d\n", file, line, call, info);
#ifdef JOB_ON_GRAPNEL
    fprintf(stderr, "%s\n", gn_last_error());
#endif
    exit(1);
}

static inline void *allocate(size_t count, size_t size) {
    void *block = calloc(count + 1, size);
    OK(block ? GrB_SUCCESS : GrB_OUT_OF_MEMORY);
    return block;
}

static inline double seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

// The wall time since the previous call.
static inline double lap(void) {
    static double last;
    double before = last;
    last = seconds_on(CLOCK_MONOTONIC);
    return last - before;
}

// Ends a phase. Its time includes the checksum's, which makes the library finish deferred work.
static inline void report(const char *phase, double checksum, double tolerance) {
    printf("%s %.6f %.17g %g\n", phase, lap(), checksum, tolerance);
    fflush(stdout);
}

// Starts the library and the first phase, and returns the size.
static inline GrB_Index job_start(int argc, char **argv, const char *meaning, long least, long most) {
    char *end = NULL;
    long size = argc == 2 ? strtol(argv[1], &end, 10) : 0;
    if (!end || *end || size < least || size > most) {
        fprintf(stderr, "Usage: %s SIZE\nSIZE is %s, from %ld to %ld.\n", argv[0], meaning, least, most);
        exit(2);
    }
    lap();
    OK(GrB_init(GrB_NONBLOCKING));
    return (GrB_Index)size;
}

// The same, for a size that is the logarithm of the number of vertices. It returns that number.
static inline GrB_Index job_start_at_scale(int argc, char **argv) {
    return (GrB_Index)1 << job_start(argc, argv, "the binary logarithm of the number of vertices", 8, 26);
}

static inline int job_finish(void) {
#ifdef JOB_ON_GRAPNEL
    const gn_device_info *device = gn_device_in_use();
    printf("device %s\n", device ? device->name : "cpu");
#endif
    OK(GrB_finalize());
    return 0;
}

// ---- Random numbers, the same in every run

static inline GrB_Index random_below(GrB_Index limit) {
    static uint64_t position;
    return splitmix_at(1, position++) % limit;
}

// Uniform in [0, 1).
static inline double uniform(void) {
    return (double)random_below((GrB_Index)1 << 53) * 0x1p-53;
}

// Small numbers are far more likely, so they become the hubs.
static inline GrB_Index skewed_below(GrB_Index limit) {
    double x = uniform();
    return (GrB_Index)((double)limit * x * x * x);
}

// ---- Objects

static inline GrB_Matrix new_matrix(GrB_Type type, GrB_Index rows, GrB_Index columns) {
    GrB_Matrix A;
    OK(GrB_Matrix_new(&A, type, rows, columns));
    return A;
}

static inline GrB_Vector new_vector(GrB_Type type, GrB_Index size) {
    GrB_Vector v;
    OK(GrB_Vector_new(&v, type, size));
    return v;
}

static inline GrB_Vector filled_vector(GrB_Index size, double value) {
    GrB_Vector v = new_vector(GrB_FP64, size);
    OK(GrB_assign(v, NULL, NULL, value, GrB_ALL, size, NULL));
    return v;
}

static inline double matrix_sum(GrB_Matrix A) {
    double sum = 0;
    OK(GrB_Matrix_reduce_FP64(&sum, NULL, GrB_PLUS_MONOID_FP64, A, NULL));
    return sum;
}

static inline double vector_sum(GrB_Vector v) {
    double sum = 0;
    OK(GrB_Vector_reduce_FP64(&sum, NULL, GrB_PLUS_MONOID_FP64, v, NULL));
    return sum;
}

static inline double matrix_count(GrB_Matrix A) {
    GrB_Index count = 0;
    OK(GrB_Matrix_nvals(&count, A));
    return (double)count;
}

static inline double vector_count(GrB_Vector v) {
    GrB_Index count = 0;
    OK(GrB_Vector_nvals(&count, v));
    return (double)count;
}

// A = diag(v) A, over that semiring.
static inline void scale_rows(GrB_Matrix A, GrB_Vector v, GrB_Semiring semiring) {
    GrB_Matrix D;
    OK(GrB_Matrix_diag(&D, v, 0));
    OK(GrB_mxm(A, NULL, NULL, semiring, D, A, NULL));
    GrB_free(&D);
}

// ---- Inputs

typedef struct {
    GrB_Index *rows, *columns, count;
    double *values;
} Tuples;

static inline Tuples new_tuples(GrB_Index capacity) {
    return (Tuples){.rows = allocate(capacity, sizeof(GrB_Index)),
                    .columns = allocate(capacity, sizeof(GrB_Index)),
                    .values = allocate(capacity, sizeof(double))};
}

static inline void add_tuple(Tuples *tuples, GrB_Index row, GrB_Index column, double value) {
    tuples->rows[tuples->count] = row;
    tuples->columns[tuples->count] = column;
    tuples->values[tuples->count++] = value;
}

// Frees the tuples. The operator merges those of one cell.
static inline GrB_Matrix build_matrix(GrB_Type type, GrB_Index rows, GrB_Index columns, Tuples tuples,
                                      GrB_BinaryOp merge) {
    GrB_Matrix A = new_matrix(type, rows, columns);
    OK(GrB_Matrix_build_FP64(A, tuples.rows, tuples.columns, tuples.values, tuples.count, merge));
    free(tuples.rows), free(tuples.columns), free(tuples.values);
    return A;
}

// Random values in [-0.5, 0.5). Short of tuples, the standard takes a full matrix only as CSR or CSC.
static inline GrB_Matrix full_matrix(GrB_Index rows, GrB_Index columns) {
    GrB_Index cells = rows * columns;
    GrB_Index *offsets = allocate(rows + 1, sizeof *offsets), *indices = allocate(cells, sizeof *indices);
    float *values = allocate(cells, sizeof *values);
    for (GrB_Index i = 0; i < rows; i++) {
        offsets[i + 1] = (i + 1) * columns;
        for (GrB_Index j = 0; j < columns; j++) {
            indices[i * columns + j] = j;
            values[i * columns + j] = (float)(uniform() - 0.5);
        }
    }
    GrB_Matrix A;
    OK(GrB_Matrix_import_FP32(&A, GrB_FP32, rows, columns, offsets, indices, values, rows + 1, cells, cells,
                              GrB_CSR_FORMAT));
    free(offsets), free(indices), free(values);
    return A;
}

// The 7-point Laplacian on a cube of side^3 points.
static inline GrB_Matrix poisson_matrix(GrB_Index side) {
    GrB_Index n = side * side * side;
    Tuples tuples = new_tuples(7 * n);
    for (GrB_Index i = 0; i < n; i++) {
        add_tuple(&tuples, i, i, 6);
        for (GrB_Index step = 1; step < n; step *= side) {
            GrB_Index place = i / step % side;
            if (place > 0)
                add_tuple(&tuples, i, i - step, -1);
            if (place < side - 1)
                add_tuple(&tuples, i, i + step, -1);
        }
    }
    return build_matrix(GrB_FP64, n, n, tuples, GrB_PLUS_FP64);
}

// An undirected graph with loops and weights in [1, 2). Most edges stay within a group of 64 vertices.
static inline GrB_Matrix clustered_graph(GrB_Index n, GrB_Index edges_per_vertex) {
    enum { GROUP = 64 };
    Tuples tuples = new_tuples((2 * edges_per_vertex + 1) * n);
    for (GrB_Index i = 0; i < n; i++) {
        add_tuple(&tuples, i, i, 1);
        for (GrB_Index e = 0; e < edges_per_vertex; e++) {
            GrB_Index j = e == 0 ? random_below(n) : i - i % GROUP + random_below(GROUP);
            double weight = 1 + uniform();
            add_tuple(&tuples, i, j, weight);
            add_tuple(&tuples, j, i, weight);
        }
    }
    return build_matrix(GrB_FP64, n, n, tuples, GrB_MAX_FP64);
}

#endif
