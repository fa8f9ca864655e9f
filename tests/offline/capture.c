#include "capture.h"

#include <CL/cl.h>
#include <limits.h>

#include "opencl/recipe.h"

extern const KernelFile KERNEL_FILES; // all of them, as the build lists them

static const char *folder;
static unsigned captured;

void capture_into(const char *path) {
    folder = path;
}

unsigned programs_captured(void) {
    return captured;
}

static void capture(const char *source) {
    const KernelFile files[] = {KERNEL_FILES, {0}};
    char name[2 * PATH_MAX];
    size_t length = (size_t)snprintf(name, sizeof name, "%.*s/%03u.", PATH_MAX, folder, captured++);
    for (const KernelFile *file = files; file->name; file++)
        if (strstr(source, file->text))
            length += (size_t)snprintf(name + length, sizeof name - length, "%s.", file->name);
    snprintf(name + length, sizeof name - length, "cl");
    FILE *stream = fopen(name, "w");
    if (!stream || fputs(source, stream) < 0 || fclose(stream) != 0) {
        perror(name);
        _Exit(1);
    }
    puts(name);
    fflush(stdout);
}

// NOLINTBEGIN: the linker's names
__typeof__(clCreateProgramWithSource) __real_clCreateProgramWithSource, __wrap_clCreateProgramWithSource;

cl_program __wrap_clCreateProgramWithSource(cl_context context, cl_uint count, const char **sources,
                                            const size_t *lengths, cl_int *code) {
    capture(sources[0]);
    return __real_clCreateProgramWithSource(context, count, sources, lengths, code);
}
// NOLINTEND
