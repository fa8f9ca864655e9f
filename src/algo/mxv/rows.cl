// These kernels read only a matrix's offsets. The matrix keeps what they find.
#include "algo/mxv/cut.h"

KERNEL measure_rows(INDICES(lengths), global uchar *present, INDICES(offsets), ulong count) {
    FOR_EACH_ITEM (row, count) {
        ulong length = index_at(AS_INDICES(offsets), row + 1) - index_at(AS_INDICES(offsets), row);
        index_set(AS_INDICES(lengths), row, length);
        present[row] = length > 0;
    }
}

// Each group finds the longest of its rows.
KERNEL find_longest(global ulong *of_groups, INDICES(offsets), ulong count) {
    local ulong of_items[GROUP_SIZE];
    ulong longest = 0;
    FOR_EACH_ITEM (row, count)
        longest = max(longest, index_at(AS_INDICES(offsets), row + 1) - index_at(AS_INDICES(offsets), row));
    of_items[get_local_id(0)] = longest;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) > 0)
        return;
    for (uint item = 1; item < GROUP_SIZE; item++)
        longest = max(longest, of_items[item]);
    of_groups[get_group_id(0)] = longest;
}

// Finds the row and the entry at which each tile starts.
KERNEL cut_tiles(INDICES(cuts), INDICES(offsets), ulong row_count, ulong steps_per_tile, ulong slack,
                 ulong count) {
    FOR_EACH_ITEM (tile, count)
        cut_tile(AS_INDICES(cuts), tile, AS_INDICES(offsets), row_count, steps_per_tile, slack);
}
