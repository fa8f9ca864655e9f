// Filling, gathering and copying buffers. These know only the size of an element.
#ifndef GRAPNEL_ALGO_PRIMITIVES_MOVE_H
#define GRAPNEL_ALGO_PRIMITIVES_MOVE_H

#include "core/task/host.h"

// Sets every element to the value, which has the size of an element.
void fill(Scope *scope, Buffer *buffer, const void *value);
// Allocates a buffer with no bit set. Its elements have at most 8 bytes.
Buffer *zeroed_buffer(Scope *scope, uint64_t count, size_t element_size);
// Computes result[k] = source[positions[k]], skipping positions that are NOWHERE. If the positions or the
// source are missing, it returns the source itself.
Buffer *gather(Scope *scope, Buffer *source, Buffer *positions);
void copy_range(Scope *scope, Buffer *to, uint64_t to_index, Buffer *from, Range range);
Buffer *duplicate(Scope *scope, Buffer *source);

// A mover copies values one by one, for host code that builds a result's pattern from its source's entries.
typedef struct {
    const char *from;
    char *to; // NULL if the values are iso, and so need not move
    size_t size;
} Mover;

// Allocates the values of a result whose entries have been counted. If the source is iso, the result shares
// its one value.
static inline Mover mover_into(Scope *scope, Storage *result, const Storage *source) {
    size_t size = source->type->size;
    result->iso = source->iso;
    result->values = source->iso ? source->values : scope_buffer(scope, result->entries, size);
    if (source->iso)
        return (Mover){.size = size};
    return (Mover){host_read(scope, source->values), host_write(scope, result->values), size};
}

INLINE void move_value(Mover mover, uint64_t to, uint64_t from) {
    if (mover.to)
        element_copy(mover.to + to * mover.size, mover.from + from * mover.size, mover.size);
}

#endif
