// A device reads pinned memory faster than it reads what still lies in a core's cache.
#ifndef GRAPNEL_BASE_STREAMING_H
#define GRAPNEL_BASE_STREAMING_H

#include <stddef.h>

// This is memcpy for bytes that the host will not read again. It writes past the caches if the processor can.
void copy_past_caches(void *to, const void *from, size_t bytes);
// A thread calls this after its last such copy, and before it tells another of them.
void copies_past_caches_finish(void);

#endif
