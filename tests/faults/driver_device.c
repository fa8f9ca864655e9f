// A device that has less than the real one, and holds programs and launches to that.
#include <unistd.h>

#include "inject.h"

enum { LEAST_ARGUMENT_BYTES = 1024 };

Pretence pretence;
atomic_long driver_excesses;
atomic_bool driver_tells_local_bytes;

static void blank_out(char *list, const char *word) {
    for (char *found = strstr(list, word); found; found = strstr(found, word))
        memset(found, ' ', strlen(word));
}

static void lower(size_t *answer, size_t limit) {
    *answer = limit && limit < *answer ? limit : *answer;
}

static void alter(cl_device_info what, void *answer, size_t size) {
    if (what == CL_DEVICE_TYPE && pretence.is_gpu)
        *(cl_device_type *)answer = CL_DEVICE_TYPE_GPU;
    if (what == CL_DEVICE_EXTENSIONS && pretence.is_gpu)
        blank_out(answer, "cl_nv_compiler_options");
    if (what == CL_DEVICE_EXTENSIONS && pretence.lacks_fp64)
        blank_out(answer, "cl_khr_fp64");
    if (what == CL_DEVICE_EXTENSIONS && pretence.lacks_int64_atomics)
        blank_out(answer, "cl_khr_int64_");
    if (what == CL_DEVICE_MAX_WORK_ITEM_SIZES)
        lower(answer, pretence.group_items);
    if (what == CL_DEVICE_LOCAL_MEM_SIZE && pretence.local_bytes)
        *(cl_ulong *)answer = pretence.local_bytes;
    if (what == CL_DEVICE_VERSION && pretence.version)
        snprintf(answer, size, "%s", pretence.version);
    if (what == CL_DRIVER_VERSION && pretence.driver)
        snprintf(answer, size, "%s", pretence.driver);
    if (what == CL_DEVICE_PROFILE && pretence.is_embedded)
        snprintf(answer, size, "EMBEDDED_PROFILE");
    if (what == CL_DEVICE_ENDIAN_LITTLE && pretence.has_other_byte_order)
        *(cl_bool *)answer = !*(cl_bool *)answer;
}

WRAP(cl_int, clGetDeviceInfo, cl_device_id device, cl_uint what, size_t size, void *answer, size_t *needed) {
    if (what == pretence.unanswered)
        return CL_OUT_OF_HOST_MEMORY;
    cl_int code = real_clGetDeviceInfo(device, what, size, answer, needed);
    if (code == CL_SUCCESS && answer)
        alter(what, answer, size);
    return code;
}

#define WITHOUT(name) "#undef " #name "\n#define " #name " lacks(" #name ")\n"
#define NO_FP64 "#undef cl_khr_fp64\n" WITHOUT(double) WITHOUT(double2) WITHOUT(double4) WITHOUT(as_double)
#define NO_ATOMICS                                                                               \
    "#undef cl_khr_int64_base_atomics\n#undef cl_khr_int64_extended_atomics\n" WITHOUT(atom_add) \
        WITHOUT(atom_cmpxchg) WITHOUT(atom_xchg) WITHOUT(atom_min) WITHOUT(atom_max) WITHOUT(atom_or)

const char *pretence_prelude(void) {
    static const char *const preludes[2][2] = {{"", NO_ATOMICS}, {NO_FP64, NO_FP64 NO_ATOMICS}};
    return preludes[pretence.lacks_fp64][pretence.lacks_int64_atomics];
}

const char *pretence_source(const char *source, cl_device_id device) {
    static char misread[1 << 18];
    const char *found = pretence.misread[0] ? strstr(source, pretence.misread[0]) : NULL;
    if (!found || (pretence.misreading_device && pretence.misreading_device != device))
        return source;
    snprintf(misread, sizeof misread, "%.*s%s%s", (int)(found - source), source, pretence.misread[1],
             found + strlen(pretence.misread[0]));
    return misread;
}

cl_int pretence_launch(cl_kernel kernel, size_t group_items, size_t argument_bytes) {
    cl_ulong local_bytes = 0;
    if (pretence.launch_microseconds)
        usleep(pretence.launch_microseconds);
    if (pretence.local_bytes)
        clGetKernelWorkGroupInfo(kernel, NULL, CL_KERNEL_LOCAL_MEM_SIZE, sizeof local_bytes, &local_bytes,
                                 NULL);
    driver_tells_local_bytes |= local_bytes > 0;
    if (local_bytes > pretence.local_bytes || argument_bytes > LEAST_ARGUMENT_BYTES ||
        (pretence.group_items && group_items > pretence.group_items)) {
        char name[256] = "";
        clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
        fprintf(stderr, "%s takes %zu items, %" PRIu64 " bytes of local memory and %zu of arguments\n", name,
                group_items, local_bytes, argument_bytes);
        driver_excesses++;
        return CL_OUT_OF_RESOURCES;
    }
    return pretence.kernel_group_items && group_items > pretence.kernel_group_items
               ? CL_INVALID_WORK_GROUP_SIZE
               : CL_SUCCESS;
}
