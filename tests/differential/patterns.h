// Random sizes, patterns and values, biased towards the shapes that break kernels.
#ifndef GRAPNEL_TESTS_PATTERNS_H
#define GRAPNEL_TESTS_PATTERNS_H

#include "differential/container.h"
#include "support/dice.h"

#define HUGE_SIZE (GrB_INDEX_MAX + 1)

typedef struct {
    GrB_Index longest_side;
    size_t most_entries; // of a matrix, roughly
} Scale;

GrB_Index random_size(Dice *dice, Scale scale);
// Of a huge size, only a few hundred indices come up, so that operands still overlap.
GrB_Index random_index(Dice *dice, GrB_Index size);

// Small values: halves in floating point, so that sums are exact.
Element random_element(Dice *dice, Domain domain);
void randomise_values(Dice *dice, Tuples *tuples, bool iso);
// Sorted, without repeats, and with zeros as values.
Tuples random_pattern(Dice *dice, Extent extent, Domain domain, Scale scale);
// Replaces the lower triangle by the mirror image of the upper one.
void make_symmetric(Tuples *tuples);
void repeat_some(Dice *dice, Tuples *list);
void shuffle_tuples(Dice *dice, Tuples *tuples);

#endif
