// A grid of equal tiles becomes one matrix, all in row order. The input holds tile after tile.
#include "catalog.h"

// A tile is at most N / 32 wide, so that the grid fits the N x N arrays.
enum { GRID_ROWS = 25, GRID_COLUMNS = 40, TILE_SIZE = 64, SIZE_PER_TILE_SIZE = 32 };

typedef struct {
    size_t rows, columns; // in tiles
    size_t height, width; // of each
} Grid;

static Shape whole(const Grid *grid) {
    return (Shape){grid->rows * grid->height, grid->columns * grid->width, GN_FORMAT_DENSE_BY_ROW};
}

static size_t source_of(const Grid *grid, size_t tile) {
    return tile * grid->height * grid->width;
}

static size_t destination_of(const Grid *grid, size_t tile) {
    return (tile / grid->columns * grid->height * grid->columns + tile % grid->columns) * grid->width;
}

static void expect_output(const Trial *trial, const Grid *grid) {
    float *expected = trial->arrays->scratch;
#pragma omp parallel for collapse(2)
    for (size_t tile = 0; tile < grid->rows * grid->columns; tile++)
        for (size_t i = 0; i < grid->height; i++)
            memcpy(expected + destination_of(grid, tile) + i * whole(grid).columns,
                   trial->input + source_of(grid, tile) + i * grid->width, grid->width * sizeof(float));
    expect_equal_arrays(trial->arrays->output, expected, shape_length(whole(grid)));
}

typedef struct {
    const Grid *grid;
    GrB_Matrix *tiles, C;
} Call;

static void join(void *state) {
    const Call *call = state;
    CHECK(GxB_Matrix_concat(call->C, call->tiles, call->grid->rows, call->grid->columns, NULL));
    CHECK(GrB_Matrix_wait(call->C, GrB_MATERIALIZE));
}

static Timing time_grapnel(const Trial *trial, const void *data) {
    const Grid *grid = data;
    size_t count = grid->rows * grid->columns;
    Shape shape = {grid->height, grid->width, GN_FORMAT_DENSE_BY_ROW};
    Call call = {grid, allocate(count, sizeof(GrB_Matrix)), dense_matrix(GrB_FP32, whole(grid), NULL)};
    for (size_t tile = 0; tile < count; tile++)
        call.tiles[tile] = dense_matrix(GrB_FP32, shape, trial->input + source_of(grid, tile));
    Timing timing = measure(trial->budget, NULL, join, &call);
    timing.least_bytes = 2 * shape_length(whole(grid)) * sizeof(float);
    dense_read(trial->arrays->output, whole(grid), call.C);
    expect_output(trial, grid);
    for (size_t tile = 0; tile < count; tile++)
        GrB_Matrix_free(&call.tiles[tile]);
    free(call.tiles);
    GrB_Matrix_free(&call.C);
    return timing;
}

#ifdef BENCH_HAS_CUDA
static void copy_each_tile(const CudaJob *job) {
    const Grid *grid = job->problem;
    size_t row_bytes = grid->width * sizeof(float);
    for (size_t tile = 0; tile < grid->rows * grid->columns; tile++)
        CHECK(cudaMemcpy2DAsync((float *)job->c + destination_of(grid, tile), grid->columns * row_bytes,
                                (const float *)job->a + source_of(grid, tile), row_bytes, row_bytes,
                                grid->height, cudaMemcpyDeviceToDevice, NULL));
}

static Timing time_cuda(const Trial *trial, const void *grid) {
    size_t bytes = shape_length(whole(grid)) * sizeof(float);
    Timing timing = cuda_time_job(trial->budget,
                                  (CudaJob){"Memcpy2DAsync per tile", copy_each_tile, grid, .a = trial->input,
                                            .c = trial->arrays->output, .a_bytes = bytes, .c_bytes = bytes});
    expect_output(trial, grid);
    return timing;
}
#endif

static void compare_joins(const Arena *arena, Grid grid) {
    compare(arena, &grid, (Contestants){.grapnel = time_grapnel, .cuda = IF_CUDA(time_cuda)});
}

void bench_join_halves(const Arena *arena) {
    size_t size = arena->options->dense_size;
    compare_joins(arena, (Grid){1, 2, size, size / 2});
}

void bench_join_tiles(const Arena *arena) {
    size_t largest = arena->options->dense_size / SIZE_PER_TILE_SIZE;
    size_t size = largest < TILE_SIZE ? largest : TILE_SIZE;
    compare_joins(arena, (Grid){GRID_ROWS, GRID_COLUMNS, size, size});
}
