// Checks a dense product against plain host code: all its rows, or a sample of them if it is large.
#ifndef BENCH_PRODUCT_H
#define BENCH_PRODUCT_H

#include <stdbool.h>
#include <stddef.h>

// A is rows x depth and B is depth x columns, both positive and in row order.
typedef struct {
    size_t rows, depth, columns;
    const float *A, *B;
    bool min_plus;
    bool fp64; // the type of the result
} Product;

void expect_dense_product(const void *C, Product product);

#endif
