#include "opencl/abandon.h"

#include "opencl/device_state.h"

static bool is_abandoned;

// Only the members that are used while no device is open need a fresh start.
void opencl_abandon(void) {
    Device *device = &process_device;
    is_abandoned = true;
    device->description = NULL;
    device->fatal_error = CL_DEVICE_NOT_AVAILABLE;
    device->live_objects = 0;
    device->queues = (Queues){.lock = PTHREAD_MUTEX_INITIALIZER};
    device->pool = (Pool){.lock = PTHREAD_MUTEX_INITIALIZER};
    device->watches = (Watches){.lock = PTHREAD_MUTEX_INITIALIZER, .after_newest = &device->watches.oldest};
}

bool opencl_is_abandoned(void) {
    return is_abandoned;
}
