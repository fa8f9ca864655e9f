// The kernels of list.c. Bound by the host: value_t, to_index.
#include "algo/list/rises.h"

// Sets findings[0] if an index is not below the limit, and findings[1] if the tuples do not rise.
KERNEL check_indices(INDICES(indices), global uint *findings, VALUES(value_t, list), INDICES(rows),
                     ulong limit, ulong count) {
    bool is_outside = false, falls = false;
    FOR_EACH_ITEM (k, count) {
        ulong index = to_index(VALUE_AT(list, k));
        index_set(AS_INDICES(indices), k, index);
        is_outside = is_outside || index >= limit;
        falls = falls || (k > 0 && !tuple_rises(AS_INDICES(rows), k, to_index(VALUE_AT(list, k - 1)), index));
    }
    // A whole group makes one atomic update, since nearly every item of a shuffled list finds a fall.
    local uint found[2];
    if (get_local_id(0) < 2)
        found[get_local_id(0)] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (is_outside)
        atomic_or(&found[0], 1);
    if (falls)
        atomic_or(&found[1], 1);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) < 2 && found[get_local_id(0)])
        atomic_or(&findings[get_local_id(0)], 1);
}

KERNEL list_ranks(INDICES(ranks), INDICES(offsets), ulong lines, ulong count) {
    FOR_EACH_ITEM (k, count)
        index_set(AS_INDICES(ranks), k,
                  k - index_at(AS_INDICES(offsets), segment_of(AS_INDICES(offsets), lines, k)));
}
