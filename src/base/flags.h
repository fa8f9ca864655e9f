// A flag is a byte of 0 or 1, such as those that tell which cells of a dense matrix have an entry. These
// functions work on one block of flags on the host. None branches on a single flag, since that cannot be
// predicted. Where it is said that flags may be missing, NULL stands for flags that are all set.
#ifndef GRAPNEL_BASE_FLAGS_H
#define GRAPNEL_BASE_FLAGS_H

#include "base/pattern.h"
#include "base/values.h"

// Counts the flags that are set. This alone takes more than a block.
uint64_t flags_count(const uint8_t *flags, uint64_t count);
// Lists first + k for each flag k that is set, and returns their number. The list needs a place for each
// flag.
size_t flags_list(uint64_t *positions, const uint8_t *flags, uint64_t first, size_t count);

// Takes up to a block of positions off the front of the range, and lists those whose index has its flag set.
INLINE size_t flags_list_by_index(uint64_t *positions, const uint8_t *flags, Indices indices, Range *range) {
    size_t length = 0;
    for (uint64_t end = lesser(range->end, range->begin + BLOCK); range->begin < end; range->begin++) {
        positions[length] = range->begin;
        length += flags[index_at(indices, range->begin)];
    }
    return length;
}

// This is mask_allows for a cell of a dense mask.
INLINE bool flag_of_mask(Mask mask, uint64_t cell) {
    uint8_t is_true = mask.pattern.present ? mask.pattern.present[cell] : 1;
    if (mask.values)
        is_true &= mask_value_is_true(mask, cell);
    return is_true ^ mask.complement;
}

// Returns the block that starts at that position, in flags that may be missing.
const uint8_t *flags_from(const uint8_t *flags, uint64_t first);
// Sets the flags of the positions, from the first on, that the mask allows.
void flags_of_mask(uint8_t *allowed, Mask mask, uint64_t first, size_t count);

// z[k] = flags[k] ? x[k] : y[k], for elements of 1, 2, 4 or 8 bytes. z may be x or y.
void flags_choose(void *z, const uint8_t *flags, const void *x, const void *y, size_t count, size_t size);
// z[k] = flags[k] ? x[k] : 0. A cell without an entry may never have been written, and operators and casts
// branch on what they are given.
void flags_clear_gaps(void *z, const uint8_t *flags, const void *x, size_t count, size_t size);

// These are values_copy and values_map for only the elements whose flag is set. The runs have no list of
// positions, and the function reads no index.
void values_copy_where(const uint8_t *flags, Run z, Run x, size_t count);
void values_map_where(const uint8_t *flags, const Function *f, Run z, Run first, Run second, size_t count);

#endif
