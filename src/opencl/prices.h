// A device's prices turn the work that a task would do into seconds. They are measured the first time that
// "auto" uses the device, and kept in the disk cache.
#ifndef GRAPNEL_OPENCL_PRICES_H
#define GRAPNEL_OPENCL_PRICES_H

#include "opencl/device.h"

// These are the seconds that one unit of each kind of work takes.
typedef struct {
    double byte, gather, product, launch, wait, serial_step;
} WorkPrices;

typedef struct {
    WorkPrices work;
    double task;                                    // the host's share of any task on the device
    double bus_byte, pinned_bus_byte, bus_transfer; // the last is paid once for each transfer
} DevicePrices;

// Until prices_learn has succeeded, these are the prices of a fast GPU.
const DevicePrices *prices_of_device(void);
// Gives the open device its prices from the cache, or else measures them. Call it only once.
GrB_Info prices_learn(Device *device);

#endif
