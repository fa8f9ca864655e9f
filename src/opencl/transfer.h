// Moving bytes to, from and within the device.
#ifndef GRAPNEL_OPENCL_TRANSFER_H
#define GRAPNEL_OPENCL_TRANSFER_H

#include "opencl/queue.h"

// Has read the source by the time that it returns, but need not have reached the device.
GrB_Info transfer_upload(unsigned queue, Block *to, const void *from, size_t bytes);
// Waits for the bytes.
GrB_Info transfer_download(unsigned queue, void *to, Block *from, size_t offset, size_t bytes);
GrB_Info transfer_copy(unsigned queue, Block *to, Block *from, size_t bytes);

void transfer_close(void);

#endif
