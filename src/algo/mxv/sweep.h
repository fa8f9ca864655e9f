// The host and the kernels share this description of the swept layout's arrays. sweep_layout.h explains the
// terms.
#ifndef GRAPNEL_ALGO_MXV_SWEEP_H
#define GRAPNEL_ALGO_MXV_SWEEP_H

#include "base/portable.h"

// An item has this many entries in a round, each from another run.
enum { ROUND_ITEMS = 4, RUN_LENGTH = 32 };

// In the kernel that adds up the slots, an item has this many rows.
enum { ITEM_ROWS = 4 };

// Most words of the layout have two halves.
// - An entry's word has the *target* of its term, and its column within its run's window.
// - A merge's word has the target of its slot, and its first spill. The next word tells where the spills end.
// - A *label* is four words for the runs of 32 items: two with their windows, then the position of the
//   round's first merge, and the number of its merges.
enum { HALF_BITS = 16, HALF_LIMIT = 1 << HALF_BITS, LABEL_WORDS = 4 };

INLINE uint32_t word_of(uint32_t low, uint32_t high) {
    return high << HALF_BITS | low;
}

INLINE uint32_t low_half(uint32_t word) {
    return word % HALF_LIMIT;
}

INLINE uint32_t high_half(uint32_t word) {
    return word / HALF_LIMIT;
}

// With rounds of R entries, slot s is the target R + s, and spill k is R - 1 - k. So those in use are one
// range of local memory, however few they are. Padding has this target.
enum { NO_TARGET = HALF_LIMIT - 1 };

// Gives how many of an item's elements of that size are adjacent, so that one load brings them.
INLINE uint32_t elements_per_load(uint32_t size) {
    return size > 4 ? 16 / size : ROUND_ITEMS;
}

// Gives the position in its round of an item's i-th element of that size.
INLINE uint32_t position_in_round(uint32_t item, uint32_t i, uint32_t size, uint32_t group_size) {
    uint32_t adjacent = elements_per_load(size);
    return (i / adjacent * group_size + item) * adjacent + i % adjacent;
}

// The table of blocks has one of these for each block, and one for the end of the last.
typedef struct {
    uint32_t first_slot, first_round;
} BlockStart;

// The kernels that prepare a layout tell the host these numbers.
typedef struct {
    uint32_t long_rows, merge_words, most_spills;
} LayoutTotals;

#ifdef __OPENCL_C_VERSION__
#define ROUND (GROUP_SIZE * ROUND_ITEMS)
#define FOR_OWN(i) _Pragma("unroll") for (uint i = 0; i < ROUND_ITEMS; i++)
#endif

#endif
