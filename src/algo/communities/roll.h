// On the device, the *roll* lists the rows that take part in a sweep, sorted into *bins* by batch and by
// *class*. A row of class c gets a team of 2^c items, each of which takes up to ROW_ITEMS of its entries. A
// *long* row is more than a group can take. It is in the last class, and is listed once for each of its
// *pieces*. A *tile* is as many rows of one bin as a group takes at once. This header is valid as both C11
// and OpenCL C.
#ifndef GRAPNEL_ALGO_COMMUNITIES_ROLL_H
#define GRAPNEL_ALGO_COMMUNITIES_ROLL_H

#include "algo/communities/election.h"

enum { ROW_ITEMS = 4, SLOTS_PER_ITEM = 2 * ROW_ITEMS };
enum { CLASSES = 12, LONG_CLASS = CLASSES - 1, BINS = BATCHES * CLASSES };

// Each of these arrays has an element for each bin, and one for the end.
typedef struct {
    uint32_t first_row[BINS + 1], first_tile[BINS + 1];
} BinStarts;

INLINE uint32_t team_size_in(uint32_t bin, uint32_t group_size) {
    return (uint32_t)lesser(1u << bin % CLASSES, group_size);
}

#endif
