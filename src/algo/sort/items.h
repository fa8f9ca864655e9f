// The host sorts an array of items, each of which stands for one entry. These functions use one thread.
#ifndef GRAPNEL_ALGO_SORT_ITEMS_H
#define GRAPNEL_ALGO_SORT_ITEMS_H

#include "base/values.h"

// The key is an order key. For a comparator it holds the value's bytes instead, if they fit.
typedef struct {
    uint64_t key, position;
} SortItem;

typedef struct {
    const Call *comparator; // NULL if the items have order keys
    const char *values;     // by position, in the comparator's type
    size_t size;
} ItemOrder;

// Sorts stably. `spare` is scratch space of the same length.
void items_sort(const ItemOrder *order, SortItem *items, SortItem *spare, uint64_t count);
// The items before `middle`, and those from there to `count`, are two sorted runs. This writes a part of
// their stable merge to the same positions of `to`.
void items_merge_part(const ItemOrder *order, SortItem *to, const SortItem *items, uint64_t middle,
                      uint64_t count, Range part);

#endif
