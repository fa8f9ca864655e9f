// The entries that a window has in one row of a sorted CSR matrix, for the host and for OpenCL.
#ifndef GRAPNEL_ALGO_STRETCH_H
#define GRAPNEL_ALGO_STRETCH_H

#ifndef __OPENCL_C_VERSION__
#include "base/layout.h"
#include "base/pattern.h"
#endif

typedef struct {
    Pattern csr;
    uint64_t top, left, columns;
    Band band;
} Cutout;

INLINE void stretch_find(Cutout cutout, Indices firsts, Indices lengths, uint64_t row) {
    Range columns = band_columns(cutout.band, row, cutout.columns);
    uint64_t first = pattern_rank(cutout.csr, cutout.top + row, cutout.left + columns.begin);
    index_set(firsts, row, first);
    index_set(lengths, row, pattern_rank(cutout.csr, cutout.top + row, cutout.left + columns.end) - first);
}

// For entry k of the result, which is in that row.
INLINE void stretch_take(Cutout cutout, Pattern result, Indices firsts, Indices sources, uint64_t row,
                         uint64_t k) {
    uint64_t source = index_at(firsts, row) + k - index_at(result.offsets, row);
    index_set(sources, k, source);
    index_set(result.columns, k, index_at(cutout.csr.columns, source) - cutout.left);
}

#endif
