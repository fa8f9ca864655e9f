// This entry multiplies by tiles a matrix that does not fit the device. Its offsets and the vectors stay
// there, and its entries pass through, a block of tiles at a time.
#include "algo/mxv/tiling.h"

#include "core/task/host.h"
#include "core/task/stream.h"

extern const Implementation mxv_streamed_opencl;

// A push on the host reads less than the whole matrix for a vector that is thinner than this.
enum { CELLS_PER_ENTRY = 16 };

static Buffer *values_read(const Request *request, const Storage *matrix) {
    return function_reads_first(&request->op) && !matrix->iso ? matrix->values : NULL;
}

static Result run(Scope *scope, const Request *request) {
    Storage stored = mxv_matrix(scope, request, PULL);
    Tiling tiling = tiling_begin(scope, request, &stored);
    Indices cuts = host_read_indices(scope, tiling.cuts);
    if (scope_failed(scope))
        return (Result){0};
    uint64_t per_block =
        greater(stream_window_length(mxv_bytes_per_entry(request, &stored)) / tiling.tile_length, 1);
    Stream columns = stream_open(scope, stored.columns, per_block * tiling.tile_length),
           values = stream_open(scope, values_read(request, &stored), per_block * tiling.tile_length);
    for (uint64_t first = 0; first < tiling.count && !scope_failed(scope); first += per_block) {
        Range tiles = {first, lesser(first + per_block, tiling.count)};
        Range entries = {index_at(cuts, 2 * tiles.begin + 1) / TILE_ALIGNMENT * TILE_ALIGNMENT,
                         index_at(cuts, 2 * tiles.end + 1)};
        TileBlock block = {tiles, entries.begin, stream_next(scope, &columns, entries), NULL};
        block.values = stream_next(scope, &values, entries);
        tiling_multiply(scope, &tiling, block);
    }
    return tiling_finish(scope, &tiling);
}

static bool accepts(const Request *request) {
    if (!mxv_suits_tiles(request))
        return false;
    const Storage *pulled = mxv_matrix_at_hand(request, PULL),
                  *matrix = storage_exists(pulled) ? pulled : &request->a;
    if (matrix->columns->is_fixed)
        return false;
    return registry_pinned(OPERATION_MXV) == &mxv_streamed_opencl ||
           (request->b.entries >= request->b.column_count / CELLS_PER_ENTRY &&
            stream_is_needed(matrix->columns, values_read(request, matrix)));
}

static Cost cost(const Request *request) {
    Cost work = mxv_tiles_cost(request);
    work.streamed_bytes = (double)mxv_bytes_per_entry(request, &request->a) * (double)request->a.entries;
    return work;
}

const Implementation mxv_streamed_opencl = {
    .name = "mxv_streamed_opencl",
    .description = "Tiles, for a matrix that does not fit the device: its entries pass through in blocks",
    .operation = OPERATION_MXV,
    .format = "csr",
    .backend = BACKEND_OPENCL,
    .streams = true,
    .accepts = accepts,
    .cost = cost,
    .run = run,
};
