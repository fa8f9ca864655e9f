// A thread owns a spare block once it has swapped that out of its slot. There is no lock, so a fork at any
// moment leaves the child with slots that it can use.
#include "base/spare_blocks.h"

#include <malloc.h>
#include <stdatomic.h>
#include <stdlib.h>

// The upper limit is on all spare blocks together.
enum { SLOTS = 8, MOST_BYTES = 1 << 30 };

static _Atomic(void *) slots[SLOTS];
static atomic_uint next_victim;
static atomic_size_t spare_bytes, used_bytes;

static bool release_block(void *block) {
    if (!block)
        return false;
    spare_bytes -= malloc_usable_size(block);
    free(block);
    return true;
}

bool spare_blocks_release(void) {
    bool had_any = false;
    for (size_t slot = 0; slot < SLOTS; slot++)
        had_any |= release_block(atomic_exchange(&slots[slot], NULL));
    return had_any;
}

size_t spare_blocks_bytes(void) {
    return spare_bytes;
}

static void put(void *block) {
    for (size_t slot = 0; slot < SLOTS; slot++)
        if (atomic_compare_exchange_strong(&slots[slot], &(void *){NULL}, block))
            return;
    release_block(atomic_exchange(&slots[next_victim++ % SLOTS], block));
}

void *spare_blocks_take(size_t bytes) {
    if (bytes < LEAST_SPARE_BYTES)
        return NULL;
    for (size_t slot = 0; slot < SLOTS; slot++) {
        void *block = atomic_exchange(&slots[slot], NULL);
        if (!block)
            continue;
        size_t size = malloc_usable_size(block);
        if (size >= bytes && size - bytes <= bytes / 8) {
            spare_bytes -= size;
            return block;
        }
        release_block(atomic_exchange(&slots[slot], block));
    }
    // A program that grows gives up spare blocks first, so that they seldom add to its peak. A loop over
    // blocks of several sizes would lose one at each turn, so a small request leaves larger blocks alone.
    if (bytes >= spare_bytes)
        spare_blocks_release();
    return NULL;
}

// The result is 0 for a block that is not large.
static size_t large_size(void *block) {
    size_t size = malloc_usable_size(block);
    return size >= LEAST_SPARE_BYTES ? size : 0;
}

void spare_blocks_note_use(void *block) {
    size_t size = large_size(block);
    if (size > 0)
        used_bytes += size;
}

static size_t allowance(void) {
    size_t half = used_bytes / 2;
    return half < MOST_BYTES ? half : MOST_BYTES;
}

static void release_excess(void) {
    for (unsigned k = 0, first = next_victim++; k < SLOTS && spare_bytes > allowance(); k++)
        release_block(atomic_exchange(&slots[(first + k) % SLOTS], NULL));
}

void spare_blocks_note_gift(void *block) {
    size_t size = large_size(block);
    if (size == 0)
        return;
    used_bytes -= size;
    release_excess();
}

void spare_blocks_keep_or_free(void *block) {
    size_t size = large_size(block);
    if (size == 0) {
        free(block);
        return;
    }
    used_bytes -= size;
    if (size <= allowance()) {
        spare_bytes += size;
        put(block);
    } else {
        free(block);
    }
    release_excess();
}
