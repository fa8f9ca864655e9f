// The edges of each shape of network, and their weights.
#ifndef GRAPNEL_TESTS_SHAPES_H
#define GRAPNEL_TESTS_SHAPES_H

#include "graph/network.h"

// A new array, in no order and with repeats, which have equal weights. Nothing is mirrored yet.
Link *shape_links(size_t *count, Blueprint blueprint);

#endif
