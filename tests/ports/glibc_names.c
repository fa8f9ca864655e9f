// Debian has musl, but builds other libraries for glibc. These are the names that the link then lacks.
#include <CL/cl_ext.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Defines the function with two underscores before its name, which C reserves.
#define GLIBC(Result, name, ...)                          \
    Result glibc_##name(__VA_ARGS__) __asm__("__" #name); \
    Result glibc_##name(__VA_ARGS__)

GLIBC(long, sysconf, int name) {
    return sysconf(name);
}

GLIBC(void *, memcpy_chk, void *to, const void *from, size_t size, size_t capacity) {
    return size <= capacity ? memcpy(to, from, size) : NULL;
}

GLIBC(int, vsnprintf_chk, char *text, size_t size, int flag, size_t capacity, const char *format,
      va_list arguments) {
    (void)flag, (void)capacity;
    return vsnprintf(text, size, format, arguments);
}

GLIBC(int, snprintf_chk, char *text, size_t size, int flag, size_t capacity, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = glibc_vsnprintf_chk(text, size, flag, capacity, format, arguments);
    va_end(arguments);
    return length;
}

// Debian's OpenCL loader cannot be used with musl. This is what it answers where no driver is installed.
cl_int clGetPlatformIDs(cl_uint num_entries, cl_platform_id *platforms, cl_uint *num_platforms) {
    (void)num_entries, (void)platforms;
    *num_platforms = 0;
    return CL_PLATFORM_NOT_FOUND_KHR;
}

// The linker gives this the names that are only on paths which the tests do not take.
GLIBC(void, unreached, void) {
    abort();
}
