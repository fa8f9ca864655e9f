#include "formats/grid.h"

Grid grid_new(Species species, GrB_Index rows, GrB_Index columns) {
    return (Grid){species, rows, columns, test_allocate(rows * columns, species_bytes(species)),
                  test_allocate(rows * columns, sizeof(bool))};
}

void grid_free(Grid *grid) {
    free(grid->values);
    free(grid->present);
}

void grid_replace(Grid *grid, Grid with) {
    grid_free(grid);
    *grid = with;
}

void *grid_find(const Grid *grid, GrB_Index i, GrB_Index j) {
    size_t k = i * grid->columns + j;
    return grid->present[k] ? grid->values + k * species_bytes(grid->species) : NULL;
}

void grid_set(Grid *grid, GrB_Index i, GrB_Index j, const void *value) {
    size_t k = i * grid->columns + j, bytes = species_bytes(grid->species);
    grid->present[k] = value != NULL;
    if (value)
        memcpy(grid->values + k * bytes, value, bytes);
}

GrB_Index grid_count(const Grid *grid) {
    GrB_Index count = 0;
    FOR_EACH_CELL (grid, i, j)
        count += grid_find(grid, i, j) != NULL;
    return count;
}

bool grid_is_within(const Grid *grid, gn_part part) {
    FOR_EACH_CELL (grid, i, j)
        if (grid_find(grid, i, j) && !part_has_cell(part, i, j))
            return false;
    return true;
}

bool grid_is_exactly(const Grid *grid, gn_part part) {
    FOR_EACH_CELL (grid, i, j)
        if ((grid_find(grid, i, j) != NULL) != part_has_cell(part, i, j))
            return false;
    return true;
}

void grid_keep(Grid *grid, gn_part part) {
    FOR_EACH_CELL (grid, i, j)
        if (!part_has_cell(part, i, j))
            grid_set(grid, i, j, NULL);
}

void grid_fill(Grid *grid, gn_part part, const void *value) {
    FOR_EACH_CELL (grid, i, j)
        if (part_has_cell(part, i, j) && !grid->present[i * grid->columns + j])
            grid_set(grid, i, j, value);
}

void grid_conjugate(Grid *grid) {
    FOR_EACH_CELL (grid, i, j) {
        void *x = grid_find(grid, i, j);
        if (x && grid->species == SPECIES_FC32)
            ((float *)x)[1] *= -1;
        if (x && grid->species == SPECIES_FC64)
            ((double *)x)[1] *= -1;
    }
}

void grid_paste(Grid *grid, const Grid *tile, GrB_Index top, GrB_Index left) {
    FOR_EACH_CELL (tile, i, j) {
        const void *x = grid_find(tile, i, j);
        Item cast;
        if (x)
            species_cast(grid->species, &cast, tile->species, x);
        grid_set(grid, top + i, left + j, x ? &cast : NULL);
    }
}

Grid grid_cast(const Grid *grid, Species species) {
    Grid result = grid_new(species, grid->rows, grid->columns);
    grid_paste(&result, grid, 0, 0);
    return result;
}

Grid grid_block(const Grid *grid, GrB_Index top, GrB_Index left, GrB_Index rows, GrB_Index columns) {
    Grid block = grid_new(grid->species, rows, columns);
    FOR_EACH_CELL (&block, i, j)
        grid_set(&block, i, j, grid_find(grid, top + i, left + j));
    return block;
}

Grid grid_transposed(const Grid *grid) {
    Grid result = grid_new(grid->species, grid->columns, grid->rows);
    FOR_EACH_CELL (grid, i, j)
        grid_set(&result, j, i, grid_find(grid, i, j));
    return result;
}
