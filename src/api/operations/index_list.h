// An IndexList is outside the library, in a caller's array or in a blob. These functions copy and check such
// lists. Everything here runs on the host's threads.
#ifndef GRAPNEL_API_OPERATIONS_INDEX_LIST_H
#define GRAPNEL_API_OPERATIONS_INDEX_LIST_H

#include "api/serialization/byte_order.h"
#include "core/task/host.h"

// The data may have any alignment.
typedef struct {
    void *data;
    size_t width;          // An index has 4 or 8 bytes.
    bool is_little_endian; // If this is false, the indices are in the host's byte order.
} IndexList;

static inline IndexList list_of_array(const GrB_Index *array) {
    return (IndexList){.data = (void *)array, .width = sizeof *array};
}

static inline IndexList list_of_indices(Indices indices) {
    return (IndexList){.data = indices.data, .width = indices.wide ? sizeof(uint64_t) : sizeof(uint32_t)};
}

INLINE uint64_t list_at(IndexList list, uint64_t k) {
    return word_load((const char *)list.data + k * list.width, list.width, list.is_little_endian);
}

INLINE void list_set(IndexList list, uint64_t k, uint64_t index) {
    word_store((char *)list.data + k * list.width, list.width, list.is_little_endian, index);
}

void list_copy(IndexList to, IndexList from, uint64_t count);
// Returns the largest index, as it was before any narrowing.
uint64_t list_copy_measuring(IndexList to, IndexList from, uint64_t count);
// Does the same on the calling thread alone.
uint64_t list_copy_alone(IndexList to, IndexList from, uint64_t count);
// A *fall* is a position whose index is below the one before it plus the step.
uint64_t list_count_falls(IndexList list, uint64_t count, uint64_t step);
// Returns NOWHERE if there is none.
uint64_t list_first_fall(IndexList list, uint64_t count, uint64_t step);

#endif
