// Moving bytes to, from and within the device, on this thread's queue.
#ifndef GRAPNEL_OPENCL_TRANSFER_H
#define GRAPNEL_OPENCL_TRANSFER_H

#include "opencl/queue.h"

typedef struct {
    Block *block;
    size_t offset;
} Address;

// The host's end of a transfer. `stage` fills or empties a slot, which holds `count` of the transfer's bytes
// from `first` on. Without it, `memory` is simply those bytes.
typedef struct {
    void *memory;
    void (*stage)(void *memory, char *slot, size_t first, size_t count, bool fills_slot);
} HostEnd;

// Has read the source by the time that it returns, but need not have reached the device.
GrB_Info transfer_upload(Address to, HostEnd from, size_t bytes);
// Waits for the bytes.
GrB_Info transfer_download(HostEnd to, Address from, size_t bytes);
GrB_Info transfer_copy(Address to, Address from, size_t bytes);

// All that have crossed the bus, either way.
uint64_t transfer_bytes_moved(void);
// The time that the host's threads have spent on them.
double transfer_seconds_spent(void);

void transfer_close(void);

#endif
