// These functions find the columns that two sparse rows share, on the host. One row is *marked*: an array
// over all columns holds its positions. Marks are never cleared, since those of other rows point outside this
// one.
#ifndef GRAPNEL_ALGO_MARKS_H
#define GRAPNEL_ALGO_MARKS_H

#include "algo/primitives/move.h"
#include "base/threads.h"
#include "core/task/host.h"

typedef struct {
    uint32_t *positions; // Each is a position plus 1. The array is NULL where marks do not pay.
    uint64_t size;
} Marks;

typedef struct {
    uint64_t count;
    uint32_t marked[BLOCK];
    uint64_t scanned[BLOCK];
} Hits;

// Allocates arrays for that many threads to mark the rows of a storage, unless they would outweigh the
// steps that they serve. The marks start as 0, which stands for no position.
static inline Marks marks_new(Scope *scope, const Storage *storage, int threads, uint64_t steps) {
    enum { MARKS_PER_STEP = 8 };
    uint64_t size = storage->column_count;
    if (storage->format != FORMAT_CSR || storage->entries >= UINT32_MAX ||
        size / MARKS_PER_STEP > steps / (uint64_t)threads)
        return (Marks){0};
    Buffer *buffer = zeroed_buffer(scope, size * (uint64_t)threads, sizeof(uint32_t));
    return (Marks){host_write(scope, buffer), size};
}

static inline Marks marks_of_thread(Marks all, int thread) {
    return (Marks){all.positions ? all.positions + (uint64_t)thread * all.size : NULL, all.size};
}

INLINE void marks_set(Marks marks, Indices columns, Range row) {
    for (uint64_t k = row.begin; k < row.end; k++)
        marks.positions[index_at(columns, k)] = (uint32_t)k + 1;
}

// Takes positions off the front of the scanned row, and lists in order those that the marked row shares. The
// loop has no branch: a slot is overwritten until a hit keeps it.
INLINE void marks_find(Hits *hits, Marks marks, Range marked, Indices columns, Range *scanned) {
    uint64_t count = 0, end = lesser(scanned->end, scanned->begin + BLOCK);
    uint32_t first = (uint32_t)marked.begin, length = (uint32_t)(marked.end - marked.begin);
    for (uint64_t k = scanned->begin; k < end; k++) {
        uint32_t position = marks.positions[index_at(columns, k)] - 1;
        hits->marked[count] = position;
        hits->scanned[count] = k;
        count += position - first < length;
    }
    scanned->begin = end;
    hits->count = count;
}

#endif
