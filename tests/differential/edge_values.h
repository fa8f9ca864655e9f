// The values at which operators and casts go wrong.
#ifndef GRAPNEL_TESTS_EDGE_VALUES_H
#define GRAPNEL_TESTS_EDGE_VALUES_H

#include "differential/element.h"

typedef struct {
    size_t count;
    Element at[40];
} EdgeValues;

// For operators: the limits, zero and its neighbours, and in floating point NaN, the infinities and -0.0.
EdgeValues edge_values(Domain domain);
// For casts: also values on both sides of the limits of the other types.
EdgeValues cast_edge_values(Domain domain);

#endif
