// A radix heap (Ahuja, Mehlhorn, Orlin and Tarjan, JACM 1990) is a priority queue whose keys are never below
// its *base*. A key's *level* is the highest digit in which it differs from the base, and its bin is given by
// that level and that digit. So later bins have greater keys and span more of them, and a bin of level 0 has
// only one key. Raising the base into the first bin splits that bin, and leaves all the others as they are.
#ifndef GRAPNEL_ALGO_TRAVERSE_RADIX_HEAP_H
#define GRAPNEL_ALGO_TRAVERSE_RADIX_HEAP_H

#include "base/portable.h"

enum { HEAP_DIGIT_BITS = 6, HEAP_RADIX = 64, HEAP_LEVELS = 11, HEAP_BINS = HEAP_LEVELS * HEAP_RADIX };
enum { CHUNK_ENTRIES = 64, SLAB_LIMIT = 48 };

typedef struct {
    uint64_t key;
    uint32_t vertex, parent;
} HeapEntry;

typedef struct HeapChunk {
    struct HeapChunk *next;
    uint64_t count;
    HeapEntry entries[CHUNK_ENTRIES];
} HeapChunk;

typedef struct {
    HeapChunk *chunks; // All but the first are full.
    uint64_t count, least_key;
} HeapBin;

// A heap that is all zeros is empty.
typedef struct {
    uint64_t base;
    uint64_t levels_in_use, digits_in_use[HEAP_LEVELS]; // These are sets of bits.
    HeapBin bins[HEAP_BINS];

    // Chunks are cut from slabs, each of which is twice as long as the one before.
    HeapChunk *spares, *slabs[SLAB_LIMIT];
    uint64_t slab_count, uncut;
    bool is_short_of_memory; // If so, it has dropped entries.
} RadixHeap;

void heap_free(RadixHeap *heap);
// Returns a chunk that has never been used, or NULL if there is no memory.
HeapChunk *heap_cut_chunk(RadixHeap *heap);
// No key may be below the new base, which must lie in that bin.
void heap_split(RadixHeap *heap, uint32_t bin, uint64_t base);

// Puts an empty chunk first in the bin. Returns NULL if there is no memory.
INLINE HeapChunk *heap_extend(RadixHeap *heap, HeapBin *bin) {
    HeapChunk *chunk = heap->spares;
    if (chunk)
        heap->spares = chunk->next;
    else
        chunk = heap_cut_chunk(heap);
    if (chunk) {
        chunk->next = bin->chunks;
        bin->chunks = chunk;
    }
    return chunk;
}

INLINE void heap_push(RadixHeap *heap, HeapEntry entry) {
    uint64_t key = entry.key;
    uint32_t level = (uint32_t)(63 - __builtin_clzll((key ^ heap->base) | 1)) / HEAP_DIGIT_BITS;
    uint32_t digit = (uint32_t)(key >> level * HEAP_DIGIT_BITS) % HEAP_RADIX;
    HeapBin *bin = &heap->bins[level * HEAP_RADIX + digit];
    uint32_t slot = (uint32_t)(bin->count % CHUNK_ENTRIES);
    HeapChunk *chunk = slot ? bin->chunks : heap_extend(heap, bin);
    if (!chunk)
        return;
    chunk->entries[slot] = entry;
    chunk->count = slot + 1;
    bin->least_key = bin->count++ ? lesser(bin->least_key, key) : key;
    heap->digits_in_use[level] |= UINT64_C(1) << digit;
    heap->levels_in_use |= UINT64_C(1) << level;
}

// Returns HEAP_BINS if the heap is empty.
INLINE uint32_t heap_first_bin(const RadixHeap *heap) {
    if (!heap->levels_in_use)
        return HEAP_BINS;
    int level = __builtin_ctzll(heap->levels_in_use);
    return (uint32_t)(level * HEAP_RADIX + __builtin_ctzll(heap->digits_in_use[level]));
}

// Empties the bin, and returns the list of its chunks.
INLINE HeapChunk *heap_take(RadixHeap *heap, uint32_t bin) {
    HeapChunk *chunks = heap->bins[bin].chunks;
    uint32_t level = bin / HEAP_RADIX;
    heap->bins[bin] = (HeapBin){0};
    heap->digits_in_use[level] &= ~(UINT64_C(1) << bin % HEAP_RADIX);
    heap->levels_in_use &= ~((uint64_t)(heap->digits_in_use[level] == 0) << level);
    return chunks;
}

// The chunk may come from another heap, if the two are freed together.
INLINE void heap_recycle(RadixHeap *heap, HeapChunk *chunk) {
    chunk->next = heap->spares;
    heap->spares = chunk;
}

#endif
