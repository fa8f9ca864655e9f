#include "opencl/device.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

#include "base/trace.h"
#include "opencl/device_state.h"
#include "opencl/mailbox.h"
#include "opencl/pool.h"
#include "opencl/program.h"
#include "opencl/queue.h"
#include "opencl/self_test.h"
#include "opencl/transfer.h"

#define VALUE_FOR_OTHER_GPUS(name, nvidia, other, cpu, shrunk) .name = (other),

Device process_device = {
    .opening_lock = PTHREAD_MUTEX_INITIALIZER,
    .tuning = {DEVICE_SETTINGS(VALUE_FOR_OTHER_GPUS)},
    .queues = {.lock = PTHREAD_MUTEX_INITIALIZER},
    .pool = {.lock = PTHREAD_MUTEX_INITIALIZER, .requested_budget = UINT64_MAX},
    .residents = {.lock = PTHREAD_MUTEX_INITIALIZER},
    .aliases = {.lock = PTHREAD_MUTEX_INITIALIZER},
    .programs = {.insertion_lock = PTHREAD_MUTEX_INITIALIZER},
    .watches = {.lock = PTHREAD_MUTEX_INITIALIZER, .after_newest = &process_device.watches.oldest}};

// ---- Opening and closing

static GrB_Info check_usable(const DeviceDescription *device) {
    if (device->lack)
        return FAIL(GrB_INVALID_VALUE, "%s lacks %s, which Grapnel needs", device->name, device->lack);
    if (device->verdict == VERDICT_WRONG)
        return FAIL(GrB_INVALID_VALUE,
                    "%s gave wrong answers in Grapnel's self-test under %s, driver %s: try another driver",
                    device->name, device->platform_name, device->driver);
    return GrB_SUCCESS;
}

static GrB_Info check_answers(const DeviceDescription *description, cl_context context) {
    Verdict verdict = description->verdict;
    if (verdict == VERDICT_UNKNOWN) {
        TRY(status_in(description->name, self_test_run(&verdict, description, context)));
        platform_set_verdict(description, verdict);
    }
    TRY(check_usable(description));
    if (description->sub_group_verdict == VERDICT_UNKNOWN)
        platform_set_sub_group_verdict(description, self_test_run_on_sub_groups(description, context));
    return GrB_SUCCESS;
}

GrB_Info opencl_create_context(cl_context *context, const DeviceDescription *description) {
    cl_context_properties properties[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)description->platform,
                                          0};
    cl_int code = CL_SUCCESS;
    *context = clCreateContext(properties, 1, &description->id, NULL, NULL, &code);
    return status_in(description->name, opencl_check(code, "clCreateContext"));
}

// Other threads see the device as open once it has a description, so that is set last.
static GrB_Info open_device(Device *device, const DeviceDescription *description, cl_context given) {
    TRY(check_usable(description));
    double start = clock_seconds();
    device->context = given;
    if (given)
        clRetainContext(given);
    else
        TRY(opencl_create_context(&device->context, description));
    tuning_adopt(description->device_class);
    while (device->tuning.group_size > description->max_group_size)
        device->tuning.group_size /= 2U;
    GrB_Info status = check_answers(description, device->context);
    if (status != GrB_SUCCESS) {
        clReleaseContext(device->context);
        return status;
    }
    opencl_count_objects(1);
    transfers_open();
    device->description = description;
    trace_line("opened %s (%s) in %.0f ms", description->name, description->platform_name,
               1e3 * (clock_seconds() - start));
    return GrB_SUCCESS;
}

GrB_Info opencl_open(const DeviceDescription *description, cl_context given) {
    Device *device = &process_device;
    pthread_mutex_lock(&device->opening_lock);
    const DeviceDescription *current = device->description;
    GrB_Info status = GrB_SUCCESS;
    if (!current)
        status = open_device(device, description, given);
    else if (current != description)
        status = FAIL(GrB_INVALID_VALUE, "%s is open already, and a process uses one OpenCL device",
                      current->name);
    else if (given && given != device->context)
        status = FAIL(GrB_INVALID_VALUE, "another context of %s is open already", current->name);
    pthread_mutex_unlock(&device->opening_lock);
    return status;
}

// Unmapping the staging slots takes a queue, and nothing else may be released until the queues are empty.
void opencl_close(void) {
    Device *device = device_if_open();
    if (!device)
        return;
    mailbox_close();
    transfers_close();
    queues_close();
    programs_close(device);
    pool_shed_idle();
    clReleaseContext(device->context);
    opencl_count_objects(-1);
    device->description = NULL;
    device->fatal_error = CL_SUCCESS;
}

Device *device_if_open(void) {
    return process_device.description ? &process_device : NULL;
}

const DeviceDescription *opencl_device(void) {
    return process_device.description;
}

cl_context opencl_context(void) {
    return process_device.context;
}

bool opencl_has_fp64(void) {
    return device_has_fp64(opencl_device());
}

// ---- Errors

GrB_Info opencl_check(cl_int code, const char *call) {
    switch (code) {
    case CL_SUCCESS: return GrB_SUCCESS;
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
    case CL_OUT_OF_HOST_MEMORY:
        return FAIL(GrB_OUT_OF_MEMORY, "%s ran out of memory (OpenCL error %d)", call, code);
    // A kernel's registers may allow smaller groups than the device's, and its size_t may have 32 bits.
    case CL_OUT_OF_RESOURCES:
    case CL_INVALID_WORK_GROUP_SIZE:
    case CL_INVALID_GLOBAL_WORK_SIZE:
        return FAIL(GrB_OUT_OF_MEMORY, "%s needs more than the device has (OpenCL error %d)", call, code);
    default: return FAIL(GrB_PANIC, "%s failed with OpenCL error %d", call, code);
    }
}

bool opencl_has_failed(void) {
    return process_device.fatal_error != CL_SUCCESS;
}

GrB_Info opencl_check_alive(void) {
    if (!opencl_has_failed())
        return GrB_SUCCESS;
    return FAIL(GrB_INVALID_OBJECT, "%s has failed with OpenCL error %d, and what only it held is lost",
                opencl_device()->name, process_device.fatal_error);
}

GrB_Info opencl_check_vital(cl_int code, const char *call) {
    if (code == CL_SUCCESS)
        return GrB_SUCCESS;
    process_device.fatal_error = code;
    trace_line("%s has failed: %s gave OpenCL error %d", opencl_device()->name, call, code);
    return FAIL(GrB_PANIC, "%s has failed, and later tasks will run on the CPU: %s gave OpenCL error %d",
                opencl_device()->name, call, code);
}

// A wait that runs out of memory says nothing of the command, which may still be using host memory.
GrB_Info opencl_wait(cl_event event) {
    enum { TRIES = 100, MICROSECONDS_BETWEEN = 10000 };
    cl_int code = clWaitForEvents(1, &event);
    for (int tries = 1; code == CL_OUT_OF_HOST_MEMORY && tries < TRIES; tries++) {
        (void)usleep(MICROSECONDS_BETWEEN);
        code = clWaitForEvents(1, &event);
    }
    // NVIDIA's wait succeeds even for an event that has been set to an error.
    if (code == CL_SUCCESS)
        (void)clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof code, &code, NULL);
    return opencl_check_vital(code < CL_COMPLETE ? code : CL_SUCCESS, "clWaitForEvents");
}

// ---- Counting objects

void opencl_count_objects(int change) {
    atomic_fetch_add_explicit(&process_device.live_objects, change, memory_order_relaxed);
}

void opencl_release_event(cl_event event) {
    if (event) {
        clReleaseEvent(event);
        opencl_count_objects(-1);
    }
}

size_t opencl_live_objects(void) {
    return (size_t)atomic_load(&process_device.live_objects);
}
