// A rule says which cells of a merge path are kept, and from which operands each takes its value. Both host
// code and OpenCL C include this file.
#ifndef GRAPNEL_ALGO_MERGE_RULE_H
#define GRAPNEL_ALGO_MERGE_RULE_H

#ifndef __OPENCL_C_VERSION__
#include "base/portable.h"
#endif

// Each bit stands for one kind of cell, by the operands that have it. These are cells that pass the path's
// test. Shifted left by FAILED, they are those that fail it.
enum { ONLY_A = 1, ONLY_B = 2, IN_BOTH = 4, IN_A = ONLY_A | IN_BOTH, IN_B = ONLY_B | IN_BOTH, FAILED = 3 };

// These are the kinds of cell that use the first operand's value, and the second's. A cell that uses both
// combines them, and one that uses neither is dropped.
typedef struct {
    uint32_t first, second;
} Rule;

// The first operand's values belong to A, and the second's to B. But a path through A alone may *look up* its
// cells in one of the operands, and A's values are then those of the other.
typedef enum { LOOKS_UP_NOTHING, LOOKS_UP_FIRST, LOOKS_UP_SECOND } LookedUp;

#endif
