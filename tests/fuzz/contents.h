// What a matrix holds, in a form that compares across types of one kind.
#ifndef GRAPNEL_TESTS_FUZZ_CONTENTS_H
#define GRAPNEL_TESTS_FUZZ_CONTENTS_H

#include "fuzz/targets.h"

enum { MOST_LISTED = 2048 };

typedef struct {
    GrB_Index row, column;
    double real, imaginary; // every NaN is the same one
    uint64_t bits;          // of an integer, or the hash of a user's value
} ListedEntry;

typedef struct {
    GrB_Type type;
    GrB_Index rows, columns, count;
    ListedEntry *entries; // by row and then column; NULL if there are more than MOST_LISTED
} MatrixContents;

// Requires that the entries lie within the shape, and in different cells. The caller frees `entries`.
MatrixContents matrix_contents(GrB_Matrix A);
// NULL where there is none.
const ListedEntry *listed_entry_at(const MatrixContents *contents, GrB_Index row, GrB_Index column);
// All but the type.
void require_contents(GrB_Matrix A, const MatrixContents *expected);
uint64_t hash_of_value(const void *value, size_t size);

#endif
