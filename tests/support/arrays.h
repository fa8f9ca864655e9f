// Arrays of the tests' own.
#ifndef GRAPNEL_TESTS_ARRAYS_H
#define GRAPNEL_TESTS_ARRAYS_H

#include <stdlib.h>

#define LENGTH_OF(array) (sizeof(array) / sizeof((array)[0]))

// Zeroed memory, never NULL.
static inline void *test_allocate(size_t count, size_t size) {
    void *memory = calloc(count + 1, size);
    if (!memory)
        abort();
    return memory;
}

#endif
