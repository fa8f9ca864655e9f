// The host's push for a frontier that is too thin for threads.
#ifndef GRAPNEL_ALGO_MXV_THIN_PUSH_H
#define GRAPNEL_ALGO_MXV_THIN_PUSH_H

#include "algo/mxv/mxv.h"

// Tells whether the prepared frontier has few enough edges, and a sparse result.
bool frontier_is_thin(const Request *request, const Frontier *frontier);

// The mask is dense or missing. The result has its entries in the order in which the edges reach them.
Storage push_thin(Scope *scope, const Request *request, const Frontier *frontier, const MaskOperand *mask);

#endif
