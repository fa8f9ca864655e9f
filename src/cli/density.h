// A matrix's entries, counted in a grid of equal bins.
#ifndef GN_CLI_DENSITY_H
#define GN_CLI_DENSITY_H

#include "grapnel.h"

// Either a bin has several lines of the matrix, or a line has several pixels.
typedef struct {
    GrB_Index lines_per_bin;
    size_t bins, pixels_per_bin;
} map_axis;

typedef struct {
    map_axis down, across;
    uint64_t *counts; // row after row. The caller frees them, even after a failure
} density_map;

// For a picture whose longer side has at most that many pixels.
bool density_map_of(density_map *map, GrB_Matrix A, size_t most_pixels);

#endif
