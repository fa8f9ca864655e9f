// The device's push serves mxv, and mxm on a few rows.
#ifndef GRAPNEL_ALGO_MXV_PUSH_H
#define GRAPNEL_ALGO_MXV_PUSH_H

#include "algo/mxv/mxv.h"
#include "core/fusion/scatter.h"

// Tells whether the device can push the request's sums.
bool push_has_sums(const Request *request);

// Takes each entry of the request's b, which may have up to 64 rows, along that row of a stored CSR matrix.
// The result has fewer than 2^32 cells. It is sorted and masked, and its count is left on the device.
// With a scatter, the mask is the complement of its cells and b has its entries' pattern. The push then does
// the scatter too.
Storage push_on_device(Scope *scope, const Request *request, const Storage *stored, MaskOperand mask,
                       const Scatter *scatter);

// Counts the edges that a sparse vector reaches, to within a few hundred for each group.
uint64_t push_count_edges(Scope *scope, const Storage *matrix, const Storage *u);

// Tells whether it is quicker to search a sparse mask for each of these edges than to make it dense.
bool push_searches_mask(const Storage *mask, double edges);

#endif
