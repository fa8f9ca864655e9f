// Matrices in every kind of storage, for tests of what takes a whole matrix out and puts it back.
#ifndef GRAPNEL_TESTS_ASSORTED_H
#define GRAPNEL_TESTS_ASSORTED_H

#include "support/dice.h"
#include "support/library.h"

// Of that built-in type, with a random shape, density and format, and perhaps iso, a view, or with pending
// changes. The caller frees it.
GrB_Matrix assorted_matrix(Dice *dice, GrB_Type type);

// Gives the matrix a random sparsity control and orientation, unless it refuses them.
void assorted_form(Dice *dice, GrB_Matrix A);

// These values of GxB_COMPRESSION include every codec, and a level that is out of range.
extern const int32_t assorted_methods[6];

// The same shape, type and entries. The type is built in.
void expect_same_matrix(GrB_Matrix actual, GrB_Matrix expected);

// A blob of exactly that size, which the caller frees.
char *blob_of_matrix(GrB_Index *size, GrB_Matrix A);

#endif
