// What the CUDA, cuSPARSE and cuBLAS peers share. Failures are recorded as check.h describes.
#ifndef BENCH_CUDA_PEER_H
#define BENCH_CUDA_PEER_H

#include <stdbool.h>
#include <stddef.h>

#include "csr.h"
#include "measure.h"

// Sets *description to the device's name, or to the reason why there is none.
bool cuda_open(const char **description);
void cuda_close(void);

#ifdef BENCH_HAS_CUDA
#include <cublas_v2.h>
#include <cuda_runtime_api.h>
#include <cusparse.h>

#define IF_CUDA(function) function

extern cusparseHandle_t cusparse;
extern cublasHandle_t cublas;

// Zeroed. Free it with cudaFree.
void *cuda_allocate(size_t bytes);
void *cuda_upload(const void *host, size_t bytes);

// The arrays of a device matrix are device memory.
Csr cuda_csr_new(uint32_t size, uint32_t entries);
Csr cuda_csr_upload(const Csr *host);
Csr cuda_csr_download(const Csr *device);
void cuda_csr_free(Csr *device);
cusparseSpMatDescr_t cuda_csr_describe(const Csr *device);
// With other values than its own.
cusparseSpMatDescr_t cuda_csr_describe_as(const Csr *device, void *values, cudaDataType type);

// A call from one or two arrays to another. They are the host's, but `enqueue` gets a job with device copies.
typedef struct CudaJob {
    const char *method;
    void (*enqueue)(const struct CudaJob *job);
    const void *problem;
    const void *a, *b;
    void *c; // zeros at first
    size_t a_bytes, b_bytes, c_bytes;
} CudaJob;

// Times it to the end of its work on the device, and then downloads `c`.
Timing cuda_time_job(Budget budget, CudaJob job);
#else
#define IF_CUDA(function) NULL
#endif

#endif
