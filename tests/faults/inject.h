// The fault that is waiting to strike, and what the stand-ins for libc and the driver have seen.
#ifndef GRAPNEL_TESTS_FAULTS_INJECT_H
#define GRAPNEL_TESTS_FAULTS_INJECT_H

#include <stdatomic.h>

#include "grapnel_cl.h"

typedef enum {
    FAULT_ALLOCATION, // one allocation, or the start of one thread, fails
    FAULT_EXHAUSTION, // and so does every later one, and every later launch
    FAULT_SHORTAGE,   // one OpenCL call gives CL_OUT_OF_HOST_MEMORY
    FAULT_REFUSAL,    // one gives CL_OUT_OF_RESOURCES, or a build fails
    FAULT_COMMAND,    // a command is accepted and ends in error, as do all later ones. Only events tell
    FAULT_DRIVER,     // the same, but later commands are refused
    FAULT_KINDS
} Fault;

// The fault lets that many chances pass.
void inject_arm(Fault fault, long chances);
// Whether it struck. A device that has failed stays so until its context is released.
bool inject_disarm(void);
// A chance for that fault.
bool inject_strikes(Fault fault);

// What a stand-in's OpenCL call should give in place of doing its work, or CL_SUCCESS.
cl_int inject_code(cl_int refusal);

// Defines the stand-in for a function, which stays at hand as real_NAME.
#define WRAP(Result, name, ...)                               \
    Result real_##name(__VA_ARGS__) __asm__("__real_" #name); \
    Result wrap_##name(__VA_ARGS__) __asm__("__wrap_" #name); \
    Result wrap_##name(__VA_ARGS__)

// ---- host.c

size_t host_live_blocks(void);

// ---- driver_*.c

// The references that have been made and not released.
extern atomic_long driver_references;
extern atomic_bool driver_has_failed;
// Asked for, whether or not the real driver had to work.
extern atomic_long driver_source_builds, driver_binary_builds;
// Unless it is NULL, each build calls this first, on the thread that is compiling.
extern void (*_Atomic driver_before_build)(void);

// What the device pretends to be, from before it is first listed. Zeros leave it as it is.
typedef struct {
    bool is_gpu, lacks_fp64, lacks_int64_atomics, is_embedded, has_other_byte_order;
    size_t group_items, kernel_group_items;
    cl_ulong local_bytes;
    unsigned launch_microseconds; // that each launch takes besides
    const char *version, *driver;
    cl_device_info unanswered;
    // The compiler reads the second text where a program has the first, on this device or, if NULL, on all.
    const char *misread[2];
    cl_device_id misreading_device;
} Pretence;

extern Pretence pretence;
// The launches that asked for more than the device had said that it has.
extern atomic_long driver_excesses;
// Whether the driver has told of any kernel's local memory, without which that could not be judged.
extern atomic_bool driver_tells_local_bytes;

// Text that makes a program fail to compile if it uses what the device pretends to lack.
const char *pretence_prelude(void);
// The source as the compiler of that device reads it, which lasts until the next call.
const char *pretence_source(const char *source, cl_device_id device);
// What a launch with that many bytes of arguments gives on such a device.
cl_int pretence_launch(cl_kernel kernel, size_t group_items, size_t argument_bytes);

#endif
