#include "cuda_peer.h"

#include "check.h"

#ifdef BENCH_HAS_CUDA

cusparseHandle_t cusparse;
cublasHandle_t cublas;

bool cuda_open(const char **description) {
    static struct cudaDeviceProp properties;
    cudaError_t status = cudaGetDeviceProperties(&properties, 0);
    *description = status == cudaSuccess ? properties.name : cudaGetErrorString(status);
    if (status != cudaSuccess)
        return false;
    if (!CHECK(cusparseCreate(&cusparse)) || !CHECK(cublasCreate(&cublas)))
        die("%s", first_failure());
    return true;
}

void cuda_close(void) {
    cublasDestroy(cublas);
    cusparseDestroy(cusparse);
}

void *cuda_allocate(size_t bytes) {
    void *device = NULL;
    // cuSPARSE may ask for an empty workspace and still refuse NULL.
    if (CHECK(cudaMalloc(&device, bytes ? bytes : 1)))
        CHECK(cudaMemset(device, 0, bytes));
    return device;
}

void *cuda_upload(const void *host, size_t bytes) {
    void *device = cuda_allocate(bytes);
    CHECK(cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice));
    return device;
}

Csr cuda_csr_new(uint32_t size, uint32_t entries) {
    return (Csr){.size = size,
                 .entries = entries,
                 .offsets = cuda_allocate((size + 1) * sizeof(uint32_t)),
                 .columns = cuda_allocate(entries * sizeof(uint32_t)),
                 .values = cuda_allocate(entries * sizeof(float))};
}

static Csr copy_into(Csr to, const Csr *from, enum cudaMemcpyKind direction) {
    CHECK(cudaMemcpy(to.offsets, from->offsets, (to.size + 1) * sizeof(uint32_t), direction));
    CHECK(cudaMemcpy(to.columns, from->columns, to.entries * sizeof(uint32_t), direction));
    CHECK(cudaMemcpy(to.values, from->values, to.entries * sizeof(float), direction));
    return to;
}

Csr cuda_csr_upload(const Csr *host) {
    return copy_into(cuda_csr_new(host->size, host->entries), host, cudaMemcpyHostToDevice);
}

Csr cuda_csr_download(const Csr *device) {
    return copy_into(csr_new(device->size, device->entries), device, cudaMemcpyDeviceToHost);
}

void cuda_csr_free(Csr *device) {
    CHECK(cudaFree(device->offsets));
    CHECK(cudaFree(device->columns));
    CHECK(cudaFree(device->values));
}

cusparseSpMatDescr_t cuda_csr_describe_as(const Csr *device, void *values, cudaDataType type) {
    cusparseSpMatDescr_t A = NULL;
    CHECK(cusparseCreateCsr(&A, device->size, device->size, device->entries, device->offsets, device->columns,
                            values, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, type));
    return A;
}

cusparseSpMatDescr_t cuda_csr_describe(const Csr *device) {
    return cuda_csr_describe_as(device, device->values, CUDA_R_32F);
}

static void run_job(void *state) {
    const CudaJob *job = state;
    job->enqueue(job);
    CHECK(cudaDeviceSynchronize());
}

Timing cuda_time_job(Budget budget, CudaJob job) {
    void *a = cuda_upload(job.a, job.a_bytes), *b = job.b ? cuda_upload(job.b, job.b_bytes) : NULL;
    CudaJob on_device = job;
    on_device.a = a;
    on_device.b = b;
    on_device.c = cuda_allocate(job.c_bytes);
    CHECK(cudaDeviceSynchronize());
    Timing timing = first_failure() ? (Timing){0} : measure(budget, NULL, run_job, &on_device);
    timing_note(&timing, "%s", job.method);
    CHECK(cudaMemcpy(job.c, on_device.c, job.c_bytes, cudaMemcpyDeviceToHost));
    cudaFree(a);
    cudaFree(b);
    cudaFree(on_device.c);
    return timing;
}

#else

bool cuda_open(const char **description) {
    *description = "built without the CUDA toolkit";
    return false;
}

void cuda_close(void) {}

#endif
