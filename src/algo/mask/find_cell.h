// Finds one entry of a sparse mask among cells in any layout. Both host code and OpenCL C include this file.
#ifndef GRAPNEL_ALGO_MASK_FIND_CELL_H
#define GRAPNEL_ALGO_MASK_FIND_CELL_H

#ifndef __OPENCL_C_VERSION__
#include "base/layout.h"
#include "base/pattern.h"
#endif

// Stores the position of the mask's entry k, and returns whether the mask allows it and that cell has an
// entry.
INLINE bool find_cell(Indices positions, Mask mask, Layout layout, GLOBAL const uint8_t *present,
                      uint64_t k) {
    uint64_t row = pattern_row(mask.pattern, k), column = index_at(mask.pattern.columns, k);
    uint64_t position = layout_position(layout, row, column);
    index_set(positions, k, position);
    return mask_allows(mask, k) && band_holds(layout.band, row, column) && (!present || present[position]);
}

#endif
