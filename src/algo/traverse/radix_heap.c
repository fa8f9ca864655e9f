#include "algo/traverse/radix_heap.h"

#include "base/memory.h"

void heap_free(RadixHeap *heap) {
    for (uint64_t slab = 0; slab < heap->slab_count; slab++)
        memory_free(heap->slabs[slab]);
}

HeapChunk *heap_cut_chunk(RadixHeap *heap) {
    enum { FIRST_SLAB = 64 };
    if (heap->uncut == 0) {
        uint64_t length = (uint64_t)FIRST_SLAB << heap->slab_count;
        HeapChunk *slab = heap->is_short_of_memory ? NULL : memory_allocate(length, sizeof *slab);
        heap->is_short_of_memory = !slab;
        if (!slab)
            return NULL;
        heap->slabs[heap->slab_count++] = slab;
        heap->uncut = length;
    }
    return &heap->slabs[heap->slab_count - 1][--heap->uncut];
}

void heap_split(RadixHeap *heap, uint32_t bin, uint64_t base) {
    heap->base = base;
    for (HeapChunk *chunk = heap_take(heap, bin), *next = NULL; chunk; chunk = next) {
        next = chunk->next;
        for (uint32_t k = 0; k < chunk->count; k++)
            heap_push(heap, chunk->entries[k]);
        heap_recycle(heap, chunk);
    }
}
