// Matrices in every kind of storage, for tests of what takes a whole matrix out and puts it back.
#ifndef GRAPNEL_TESTS_ASSORTED_H
#define GRAPNEL_TESTS_ASSORTED_H

#include "support/dice.h"
#include "support/library.h"

// Of that built-in type, with a random shape, density and format, and perhaps iso, a view, or with pending
// changes. The caller frees it.
GrB_Matrix assorted_matrix(Dice *dice, GrB_Type type);

// The same shape, type and entries. The type is built in.
void expect_same_matrix(GrB_Matrix actual, GrB_Matrix expected);

// A blob of exactly that size, which the caller frees.
char *blob_of_matrix(GrB_Index *size, GrB_Matrix A);

#endif
