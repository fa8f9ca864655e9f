// Tiles for a matrix that fits the device, as it is stored.
#include "algo/mxv/tiling.h"

static void run(Task *task) {
    Storage stored = mxv_matrix(task, PULL);
    tiling_run(task, &stored, NULL, stored.columns);
}

const Implementation mxv_tiles_opencl = {
    .name = "mxv_tiles_opencl",
    .description = "Pull over tiles of equal work, for dense vectors",
    .operation = OPERATION_MXV,
    .format = "csr",
    .place = PLACE_OPENCL,
    .accepts = mxv_suits_tiles,
    .cost = mxv_tiles_cost,
    .run = run,
};
