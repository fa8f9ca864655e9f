// Every allocation of host memory in the library passes through these functions.
#ifndef GRAPNEL_BASE_MEMORY_H
#define GRAPNEL_BASE_MEMORY_H

#include "base/status.h"

typedef struct {
    void *(*allocate)(size_t bytes);
    void (*release)(void *block);
    // These two may be NULL. The library only keeps them for programs that ask.
    void *(*allocate_zeroed)(size_t count, size_t size);
    void *(*reallocate)(void *block, size_t bytes);
} Allocator;

// An array of the caller's, with the function that frees it.
typedef struct {
    void *data;
    void (*release)(void *data); // NULL if the array is read-only, and the caller frees it
    uint64_t bytes;
    int arena;
} HostArray;

// The library then uses these in place of malloc and free. No block may be live.
void memory_take_from(Allocator allocator);

// An arena is a numbered allocator. The library's own is number 0, and the others serve only arrays that pass
// to or from the program. The first function returns NULL, and the second true, unless the arena is open
// already.
const Allocator *memory_arena(int arena);
bool memory_open_arena(int arena, Allocator allocator);
// This describes an array that came from an open arena.
HostArray memory_of_arena(void *data, uint64_t bytes, int arena);
// The array is the caller's. Its data is NULL if there is no memory.
HostArray memory_allocate_in(int arena, uint64_t count, size_t size);

// These return NULL and set the thread's message if there is no memory or count * size overflows.
void *memory_allocate(uint64_t count, size_t size);
void *memory_allocate_zeroed(uint64_t count, size_t size);
// This allocates `count` elements, copies the first `kept` from the old block, and frees that. A failure
// leaves the old block as it was.
void *memory_enlarge(void *block, uint64_t kept, uint64_t count, size_t size);
void memory_free(void *block);
// These two serve blocks of a few kilobytes at most, which are never kept as spares.
void *memory_allocate_small(size_t bytes);
void memory_free_small(void *block);
// This block has become the caller's, and no longer counts as live.
void memory_hand_over(void *block);

// This is memcpy, on several threads where that pays.
void memory_copy(void *to, const void *from, size_t bytes);

// This sets the thread's message. A count of UINT64_MAX has saturated, and stands for any greater one.
void memory_describe_shortage(uint64_t count, size_t size);

size_t memory_live_blocks(void);
// This is the machine's physical memory, in bytes.
uint64_t memory_of_machine(void);

#endif
