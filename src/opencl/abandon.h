// No OpenCL driver survives a fork, so a child gives up the device without a call to the driver.
#ifndef GRAPNEL_OPENCL_ABANDON_H
#define GRAPNEL_OPENCL_ABANDON_H

#include <stdbool.h>

// The device then counts as closed and as failed, and no platform lists any other.
void opencl_abandon(void);
bool opencl_is_abandoned(void);

#endif
