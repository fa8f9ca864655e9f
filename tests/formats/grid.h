// The model of a matrix: a value and a flag for each cell. A vector is one column.
#ifndef GRAPNEL_TESTS_GRID_H
#define GRAPNEL_TESTS_GRID_H

#include "formats/species.h"
#include "support/parts.h"

typedef struct {
    Species species;
    GrB_Index rows, columns;
    char *values;
    bool *present;
} Grid;

#define FOR_EACH_CELL(grid, i, j)                    \
    for (GrB_Index i = 0; (i) < (grid)->rows; (i)++) \
        for (GrB_Index j = 0; (j) < (grid)->columns; (j)++)

// Without entries.
Grid grid_new(Species species, GrB_Index rows, GrB_Index columns);
void grid_free(Grid *grid);
// Frees the grid, and puts another in its place.
void grid_replace(Grid *grid, Grid with);

// NULL where there is no entry.
void *grid_find(const Grid *grid, GrB_Index i, GrB_Index j);
// NULL removes the entry.
void grid_set(Grid *grid, GrB_Index i, GrB_Index j, const void *value);
GrB_Index grid_count(const Grid *grid);

bool grid_is_within(const Grid *grid, gn_part part);
bool grid_is_exactly(const Grid *grid, gn_part part);

// In place.
void grid_keep(Grid *grid, gn_part part);
void grid_fill(Grid *grid, gn_part part, const void *value);
void grid_conjugate(Grid *grid);
// Casts the tile's entries, and sets them from that cell on.
void grid_paste(Grid *grid, const Grid *tile, GrB_Index top, GrB_Index left);

// New grids.
Grid grid_cast(const Grid *grid, Species species);
Grid grid_block(const Grid *grid, GrB_Index top, GrB_Index left, GrB_Index rows, GrB_Index columns);
Grid grid_transposed(const Grid *grid);

#endif
