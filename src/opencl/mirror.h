// A copy of a host array in pinned memory, from which parts can be uploaded again and again without the
// host's threads.
#ifndef GRAPNEL_OPENCL_MIRROR_H
#define GRAPNEL_OPENCL_MIRROR_H

#include "opencl/transfer.h"

typedef struct Mirror Mirror;

// NULL if that much memory cannot be pinned, or all mirrors would take over a quarter of the machine's.
Mirror *mirror_new(const void *array, size_t bytes);
// Accepts NULL.
void mirror_free(Mirror *mirror);
// Starts an upload on this thread's queue, which must be the same every time. One thread at a time.
GrB_Info mirror_upload(Address to, Mirror *from, size_t first, size_t bytes);

#endif
