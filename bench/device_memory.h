// What the public API does not tell of the device's memory. Failures are recorded as check.h describes.
#ifndef BENCH_DEVICE_MEMORY_H
#define BENCH_DEVICE_MEMORY_H

#include "GraphBLAS.h"

// Uploads one of Grapnel's matrices if the device is forced, and otherwise leaves that to the dispatcher.
void move_to_forced_device(GrB_Matrix A);
// The pool's blocks that hold it, without its caches.
uint64_t bytes_on_device(GrB_Matrix A);
// Hands the pool's unused blocks back to the driver, where a peer can have them.
void release_spare_blocks(void);

// Bytes read plus written per second by a copy within the open device, or 0 if there is no room for one.
double measure_copy_bandwidth(void);

#endif
