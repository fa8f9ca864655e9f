// Program binaries and facts about devices are kept between runs, in GRAPNEL_CACHE_DIR or else the user's
// cache folder. The cache only saves time: whatever goes wrong with it is a miss, never an error.
#ifndef GRAPNEL_OPENCL_DISK_CACHE_H
#define GRAPNEL_OPENCL_DISK_CACHE_H

#include <stdbool.h>
#include <stddef.h>

// Returns a binary that the caller must free, or NULL on a miss.
unsigned char *disk_cache_load(const char *key, size_t *size);
// Copies a record of exactly that size, and returns false on a miss.
bool disk_cache_recall(const char *key, void *record, size_t size);
void disk_cache_store(const char *key, const void *binary, size_t size);

#endif
