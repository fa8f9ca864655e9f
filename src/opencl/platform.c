#include "opencl/platform.h"

#include <pthread.h>

#include "opencl/abandon.h"
#include "opencl/self_test.h"

enum { PLATFORM_LIMIT = 16, VENDOR_NVIDIA = 0x10de };
enum { COMPUTE_CAPABILITY_MAJOR_NV = 0x4000 }; // of cl_nv_device_attribute_query

static DeviceDescription devices[DEVICE_LIMIT];
static size_t device_count;
static pthread_once_t discovery = PTHREAD_ONCE_INIT;

// A device that leaves one question unanswered is not listed.
typedef struct {
    cl_device_id id;
    bool has_failed;
} Inquiry;

static void query(Inquiry *inquiry, cl_device_info what, void *answer, size_t size) {
    inquiry->has_failed |= clGetDeviceInfo(inquiry->id, what, size, answer, NULL) != CL_SUCCESS;
}

static cl_uint query_uint(Inquiry *inquiry, cl_device_info what) {
    cl_uint answer = 0;
    query(inquiry, what, &answer, sizeof answer);
    return answer;
}

static cl_ulong query_ulong(Inquiry *inquiry, cl_device_info what) {
    cl_ulong answer = 0;
    query(inquiry, what, &answer, sizeof answer);
    return answer;
}

// It lasts until the next question. OpenCL gives no part of a text that does not fit.
static const char *query_text(Inquiry *inquiry, cl_device_info what) {
    static char text[1 << 16];
    text[0] = '\0';
    query(inquiry, what, text, sizeof text - 1);
    return text;
}

static bool has_extension(Inquiry *inquiry, const char *name) {
    const char *list = query_text(inquiry, CL_DEVICE_EXTENSIONS);
    for (const char *found = strstr(list, name); found; found = strstr(found + 1, name))
        if ((found == list || found[-1] == ' ') && strchr(" ", found[strlen(name)]))
            return true;
    return false;
}

static size_t largest_group(Inquiry *inquiry) {
    enum { DIMENSION_LIMIT = 16 };
    size_t items = 0, by_dimension[DIMENSION_LIMIT] = {0};
    query(inquiry, CL_DEVICE_MAX_WORK_GROUP_SIZE, &items, sizeof items);
    query(inquiry, CL_DEVICE_MAX_WORK_ITEM_SIZES, by_dimension, sizeof by_dimension);
    return items < by_dimension[0] ? items : by_dimension[0];
}

static const char *find_lack(Inquiry *inquiry, const DeviceDescription *device) {
    const char *version = query_text(inquiry, CL_DEVICE_VERSION);
    if (strstr(version, "OpenCL 1.0") == version || strstr(version, "OpenCL 1.1") == version)
        return "OpenCL 1.2";
    if (strcmp(query_text(inquiry, CL_DEVICE_PROFILE), "FULL_PROFILE") != 0 &&
        !has_extension(inquiry, "cles_khr_int64") && !has_extension(inquiry, "cl_khr_int64_base_atomics"))
        return "64-bit integers";
    if (!query_uint(inquiry, CL_DEVICE_ENDIAN_LITTLE) != (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__))
        return "the host's byte order";
    if (query_ulong(inquiry, CL_DEVICE_LOCAL_MEM_SIZE) < 32 << 10)
        return "32 KiB of local memory";
    return device->max_group_size < 32 ? "work-groups of 32 items" : NULL;
}

static void describe(DeviceDescription *device, cl_platform_id platform, Inquiry *inquiry) {
    *device = (DeviceDescription){.platform = platform, .id = inquiry->id};
    (void)snprintf(device->name, DEVICE_TEXT_SIZE, "%.255s", query_text(inquiry, CL_DEVICE_NAME));
    (void)snprintf(device->driver, DEVICE_TEXT_SIZE, "%.255s", query_text(inquiry, CL_DRIVER_VERSION));
    (void)clGetPlatformInfo(platform, CL_PLATFORM_NAME, DEVICE_TEXT_SIZE - 1, device->platform_name, NULL);
    (void)snprintf(device->choice, sizeof device->choice, "opencl:%d", (int)(device - devices));

    // Simulators claim to be every type at once.
    cl_device_type type = query_ulong(inquiry, CL_DEVICE_TYPE);
    bool is_gpu = (type & CL_DEVICE_TYPE_GPU) && !(type & CL_DEVICE_TYPE_CPU);
    // The PTX lane primitives need compute capability 7, and NVIDIA's own compiler.
    bool is_nvidia = query_uint(inquiry, CL_DEVICE_VENDOR_ID) == VENDOR_NVIDIA &&
                     has_extension(inquiry, "cl_nv_compiler_options");
    // Neither of these two questions is one that OpenCL 3.0 must answer.
    Inquiry optional = *inquiry;
    cl_uint generation = is_nvidia ? query_uint(&optional, COMPUTE_CAPABILITY_MAJOR_NV) : 0;
    device->shares_host_memory = query_uint(&optional, CL_DEVICE_HOST_UNIFIED_MEMORY);
    device->ptx_generation = generation >= 7 ? (int)generation : 0;
    device->device_class = !is_gpu                  ? CLASS_CPU_DEVICE
                           : device->ptx_generation ? CLASS_NVIDIA_GPU
                                                    : CLASS_OTHER_GPU;
    device->has_int64_atomics = has_extension(inquiry, "cl_khr_int64_base_atomics");
    device->has_exact_divide =
        query_ulong(inquiry, CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
    device->has_subnormals = query_ulong(inquiry, CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_DENORM;
    device->max_group_size = largest_group(inquiry);
    device->max_buffer_bytes = query_ulong(inquiry, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    device->buffer_alignment = query_uint(inquiry, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / CHAR_BIT;
    device->lack = find_lack(inquiry, device);
    device->info = (gn_device_info){.index = (size_t)(device - devices),
                                    .name = device->name,
                                    .choice = device->choice,
                                    .platform = device->platform_name,
                                    .driver = device->driver,
                                    .is_usable = !device->lack,
                                    .is_gpu = is_gpu};
    device->info.has_fp64 = has_extension(inquiry, "cl_khr_fp64");
    device->info.memory_bytes = query_ulong(inquiry, CL_DEVICE_GLOBAL_MEM_SIZE);
    device->info.compute_units = query_uint(inquiry, CL_DEVICE_MAX_COMPUTE_UNITS);
    platform_set_verdict(device, self_test_recall(device));
    // PoCL 5 passes the self-test on sub-groups, and then crashes while it compiles their barriers elsewhere.
    bool has_sub_groups =
        strcmp(device->platform_name, "Portable Computing Language") != 0 &&
        (has_extension(inquiry, "cl_khr_subgroups") || has_extension(inquiry, "cl_intel_subgroups"));
    device->sub_group_verdict = has_sub_groups ? self_test_recall_sub_groups(device) : VERDICT_WRONG;
}

static void consider(cl_platform_id platform, cl_device_id id) {
    Inquiry inquiry = {.id = id};
    if (!query_uint(&inquiry, CL_DEVICE_AVAILABLE) || !query_uint(&inquiry, CL_DEVICE_COMPILER_AVAILABLE))
        return;
    describe(&devices[device_count], platform, &inquiry);
    device_count += !inquiry.has_failed;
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
        for (cl_uint d = 0; d < count && d < DEVICE_LIMIT && device_count < DEVICE_LIMIT; d++)
            consider(platforms[p], ids[d]);
    }
}

size_t platform_device_count(void) {
    if (opencl_is_abandoned())
        return 0;
    pthread_once(&discovery, discover);
    return device_count;
}

const DeviceDescription *platform_device(size_t index) {
    return index < platform_device_count() ? &devices[index] : NULL;
}

// Other threads may be reading the description, so it is written only where the device is rejected.
void platform_set_verdict(const DeviceDescription *device, Verdict verdict) {
    DeviceDescription *own = &devices[device->info.index];
    own->verdict = verdict;
    if (verdict == VERDICT_WRONG)
        own->info.is_usable = false;
}

void platform_set_sub_group_verdict(const DeviceDescription *device, Verdict verdict) {
    devices[device->info.index].sub_group_verdict = verdict;
}

// Memory stands in for speed, because drivers count the compute units of one card differently.
static uint64_t merit(const DeviceDescription *device) {
    return (uint64_t)device_is_usable(device) << 63 | (uint64_t)device->info.is_gpu << 62 |
           (uint64_t)!device->shares_host_memory << 61 | (uint64_t)device->info.has_fp64 << 60 |
           device->info.memory_bytes >> 30;
}

const DeviceDescription *platform_best_device(unsigned needs) {
    const DeviceDescription *best = NULL;
    for (const DeviceDescription *device = devices; device < devices + platform_device_count(); device++) {
        unsigned has =
            (device->info.is_gpu ? GN_NEEDS_GPU : 0U) | (device->info.has_fp64 ? GN_NEEDS_FP64 : 0U);
        if ((needs & ~has) == 0 && (!best || merit(device) > merit(best)))
            best = device;
    }
    return best;
}
