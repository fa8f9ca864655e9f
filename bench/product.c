#include "product.h"

#include <math.h>

#include "base/half.h"
#include "check.h"

// About 2^SAMPLE_BITS terms are computed, for STRIP neighbouring parts at a time.
enum { SAMPLE_BITS = 31, STRIP = 256 };

// Sums differ with their order. The tolerance of a half also covers the rounding of its inputs.
static const struct {
    size_t parts, part_size;
    double tolerance;
} traits[] = {[CELL_FP32] = {1, sizeof(float), 3e-5},
              [CELL_FP64] = {1, sizeof(double), 1e-12},
              [CELL_FP16] = {1, sizeof(uint16_t), 2e-3},
              [CELL_FC32] = {2, sizeof(float), 3e-5},
              [CELL_FC64] = {2, sizeof(double), 1e-12}};

size_t cell_parts(CellType type) {
    return traits[type].parts;
}

size_t cell_size(CellType type) {
    return traits[type].parts * traits[type].part_size;
}

void cells_from_floats(void *cells, CellType type, const float *parts, size_t count) {
#pragma omp parallel for
    for (size_t k = 0; k < count * cell_parts(type); k++)
        if (type == CELL_FP16)
            ((uint16_t *)cells)[k] = half_of_float(parts[k]);
        else if (traits[type].part_size == sizeof(double))
            ((double *)cells)[k] = parts[k];
        else
            ((float *)cells)[k] = parts[k];
}

static double part_at(const void *cells, CellType type, size_t k) {
    if (type == CELL_FP16)
        return half_to_float(((const uint16_t *)cells)[k]);
    return traits[type].part_size == sizeof(double) ? ((const double *)cells)[k] : ((const float *)cells)[k];
}

// The strip has `width` parts of that row, from the part `first` on.
static void solve_strip(double *strip, size_t width, const Product *product, size_t row, size_t first) {
    size_t parts = cell_parts(product->type);
    for (size_t j = 0; j < width; j++)
        strip[j] = product->min_plus ? INFINITY : 0;
    for (size_t k = 0; k < product->depth; k++) {
        const float *a =
            product->A + parts * (product->transposes_a ? k * product->rows + row : row * product->depth + k);
        const float *b = product->B + parts * k * product->columns + first;
        if (product->min_plus)
            for (size_t j = 0; j < width; j++) {
                double term = *a + b[j];
                strip[j] = term < strip[j] ? term : strip[j];
            }
        else
            for (size_t j = 0; j < width; j++)
                strip[j] += (double)*a * b[j];
        for (size_t j = 0; parts == 2 && j + 1 < width; j += 2) {
            strip[j] -= (double)a[1] * b[j + 1];
            strip[j + 1] += (double)a[1] * b[j];
        }
    }
}

static size_t count_wrong(const void *C, const Product *product, size_t row, size_t first) {
    double strip[STRIP] = {0};
    // The error of a very long sum grows with the root of its length.
    double tolerance =
        product->min_plus ? 0 : traits[product->type].tolerance * fmax(1, sqrt((double)product->depth) / 128);
    size_t parts = cell_parts(product->type), length = parts * product->columns;
    size_t width = length - first < STRIP ? length - first : STRIP, wrong = 0;
    solve_strip(strip, width, product, row, first);
    for (size_t j = 0; j < width; j++) {
        // A real part's terms cancel, so it is measured against the imaginary part.
        double actual = part_at(C, product->type, row * length + first + j), scale = strip[j | (parts - 1)];
        wrong += isnan(actual) || fabs(actual - strip[j]) > tolerance * scale;
    }
    return wrong;
}

void expect_dense_product(const void *C, Product product) {
    // The sample starts at the last row, and an odd step meets every position in a tile.
    size_t parts = cell_parts(product.type), length = parts * product.columns;
    size_t step = (product.rows * parts * product.depth * length >> SAMPLE_BITS) | 1;
    size_t wrong = 0, first = product.rows;
#pragma omp parallel for collapse(2) reduction(+ : wrong) reduction(min : first)
    for (size_t part = 0; part < length; part += STRIP)
        for (size_t row = (product.rows - 1) % step; row < product.rows; row += step) {
            size_t count = count_wrong(C, &product, row, part);
            wrong += count;
            first = count > 0 && row < first ? row : first;
        }
    expect(wrong == 0, "%zu numbers of the sample are wrong, from row %zu on", wrong, first);
}
