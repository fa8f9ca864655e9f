// These kernels read only a matrix's offsets. The matrix keeps what they find.
#include "algo/mxv/cut.h"

KERNEL measure_rows(INDICES(lengths), global uchar *present, INDICES(offsets), ulong count) {
    FOR_EACH_ITEM (row, count) {
        ulong length = index_at(AS_INDICES(offsets), row + 1) - index_at(AS_INDICES(offsets), row);
        index_set(AS_INDICES(lengths), row, length);
        present[row] = length > 0;
    }
}

// Finds the row and the entry at which each tile starts.
KERNEL cut_tiles(INDICES(cuts), INDICES(offsets), ulong row_count, ulong steps_per_tile, ulong slack,
                 ulong count) {
    FOR_EACH_ITEM (tile, count) {
        Cut cut = cut_after(AS_INDICES(offsets), row_count, tile * steps_per_tile, slack);
        index_set(AS_INDICES(cuts), 2 * tile, cut.row);
        index_set(AS_INDICES(cuts), 2 * tile + 1, cut.entry);
    }
}
