// OpenBLAS is loaded at run time, from a system's package or from a wheel of SciPy.
#ifndef BENCH_OPENBLAS_PEER_H
#define BENCH_OPENBLAS_PEER_H

#include "product.h"

// Returns the library's description of itself, which names the kernels that it chose.
const char *openblas_open(const char *path);

// The arrays are in row order, and have the product's type, which is not half.
void openblas_multiply(void *C, const void *A, const void *B, const Product *product);

#endif
