// Small vectors and matrices written as text: "1 _ 3" has no entry at 1, and ";" ends a row.
#ifndef GRAPNEL_TESTS_LITERALS_H
#define GRAPNEL_TESTS_LITERALS_H

#include "support/library.h"

// Values pass through double. literals_free frees all of these.
GrB_Scalar literal_scalar(GrB_Type type, const char *text);
GrB_Vector literal_vector(GrB_Type type, const char *text);
GrB_Matrix literal_matrix(GrB_Type type, const char *text);
void literals_free(void);

// Values are printed with %.10g, and any NaN as "nan". The text lasts until the next call.
const char *scalar_as_text(GrB_Scalar s);
const char *vector_as_text(GrB_Vector v);
const char *matrix_as_text(GrB_Matrix A);

#define AS_TEXT(object)                   \
    _Generic((object), GrB_Scalar         \
             : scalar_as_text, GrB_Vector \
             : vector_as_text, GrB_Matrix \
             : matrix_as_text)(object)
#define HOLDS(object, text) expect_text(AS_TEXT(object), text, __FILE__, __LINE__)
void expect_text(const char *actual, const char *expected, const char *file, int line);

// For a suite's .init and .fini.
void literals_start_on_cpu(void);
void literals_stop(void);

#endif
