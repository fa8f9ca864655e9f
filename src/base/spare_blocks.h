// Large blocks of the C library's malloc are kept for a while after they are freed. The system would clear
// each page of a fresh one, which takes longer than most operations on vectors do.
#ifndef GRAPNEL_BASE_SPARE_BLOCKS_H
#define GRAPNEL_BASE_SPARE_BLOCKS_H

#include <stdbool.h>
#include <stddef.h>

// malloc reuses smaller blocks by itself.
enum { LEAST_SPARE_BYTES = 4 << 20 };

// The result is NULL unless a spare block has that many bytes, and not many more.
void *spare_blocks_take(size_t bytes);
// Frees them all, and says whether there were any.
bool spare_blocks_release(void);
size_t spare_blocks_bytes(void);

// The spare blocks have at most half as many bytes as the large ones that are in use. So the library notes
// each block that it starts to use, and ends that use in one of two ways: it gives the block away, or has it
// kept or freed.
void spare_blocks_note_use(void *block);
void spare_blocks_note_gift(void *block);
void spare_blocks_keep_or_free(void *block);

#endif
