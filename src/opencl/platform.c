#include "opencl/platform.h"

#include <pthread.h>

enum { PLATFORM_LIMIT = 16, DEVICE_LIMIT = 64, VENDOR_NVIDIA = 0x10de };
enum { COMPUTE_CAPABILITY_MAJOR_NV = 0x4000 }; // of cl_nv_device_attribute_query

static Device devices[DEVICE_LIMIT];
static size_t device_count;
static pthread_once_t discovery = PTHREAD_ONCE_INIT;

// A query that the driver refuses leaves the answer as it was: zero.
static void query(cl_device_id id, cl_device_info what, void *answer, size_t size) {
    (void)clGetDeviceInfo(id, what, size, answer, NULL);
}

static cl_uint query_uint(cl_device_id id, cl_device_info what) {
    cl_uint answer = 0;
    query(id, what, &answer, sizeof answer);
    return answer;
}

static cl_ulong query_ulong(cl_device_id id, cl_device_info what) {
    cl_ulong answer = 0;
    query(id, what, &answer, sizeof answer);
    return answer;
}

static void describe(Device *device, cl_platform_id platform, cl_device_id id) {
    char extensions[16384] = "";
    query(id, CL_DEVICE_EXTENSIONS, extensions, sizeof extensions - 1);
    query(id, CL_DEVICE_NAME, device->name, DEVICE_TEXT_SIZE - 1);
    query(id, CL_DRIVER_VERSION, device->driver, DEVICE_TEXT_SIZE - 1);
    query(id, CL_DEVICE_MAX_WORK_GROUP_SIZE, &device->max_group_size, sizeof device->max_group_size);
    (void)clGetPlatformInfo(platform, CL_PLATFORM_NAME, DEVICE_TEXT_SIZE - 1, device->platform_name, NULL);

    // Simulators claim to be every type at once.
    cl_device_type type = query_ulong(id, CL_DEVICE_TYPE);
    bool is_gpu = (type & CL_DEVICE_TYPE_GPU) && !(type & CL_DEVICE_TYPE_CPU);
    // The PTX lane primitives need compute capability 7, and NVIDIA's own compiler.
    bool is_nvidia =
        query_uint(id, CL_DEVICE_VENDOR_ID) == VENDOR_NVIDIA && strstr(extensions, "cl_nv_compiler_options");
    cl_uint generation = is_nvidia ? query_uint(id, COMPUTE_CAPABILITY_MAJOR_NV) : 0;
    device->ptx_generation = generation >= 7 ? (int)generation : 0;
    device->device_class = !is_gpu                  ? CLASS_CPU_DEVICE
                           : device->ptx_generation ? CLASS_NVIDIA_GPU
                                                    : CLASS_OTHER_GPU;
    device->has_int64_atomics = strstr(extensions, "cl_khr_int64_base_atomics") != NULL;
    device->has_exact_divide =
        query_ulong(id, CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
    device->shares_host_memory = query_uint(id, CL_DEVICE_HOST_UNIFIED_MEMORY);
    device->max_buffer_bytes = query_ulong(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    device->buffer_alignment = query_uint(id, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / CHAR_BIT;
    (void)snprintf(device->choice, sizeof device->choice, "opencl:%d", (int)(device - devices));
    device->platform = platform;
    device->id = id;
    device->info = (gn_device_info){.index = (size_t)(device - devices),
                                    .name = device->name,
                                    .choice = device->choice,
                                    .platform = device->platform_name,
                                    .driver = device->driver,
                                    .is_gpu = is_gpu,
                                    .has_fp64 = strstr(extensions, "cl_khr_fp64") != NULL,
                                    .memory_bytes = query_ulong(id, CL_DEVICE_GLOBAL_MEM_SIZE),
                                    .compute_units = query_uint(id, CL_DEVICE_MAX_COMPUTE_UNITS)};
}

// No platform, and a platform without devices, are errors to OpenCL and ordinary to us.
static void discover(void) {
    cl_platform_id platforms[PLATFORM_LIMIT];
    cl_uint platform_count = 0;
    if (clGetPlatformIDs(PLATFORM_LIMIT, platforms, &platform_count) != CL_SUCCESS)
        return;
    for (cl_uint p = 0; p < platform_count && p < PLATFORM_LIMIT; p++) {
        cl_device_id ids[DEVICE_LIMIT];
        cl_uint count = 0;
        if (clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, DEVICE_LIMIT, ids, &count) != CL_SUCCESS)
            continue;
        for (cl_uint d = 0; d < count && device_count < DEVICE_LIMIT; d++)
            if (query_uint(ids[d], CL_DEVICE_AVAILABLE) && query_uint(ids[d], CL_DEVICE_COMPILER_AVAILABLE))
                describe(&devices[device_count++], platforms[p], ids[d]);
    }
}

size_t platform_device_count(void) {
    pthread_once(&discovery, discover);
    return device_count;
}

const Device *platform_device(size_t index) {
    return index < platform_device_count() ? &devices[index] : NULL;
}

static uint64_t merit(const Device *device) {
    return (uint64_t)device->info.is_gpu << 33 | (uint64_t)!device->shares_host_memory << 32 |
           device->info.compute_units;
}

const Device *platform_best_device(unsigned needs) {
    const Device *best = NULL;
    for (const Device *device = devices; device < devices + platform_device_count(); device++) {
        unsigned has =
            (device->info.is_gpu ? GN_NEEDS_GPU : 0U) | (device->info.has_fp64 ? GN_NEEDS_FP64 : 0U);
        if ((needs & ~has) == 0 && (!best || merit(device) > merit(best)))
            best = device;
    }
    return best;
}
