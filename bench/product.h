// Checks a dense product against plain host code: all its rows, or a sample of them if it is large.
#ifndef BENCH_PRODUCT_H
#define BENCH_PRODUCT_H

#include <stdbool.h>
#include <stddef.h>

typedef enum { CELL_FP32, CELL_FP64, CELL_FP16, CELL_FC32, CELL_FC64 } CellType;

// A is rows x depth and B is depth x columns, both in row order. A complex cell is two of their floats, which
// are all positive.
typedef struct {
    size_t rows, depth, columns;
    const float *A, *B;
    bool min_plus;
    bool transposes_a; // The array has A's transpose.
    CellType type;     // of the result
} Product;

// A cell has one part, or two if it is complex.
size_t cell_parts(CellType type);
size_t cell_size(CellType type);
// Converts the floats of that many cells to the type.
void cells_from_floats(void *cells, CellType type, const float *parts, size_t count);

void expect_dense_product(const void *C, Product product);

#endif
