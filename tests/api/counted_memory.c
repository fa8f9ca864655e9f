#include "api/counted_memory.h"

atomic_long allocations_made, allocations_live, bytes_allocated, failing_allocation = -1;

// Blocks are shifted, so that one which goes to the wrong free does not pass unnoticed.
enum { SHIFT = 16 };

static void *counted_malloc(size_t bytes) {
    char *block = allocations_made++ == failing_allocation ? NULL : malloc(bytes + SHIFT);
    bytes_allocated += (long)bytes;
    allocations_live += block != NULL;
    return block ? block + SHIFT : NULL;
}

static void counted_free(void *block) {
    allocations_live--;
    free((char *)block - SHIFT);
}

void counted_memory_start(void) {
    OK(GxB_init(GrB_NONBLOCKING, counted_malloc, NULL, NULL, counted_free));
    OK(gn_device_select("cpu"));
}
