// This header uses nothing else of the library, so every layer may include it.
#ifndef GRAPNEL_BASE_CACHE_LINE_H
#define GRAPNEL_BASE_CACHE_LINE_H

// The host's caches fetch and share memory in lines of this many bytes.
enum { CACHE_LINE = 64 };

#endif
