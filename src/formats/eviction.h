// Making room on a full device: caches are dropped first, and then the buffers that have gone unused for
// longest move to the host. Any buffer that no task has pinned may lose its device copy at any time.
#ifndef GRAPNEL_FORMATS_EVICTION_H
#define GRAPNEL_FORMATS_EVICTION_H

#include "formats/buffer.h"

// The buffer has been given a block, which may be taken from it from now on,
void residence_begin(Buffer *buffer);
// and no longer.
void residence_end(Buffer *buffer);

#endif
