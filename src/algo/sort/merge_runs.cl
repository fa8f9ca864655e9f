// This is one pass of a merge sort of all rows at once. Each row consists of sorted runs of `width`
// positions, and the pass merges them in pairs. An item writes ITEMS consecutive positions: it searches for
// the point that the merge has reached there, and goes on from it. Whatever the comparator answers, every
// position that it writes is one of the same row.
//
// Bound by the host: value_t, precedes, ITEMS.

INLINE bool comes_first(global const value_t *values, Indices order, ulong a, ulong b) {
    return precedes(values[position_at(order, a)], values[position_at(order, b)], 0, 0);
}

// Returns where the first run goes on, once the merge has filled the positions before k.
INLINE ulong next_of_first_run(global const value_t *values, Indices order, ulong begin, ulong middle,
                               ulong end, ulong k) {
    ulong low = k - lesser(k - begin, end - middle), high = lesser(k, middle);
    while (low < high) {
        ulong left = low + (high - low) / 2;
        if (comes_first(values, order, middle + k - left - 1, left))
            high = left;
        else
            low = left + 1;
    }
    return low;
}

// The order is missing in the first pass. The width is a power of two.
KERNEL merge_runs(INDICES(merged), INDICES(order), global const value_t *values, INDICES(offsets),
                  ulong lines, ulong width, ulong count) {
    Indices order = AS_INDICES(order), offsets = AS_INDICES(offsets);
    FOR_EACH_ITEM (part, divide_up(count, ITEMS)) {
        ulong left = 0, middle = 0, right = 0, end = 0, row_begin = 0, row_end = 0;
        for (ulong k = part * ITEMS; k < lesser((part + 1) * ITEMS, count); k++) {
            if (k >= row_end) {
                ulong line = segment_of(offsets, lines, k);
                row_begin = index_at(offsets, line);
                row_end = index_at(offsets, line + 1);
            }
            if (k >= end) {
                ulong begin = k - ((k - row_begin) & (2 * width - 1));
                middle = lesser(begin + width, row_end);
                end = lesser(middle + width, row_end);
                left = next_of_first_run(values, order, begin, middle, end, k);
                right = middle + k - left;
            }
            bool takes_right = left == middle || (right < end && comes_first(values, order, right, left));
            index_set(AS_INDICES(merged), k, position_at(order, takes_right ? right++ : left++));
        }
    }
}
