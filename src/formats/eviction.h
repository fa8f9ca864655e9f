// Making room on a full device. Any buffer that no task has pinned may lose its device copy at any time.
#ifndef GRAPNEL_FORMATS_EVICTION_H
#define GRAPNEL_FORMATS_EVICTION_H

#include "formats/buffer.h"

// Gives a buffer, whose lock the caller holds, a block. If the pool is full, caches are dropped first, and
// then the buffers that have gone unused for longest move to the host.
GrB_Info residence_begin(Buffer *buffer);
// For a buffer that has a block and no references.
void residence_end(Buffer *buffer);

#endif
