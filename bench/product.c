#include "product.h"

#include <math.h>

#include "check.h"

// About 2^SAMPLE_BITS terms are computed, for STRIP neighbouring cells at a time.
enum { SAMPLE_BITS = 31, STRIP = 256 };
// Sums differ with their order.
static const double FP32_TOLERANCE = 3e-5, FP64_TOLERANCE = 1e-12;

static void solve_strip(double *strip, size_t width, const Product *product, size_t row, size_t column) {
    for (size_t j = 0; j < width; j++)
        strip[j] = product->min_plus ? INFINITY : 0;
    for (size_t k = 0; k < product->depth; k++) {
        float a = product->A[row * product->depth + k];
        const float *b = product->B + k * product->columns + column;
        if (product->min_plus)
            for (size_t j = 0; j < width; j++) {
                double term = a + b[j];
                strip[j] = term < strip[j] ? term : strip[j];
            }
        else
            for (size_t j = 0; j < width; j++)
                strip[j] += (double)a * b[j];
    }
}

static size_t count_wrong(const void *C, const Product *product, size_t row, size_t column) {
    double strip[STRIP];
    double tolerance = product->min_plus ? 0 : product->fp64 ? FP64_TOLERANCE : FP32_TOLERANCE;
    size_t width = product->columns - column < STRIP ? product->columns - column : STRIP, wrong = 0;
    solve_strip(strip, width, product, row, column);
    for (size_t j = 0, cell = row * product->columns + column; j < width; j++, cell++) {
        double actual = product->fp64 ? ((const double *)C)[cell] : ((const float *)C)[cell];
        wrong += isnan(actual) || fabs(actual - strip[j]) > tolerance * strip[j];
    }
    return wrong;
}

void expect_dense_product(const void *C, Product product) {
    // The sample starts at the last row, and an odd step meets every position in a tile.
    size_t step = (product.rows * product.depth * product.columns >> SAMPLE_BITS) | 1;
    size_t wrong = 0, first = product.rows;
#pragma omp parallel for collapse(2) reduction(+ : wrong) reduction(min : first)
    for (size_t column = 0; column < product.columns; column += STRIP)
        for (size_t row = (product.rows - 1) % step; row < product.rows; row += step) {
            size_t count = count_wrong(C, &product, row, column);
            wrong += count;
            first = count > 0 && row < first ? row : first;
        }
    expect(wrong == 0, "%zu cells of the sample are wrong, from row %zu on", wrong, first);
}
