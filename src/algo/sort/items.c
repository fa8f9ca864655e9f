// Items with order keys get a radix sort from the most significant digit. Each level spreads only the range
// that its keys span over the buckets, so bits that all keys share cost nothing, and neither do ties. Items
// with a comparator get a merge sort. Both leave short runs to insertion.
//
// Source of the divided merge: Odeh, Green, Mwassi, Shmueli and Birk, "Merge Path", IPDPS Workshops 2012.
#include "algo/sort/items.h"

#include "algo/primitives/primitives.h"

enum { SHORT_KEYED_RUN = 20, SHORT_COMPARED_RUN = 6, DIGIT_BITS = 8 };

static const ItemOrder by_key;

INLINE const void *value_of_item(const ItemOrder *order, const SortItem *item) {
    return order->size <= sizeof item->key ? (const void *)&item->key
                                           : order->values + item->position * order->size;
}

INLINE bool precedes(const ItemOrder *order, const SortItem *a, const SortItem *b) {
    if (!order->comparator)
        return a->key < b->key;
    bool answer = false;
    if (order->comparator->f.binary)
        order->comparator->f.binary(&answer, value_of_item(order, a), value_of_item(order, b));
    else
        call_run(order->comparator, &answer, value_of_item(order, a), value_of_item(order, b), 0, 0);
    return answer;
}

// Sorts `from` into `to`, which may be the same array.
INLINE void insertion_sort(const ItemOrder *order, SortItem *to, const SortItem *from, uint64_t count) {
    for (uint64_t k = 0; k < count; k++) {
        SortItem item = from[k];
        uint64_t gap = k;
        for (; gap > 0 && precedes(order, &item, &to[gap - 1]); gap--)
            to[gap] = to[gap - 1];
        to[gap] = item;
    }
}

// NOLINTNEXTLINE(misc-no-recursion): each level takes at least five bits of the keys.
static void radix_sort(SortItem *items, SortItem *spare, uint64_t count) {
    uint64_t least = UINT64_MAX, most = 0;
    for (uint64_t k = 0; k < count; k++) {
        least = lesser(least, items[k].key);
        most = greater(most, items[k].key);
    }
    if (least == most)
        return;
    unsigned span_bits = bit_length(most - least), bits = (unsigned)lesser(DIGIT_BITS, bit_length(count) + 1);
    unsigned shift = span_bits > bits ? span_bits - bits : 0;
    uint64_t next[1 << DIGIT_BITS], buckets = ((most - least) >> shift) + 1;
    memset(next, 0, buckets * sizeof *next);
    for (uint64_t k = 0; k < count; k++)
        next[(items[k].key - least) >> shift]++;
    offsets_from_counts(next, buckets, 1);
    for (uint64_t k = 0; k < count; k++)
        spare[next[(items[k].key - least) >> shift]++] = items[k];
    for (uint64_t bucket = 0, begin = 0; bucket < buckets; begin = next[bucket++])
        if (next[bucket] - begin > SHORT_KEYED_RUN)
            radix_sort(spare + begin, items + begin, next[bucket] - begin);
    // Only the short buckets are still out of order, and no item leaves its bucket.
    insertion_sort(&by_key, items, spare, count);
}

// Returns how many of the first `taken` items of the merge come from the first run.
static uint64_t taken_from_first(const ItemOrder *order, const SortItem *items, uint64_t middle,
                                 uint64_t count, uint64_t taken) {
    uint64_t low = taken - lesser(taken, count - middle), high = lesser(taken, middle);
    while (low < high) {
        uint64_t left = low + (high - low) / 2;
        if (precedes(order, &items[middle + taken - left - 1], &items[left]))
            high = left;
        else
            low = left + 1;
    }
    return low;
}

void items_merge_part(const ItemOrder *order, SortItem *to, const SortItem *items, uint64_t middle,
                      uint64_t count, Range part) {
    const ItemOrder own = *order;
    uint64_t left = taken_from_first(&own, items, middle, count, part.begin);
    uint64_t right = middle + part.begin - left, k = part.begin;
    for (; k < part.end && left < middle && right < count; k++) {
        bool takes_right = precedes(&own, &items[right], &items[left]);
        to[k] = items[takes_right ? right : left];
        right += takes_right;
        left += !takes_right;
    }
    memcpy(to + k, items + (left < middle ? left : right), (part.end - k) * sizeof *to);
}

// The two arrays start with the same items, and `to` ends with them in order.
// NOLINTNEXTLINE(misc-no-recursion): each level halves the count.
static void merge_sort(const ItemOrder *order, SortItem *to, SortItem *copy, uint64_t count) {
    if (count <= SHORT_COMPARED_RUN) {
        insertion_sort(order, to, to, count);
        return;
    }
    uint64_t middle = count / 2;
    merge_sort(order, copy, to, middle);
    merge_sort(order, copy + middle, to + middle, count - middle);
    items_merge_part(order, to, copy, middle, count, (Range){0, count});
}

void items_sort(const ItemOrder *order, SortItem *items, SortItem *spare, uint64_t count) {
    if (order->comparator)
        merge_sort(order, items, memcpy(spare, items, count * sizeof *items), count);
    else if (count > SHORT_KEYED_RUN)
        radix_sort(items, spare, count);
    else
        insertion_sort(&by_key, items, items, count);
}
