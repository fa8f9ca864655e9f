#include "openblas_peer.h"

#include <dlfcn.h>
#include <stdio.h>

#include "check.h"

// The numbers are those of CBLAS.
enum { ROW_MAJOR = 101, NO_TRANSPOSE = 111, TRANSPOSE = 112 };

// The four functions differ only in the type of their two scalars.
#define GEMM_PARAMETERS(Scalar)                                                                     \
    (int order, int of_a, int of_b, int m, int n, int k, Scalar alpha, const void *a, int a_stride, \
     const void *b, int b_stride, Scalar beta, void *c, int c_stride)

static void(*sgemm) GEMM_PARAMETERS(float);
static void(*dgemm) GEMM_PARAMETERS(double);
static void(*cgemm) GEMM_PARAMETERS(const float *);
static void(*zgemm) GEMM_PARAMETERS(const double *);

// SciPy's build puts a prefix on every name.
static void *find_symbol(void *handle, const char *name) {
    char prefixed[64];
    snprintf(prefixed, sizeof prefixed, "scipy_%s", name);
    void *address = dlsym(handle, prefixed);
    if (!address)
        address = dlsym(handle, name);
    if (!address)
        die("%s", dlerror());
    return address;
}

const char *openblas_open(const char *path) {
    void *handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!handle)
        die("%s", dlerror());
    sgemm = (__typeof__(sgemm))find_symbol(handle, "cblas_sgemm");
    dgemm = (__typeof__(dgemm))find_symbol(handle, "cblas_dgemm");
    cgemm = (__typeof__(cgemm))find_symbol(handle, "cblas_cgemm");
    zgemm = (__typeof__(zgemm))find_symbol(handle, "cblas_zgemm");
    return ((const char *(*)(void))find_symbol(handle, "openblas_get_config"))();
}

void openblas_multiply(void *C, const void *A, const void *B, const Product *product) {
    int m = (int)product->rows, n = (int)product->columns, k = (int)product->depth;
    int of_a = product->transposes_a ? TRANSPOSE : NO_TRANSPOSE, a_stride = product->transposes_a ? m : k;
    if (product->type == CELL_FP32)
        sgemm(ROW_MAJOR, of_a, NO_TRANSPOSE, m, n, k, 1, A, a_stride, B, n, 0, C, n);
    else if (product->type == CELL_FP64)
        dgemm(ROW_MAJOR, of_a, NO_TRANSPOSE, m, n, k, 1, A, a_stride, B, n, 0, C, n);
    else if (product->type == CELL_FC32)
        cgemm(ROW_MAJOR, of_a, NO_TRANSPOSE, m, n, k, (float[]){1, 0}, A, a_stride, B, n, (float[]){0, 0}, C,
              n);
    else
        zgemm(ROW_MAJOR, of_a, NO_TRANSPOSE, m, n, k, (double[]){1, 0}, A, a_stride, B, n, (double[]){0, 0},
              C, n);
}
