// What the tests of the runtime share.
#ifndef GRAPNEL_TESTS_RUNTIME_FIXTURES_H
#define GRAPNEL_TESTS_RUNTIME_FIXTURES_H

#include "support/arrays.h"
#include "support/library.h"

// After Criterion's main header, which it needs.
#include <criterion/redirect.h>

// An n x n GrB_INT32 matrix whose row i has 1, 2, ..., degree in columns i + 1 to i + degree, wrapping round.
GrB_Matrix band_matrix(GrB_Index n, GrB_Index degree);
// A full GrB_INT32 vector.
GrB_Vector constant_vector(GrB_Index n, int32_t value);
int64_t sum_of(GrB_Vector v);

// Closes it, and gives what was written. For a test with .init = cr_redirect_stderr.
const char *redirected_stderr(void);

#endif
