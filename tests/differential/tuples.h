// The entries of an object as a plain list. A vector is one column, and a scalar is 1 x 1.
#ifndef GRAPNEL_TESTS_TUPLES_H
#define GRAPNEL_TESTS_TUPLES_H

#include "differential/element.h"
#include "support/arrays.h"

typedef struct {
    GrB_Index row, column;
    Element value;
} Tuple;

// Sorted by row and column, except as the input of a build.
typedef struct {
    Domain domain;
    size_t count, capacity;
    Tuple *at;
} Tuples;

void tuples_append(Tuples *tuples, GrB_Index row, GrB_Index column, Element value);
Tuples tuples_clone(const Tuples *tuples);
void tuples_release(Tuples *tuples);
void tuples_sort(Tuples *tuples);
void tuples_transpose(Tuples *tuples);
// NULL if there is no such entry.
const Tuple *tuples_find(const Tuples *tuples, GrB_Index row, GrB_Index column);

bool tuples_same_pattern(const Tuples *left, const Tuples *right);
// False if they are equal. Otherwise it describes the first difference.
bool tuples_differ(const Tuples *actual, const Tuples *expected, bool zeros_have_signs, char *text,
                   size_t capacity);

#endif
