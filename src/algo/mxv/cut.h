// The host and OpenCL both cut a CSR matrix into equal pieces of work. Entries and row ends are
// counted as one merged sequence (Merrill and Garland's merge path), so neither long rows nor runs of empty
// ones unbalance the pieces.
#ifndef GRAPNEL_ALGO_CUT_H
#define GRAPNEL_ALGO_CUT_H

#ifndef __OPENCL_C_VERSION__
#include "base/pattern.h"
#endif

// Rows before `row`, and entries before `entry`, belong to earlier pieces.
typedef struct {
    uint64_t row, entry;
} Cut;

// Finds the cut after that many steps. It falls inside a row only with more than `slack` of the row's entries
// before it and at least one after.
INLINE Cut cut_after(Indices offsets, uint64_t row_count, uint64_t steps, uint64_t slack) {
    uint64_t row = 0, last = row_count;
    while (row < last) {
        uint64_t middle = last - (last - row) / 2;
        if (index_at(offsets, middle) + middle <= steps)
            row = middle;
        else
            last = middle - 1;
    }
    Cut cut = {row, index_at(offsets, row)};
    if (row == row_count || steps - row - cut.entry <= slack)
        return cut;
    cut.entry = steps - row;
    cut.row += cut.entry == index_at(offsets, row + 1);
    return cut;
}

// Stores the row and the entry at which the tile of that number starts.
INLINE void cut_tile(Indices cuts, uint64_t number, Indices offsets, uint64_t row_count,
                     uint64_t steps_per_tile, uint64_t slack) {
    Cut cut = cut_after(offsets, row_count, number * steps_per_tile, slack);
    index_set(cuts, 2 * number, cut.row);
    index_set(cuts, 2 * number + 1, cut.entry);
}

#endif
