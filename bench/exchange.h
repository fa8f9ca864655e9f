// Moves host arrays into and out of a GraphBLAS library. Failures are recorded as check.h describes.
#ifndef BENCH_EXCHANGE_H
#define BENCH_EXCHANGE_H

#include "csr.h"
#include "library.h"

typedef struct {
    GrB_Index count;
    GrB_Index *rows;
    GrB_Index *columns;
    float *values;
} Tuples;

Tuples tuples_new(GrB_Index count);
void tuples_free(Tuples *tuples);

// Replaces *A, which may be NULL, by an empty size x size matrix.
void matrix_renew(const Library *grb, GrB_Matrix *A, uint32_t size);
GrB_Matrix matrix_on_host(const Library *grb, const Csr *host);
// Grapnel's is on the device too, if that is forced.
GrB_Matrix matrix_from_csr(const Library *grb, const Csr *host);
// It is a failure unless the library gives the tuples in row order. Empty after a failure.
Csr csr_from_matrix(const Library *grb, GrB_Matrix A);
void expect_matrix(const Library *grb, GrB_Matrix actual, const Csr *expected);

GrB_Vector vector_from_array(const Library *grb, const float *values, uint32_t size);
// A new array, with NaN where the vector has no entry. It is a failure if an entry is NaN.
double *array_from_vector(const Library *grb, GrB_Vector v, uint32_t size);

#endif
