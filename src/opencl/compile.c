#include "opencl/compile.h"

#include "base/background.h"
#include "base/memory.h"
#include "base/trace.h"
#include "opencl/device_state.h"
#include "opencl/disk_cache.h"

// Some compilers print their warnings on the process's stderr.
static const char *build_options(const DeviceDescription *device) {
    return device->has_exact_divide ? "-cl-std=CL1.2 -w -cl-fp32-correctly-rounded-divide-sqrt"
                                    : "-cl-std=CL1.2 -w";
}

// The key holds everything that decides the binary. It is NULL if there is no memory.
static char *cache_key(const char *source) {
    const DeviceDescription *device = opencl_device();
    size_t size = strlen(source) + 4 * (size_t)DEVICE_TEXT_SIZE;
    char *key = memory_allocate(size, 1);
    if (key)
        (void)snprintf(key, size, "%s\n%s\n%s\n%s\n%s", device->platform_name, device->name, device->driver,
                       build_options(device), source);
    return key;
}

static cl_int build(cl_program program, const DeviceDescription *device) {
    return clBuildProgram(program, 1, &device->id, build_options(device), NULL, NULL);
}

bool compile_is_cached(const char *source) {
    char *key = device_tuning()->cache_binaries ? cache_key(source) : NULL;
    unsigned char *binary = key ? disk_cache_load(key, &(size_t){0}) : NULL;
    bool is_cached = binary != NULL;
    memory_free(binary);
    memory_free(key);
    return is_cached;
}

typedef struct {
    unsigned char *bytes; // NULL if there is no binary
    size_t size;
} Binary;

// The result is NULL if there is no binary, or the driver refuses it.
static cl_program program_from(Binary binary) {
    if (!binary.bytes)
        return NULL;
    cl_program program = clCreateProgramWithBinary(opencl_context(), 1, &opencl_device()->id, &binary.size,
                                                   (const unsigned char **)&binary.bytes, NULL, NULL);
    if (program && build(program, opencl_device()) != CL_SUCCESS) {
        clReleaseProgram(program);
        return NULL;
    }
    return program;
}

static cl_program from_cache(const char *key) {
    Binary binary = {0};
    binary.bytes = disk_cache_load(key, &binary.size);
    cl_program program = program_from(binary);
    memory_free(binary.bytes);
    return program;
}

// A program answers for each device of its context, of which a caller's may have several.
static Binary binary_of(cl_program program) {
    cl_device_id devices[DEVICE_LIMIT] = {0};
    size_t sizes[DEVICE_LIMIT] = {0}, bytes = 0, own = 0;
    unsigned char *binaries[DEVICE_LIMIT] = {0};
    if (clGetProgramInfo(program, CL_PROGRAM_DEVICES, sizeof devices, devices, &bytes) != CL_SUCCESS)
        return (Binary){0};
    size_t count = bytes / sizeof(cl_device_id);
    while (own < count && devices[own] != opencl_device()->id)
        own++;
    if (own == count ||
        clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, count * sizeof *sizes, sizes, NULL) !=
            CL_SUCCESS ||
        sizes[own] == 0)
        return (Binary){0};
    binaries[own] = memory_allocate_zeroed(sizes[own], 1);
    if (binaries[own] && clGetProgramInfo(program, CL_PROGRAM_BINARIES, count * sizeof *binaries, binaries,
                                          NULL) == CL_SUCCESS)
        return (Binary){binaries[own], sizes[own]};
    memory_free(binaries[own]);
    return (Binary){0};
}

static GrB_Info report_build_failure(cl_program program, const DeviceDescription *device, const char *name,
                                     cl_int code) {
    size_t size = 0;
    (void)clGetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = memory_allocate_zeroed(size + 1, 1);
    if (log)
        (void)clGetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    trace_line("%s.cl did not compile:\n%s", name, log ? log : "");
    status_describe("%s.cl did not compile for %s (OpenCL error %d): %s", name, device->name, code,
                    log ? log : "");
    memory_free(log);
    return GrB_PANIC;
}

GrB_Info compile_source(cl_program *program, const DeviceDescription *device, cl_context context,
                        const char *name, const char *source) {
    cl_int code = CL_SUCCESS;
    *program = clCreateProgramWithSource(context, 1, &source, NULL, &code);
    TRY(opencl_check(code, "clCreateProgramWithSource"));
    code = build(*program, device);
    if (code == CL_SUCCESS)
        return GrB_SUCCESS;
    GrB_Info status = opencl_check(code, "clBuildProgram");
    if (status != GrB_OUT_OF_MEMORY)
        status = report_build_failure(*program, device, name, code);
    clReleaseProgram(*program);
    return status;
}

// NVIDIA's driver holds up every command of a context while it assembles a program there. So once tasks may
// be using the device, the background thread compiles in a second context, and only loads the binary into
// the first. The result is NULL if this thread should compile in the device's own.
static cl_context side_context(void) {
    cl_context *side = &process_device.programs.side_context;
    if (!background_is_this_thread() || !process_device.has_prices)
        return NULL;
    if (!*side && opencl_create_context(side, opencl_device()) == GrB_SUCCESS)
        opencl_count_objects(1);
    return *side;
}

static GrB_Info compile_and_store(cl_program *program, const char *name, const char *source,
                                  const char *key) {
    cl_context side = key ? side_context() : NULL;
    TRY(compile_source(program, opencl_device(), side ? side : opencl_context(), name, source));
    Binary binary = key ? binary_of(*program) : (Binary){0};
    if (binary.bytes)
        disk_cache_store(key, binary.bytes, binary.size);
    if (side) {
        clReleaseProgram(*program);
        *program = program_from(binary);
    }
    memory_free(binary.bytes);
    return *program ? GrB_SUCCESS : compile_source(program, opencl_device(), opencl_context(), name, source);
}

static _Thread_local double seconds_of_thread;

GrB_Info compile_program(cl_program *program, const char *name, const char *source) {
    double start = clock_seconds();
    char *key = device_tuning()->cache_binaries ? cache_key(source) : NULL;
    *program = key ? from_cache(key) : NULL;
    bool was_cached = *program != NULL;
    GrB_Info status = was_cached ? GrB_SUCCESS : compile_and_store(program, name, source, key);
    if (status == GrB_SUCCESS) {
        opencl_count_objects(1);
        trace_line("%s %s.cl in %.1f ms", was_cached ? "loaded" : "compiled", name,
                   1e3 * (clock_seconds() - start));
    }
    memory_free(key);
    double seconds = clock_seconds() - start;
    seconds_of_thread += seconds;
    process_device.programs.nanoseconds_compiling += (uint64_t)(1e9 * seconds);
    return status;
}

double compile_seconds_of_thread(void) {
    return seconds_of_thread;
}

double compile_seconds_spent(void) {
    return 1e-9 * (double)process_device.programs.nanoseconds_compiling;
}
