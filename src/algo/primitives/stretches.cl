// The kernels of stretches.c, one item for each pick, stretch or position.
#include "algo/primitives/stretch.h"

KERNEL take_picks(INDICES(result), PICKS(picks), INDICES(numbers), ulong count) {
    FOR_EACH_ITEM (k, count)
        index_set(AS_INDICES(result), k,
                  pick_at(AS_PICKS(picks), numbers_data ? index_at(AS_INDICES(numbers), k) : 0));
}

KERNEL measure_stretches(INDICES(firsts), INDICES(lengths), PATTERN(csr), INDICES(keys), PICKS(picks),
                         ulong pick_count, ulong left, ulong right, BAND(block), ulong count) {
    FOR_EACH_ITEM (k, count)
        stretch_measure(AS_INDICES(firsts), AS_INDICES(lengths), AS_PATTERN(csr), AS_INDICES(keys),
                        AS_PICKS(picks), pick_count, (Range){left, right}, AS_BAND(block), k);
}

KERNEL list_positions(INDICES(positions), INDICES(firsts), INDICES(starts), ulong stretches, ulong count) {
    FOR_EACH_ITEM (k, count) {
        ulong stretch = segment_of(AS_INDICES(starts), stretches, k);
        index_set(AS_INDICES(positions), k,
                  index_at(AS_INDICES(firsts), stretch) + k - index_at(AS_INDICES(starts), stretch));
    }
}
