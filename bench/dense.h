// Dense and packed matrices as host arrays. Failures are recorded as check.h describes.
#ifndef BENCH_DENSE_H
#define BENCH_DENSE_H

#include "grapnel_core.h"

// Three arrays of one length, which rows share because large ones are slow to make.
typedef struct {
    float *random; // in (0, 1]
    float *output, *scratch;
} Arrays;

Arrays arrays_new(size_t length, uint64_t seed);
void arrays_free(Arrays *arrays);
// The random values, shifted anew at each call: an answer left in recycled memory must not pass for the next.
const float *arrays_next_input(const Arrays *arrays);

void array_fill(float *array, size_t length, float value);
void expect_equal_arrays(const float *actual, const float *expected, size_t length);

typedef struct {
    size_t rows, columns;
    gn_format format;
} Shape;

// Of its array.
size_t shape_length(Shape shape);

// Without entries if `array` is NULL.
GrB_Matrix dense_matrix(GrB_Type type, Shape shape, const void *array);
// Downloads A, which must still have the shape's format.
void dense_read(void *array, Shape shape, GrB_Matrix A);

#endif
