// SuiteSparse's blobs store each array as it is, or in blocks that LZ4 or Zstandard has compressed one by
// one. So threads can work on the blocks of an array at once.
#ifndef GRAPNEL_API_SERIALIZATION_COMPRESSION_H
#define GRAPNEL_API_SERIALIZATION_COMPRESSION_H

#include "api/operations/index_list.h"

// A blob states the first three fields. Each is wide enough for any value that it can state.
typedef struct {
    uint64_t length; // in bytes, without compression
    uint64_t block_count;
    uint64_t method; // the 32 bits of a value of GxB_COMPRESSION
    IndexList ends;  // of the blocks, as if they had no gaps between them
    const char *blocks;
    uint64_t spacing; // from one block's start to the next, or 0 if there are no gaps
} StoredArray;

static inline bool stored_is_compressed(const StoredArray *array) {
    return array->method <= INT32_MAX;
}

static inline uint64_t stored_bytes(const StoredArray *array) {
    return array->block_count > 0 ? list_at(array->ends, array->block_count - 1) : 0;
}

// Returns whether the blocks lie within that many bytes, and can expand to the array's length. It allocates
// nothing.
bool stored_is_plausible(const StoredArray *array, uint64_t available);
// Restores the bytes of a plausible array. A damaged block fails the scope.
void stored_expand(Scope *scope, void *to, const StoredArray *array);

// The method is any value of GxB_COMPRESSION. The result lasts as long as the scope and the data.
StoredArray stored_compress(Scope *scope, const void *data, uint64_t length, int32_t method);
// Copies the blocks, without gaps.
void stored_copy(char *to, const StoredArray *array);

#endif
