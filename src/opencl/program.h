// This module prepares each kernel once, and launches it. Any thread may launch while another compiles.
#ifndef GRAPNEL_OPENCL_PROGRAM_H
#define GRAPNEL_OPENCL_PROGRAM_H

#include "opencl/queue.h"
#include "opencl/recipe.h"

enum { ARGUMENT_LIMIT = 128, ARGUMENT_BYTES = ARGUMENT_LIMIT * sizeof(cl_mem) };

// These are the arguments of one launch, in order.
typedef struct {
    _Alignas(cl_mem) char bytes[ARGUMENT_BYTES];
    uint16_t ends[ARGUMENT_LIMIT];
    Access accesses[ARGUMENT_LIMIT];
    size_t count, access_count;
} KernelArguments;

// A NULL block is a null pointer in the kernel.
void arguments_add_block(KernelArguments *arguments, Block *block, bool writes);
// A value has at most DEVICE_VALUE_LIMIT bytes.
void arguments_add_value(KernelArguments *arguments, const void *value, size_t size);

// These two statuses are the library's own, and the dispatcher never lets them out. The first says that a
// program with users' source does not compile, and the second that its caller chose not to wait for it.
#define USER_SOURCE_IS_BROKEN GrB_NOT_IMPLEMENTED
#define KERNEL_IS_NOT_READY GrB_ALREADY_SET

// A caller that could do its work elsewhere says here what a kernel is worth to it.
typedef struct Patience {
    double seconds; // that it gains by this kernel and its later ones, less what it has waited so far
    bool orders;    // a program that it does not wait for is to be compiled in the background
} Patience;

typedef struct Kernel Kernel;

// Compiles the program at its first use. The name must be a string literal. A NULL patience has no limit.
GrB_Info program_prepare(Kernel **kernel, Device *device, const Recipe *recipe, const char *name,
                         Patience *patience);
// A caller that can make do with a general kernel asks here whether to launch the recipe's own. That is so if
// the program is in memory or in the disk cache, or once the heat (opencl/heat.h) of all such calls
// reaches 1. With `in_background`, the program is ordered well before that, and never waited for.
bool program_is_hot(Device *device, const Recipe *recipe, double heat, bool in_background);
// OpenCL 1.2 does not allow an empty range, so there must be at least one group.
GrB_Info program_launch(Device *device, Kernel *kernel, uint64_t groups, const KernelArguments *arguments);

void programs_close(Device *device);

#endif
