#include "dense.h"

#include "check.h"
#include "random.h"

// A step is a cache line, so that every input is aligned alike.
enum { SHIFT_STEP = 16, SHIFTS = 256 };

Arrays arrays_new(size_t length, uint64_t seed) {
    size_t padded = length + (size_t)SHIFT_STEP * SHIFTS;
    float *random = allocate(padded, sizeof(float));
#pragma omp parallel for
    for (size_t k = 0; k < padded; k++)
        random[k] = random_fraction(seed, k);
    Arrays arrays = {random, allocate(length, sizeof(float)), allocate(length, sizeof(float))};
    // This also takes the page faults off the clock.
    array_fill(arrays.output, length, NAN);
    return arrays;
}

void arrays_free(Arrays *arrays) {
    free(arrays->random);
    free(arrays->output);
    free(arrays->scratch);
}

const float *arrays_next_input(const Arrays *arrays) {
    static size_t calls;
    return arrays->random + calls++ % SHIFTS * SHIFT_STEP;
}

void array_fill(float *array, size_t length, float value) {
#pragma omp parallel for
    for (size_t k = 0; k < length; k++)
        array[k] = value;
}

void expect_equal_arrays(const float *actual, const float *expected, size_t length) {
    size_t wrong = 0, first = length;
#pragma omp parallel for reduction(+ : wrong) reduction(min : first)
    for (size_t k = 0; k < length; k++)
        if (actual[k] != expected[k]) {
            wrong++;
            first = k < first ? k : first;
        }
    if (wrong > 0)
        expect(false, "%zu of %zu elements are wrong: number %zu is %.9g, not %.9g", wrong, length, first,
               actual[first], expected[first]);
}

size_t shape_length(Shape shape) {
    bool is_packed = shape.format == GN_FORMAT_PACKED_LOWER || shape.format == GN_FORMAT_PACKED_UPPER;
    return is_packed ? shape.rows * (shape.rows + 1) / 2 : shape.rows * shape.columns;
}

GrB_Matrix dense_matrix(GrB_Type type, Shape shape, const void *array) {
    GrB_Matrix A = NULL;
    if (CHECK(gn_matrix_new(&A, type, shape.rows, shape.columns, shape.format)) && array)
        CHECK(gn_matrix_upload(A, array, shape_length(shape), GN_LAYOUT(.format = shape.format), NULL));
    return A;
}

void dense_read(void *array, Shape shape, GrB_Matrix A) {
    gn_format format = GN_FORMAT_AUTO;
    CHECK(gn_matrix_get_format(&format, A));
    expect(format == shape.format, "the result has format %d, not %d", (int)format, (int)shape.format);
    CHECK(gn_matrix_download(array, shape_length(shape), GN_LAYOUT(.format = shape.format), A, NULL));
}
