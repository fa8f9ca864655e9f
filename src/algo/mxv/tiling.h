// This pull is for a matrix that is read whole. It follows the merge-based product of Merrill and Garland
// (2016): each group takes a tile with the same number of entries and row ends, so the time does not depend
// on how the entries are spread over the rows. The matrix keeps its cuts.
#ifndef GRAPNEL_ALGO_MXV_TILING_H
#define GRAPNEL_ALGO_MXV_TILING_H

#include "algo/mxv/mxv.h"
#include "core/fusion/fusion.h"

// A tile starts reading at a multiple of this many entries.
enum { TILE_ALIGNMENT = 32 };

// This is the state of a product between its launches.
typedef struct {
    Storage matrix, u, w;
    Buffer *cuts; // a row and an entry for the start of each tile, and for the end of the last
    uint64_t count, tile_length, tile_steps;
    Buffer *sums, *present;         // those of w's buffers that the tiles write
    Buffer *carries, *carry_exists; // missing unless a row is split
    FusedSteps fused;
    Recipe recipe;
} Tiling;

// A block is consecutive tiles, with buffers that hold their entries from `first_entry` on.
typedef struct {
    Range tiles;
    uint64_t first_entry;
    Buffer *columns, *values;
} TileBlock;

bool mxv_suits_tiles(const Request *request);
// Tells whether the matrix has been cut into tiles since it last changed.
bool tiling_is_known(const Storage *matrix);

// These two serve any pull that reads the whole matrix. The first allocates its dense result. The kernels
// write `present` only if u has gaps. The second says whether they have taken the write-back too.
Storage mxv_result_by_rows(Scope *scope, const Request *request, const Storage *stored, const Storage *u);
Result mxv_fused_result(Storage w, FusedSteps fused);

Tiling tiling_begin(Scope *scope, const Request *request, const Storage *stored);
void tiling_multiply(Scope *scope, const Tiling *tiling, TileBlock block);
// Gives the result, once every tile has been multiplied.
Result tiling_finish(Scope *scope, const Tiling *tiling);

#endif
