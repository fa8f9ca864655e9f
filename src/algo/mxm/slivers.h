// The host's dense product reads its operands in *slivers*. Each has `width` columns of an operand, row after
// row, with zeros where that has no cell. These functions return all the slivers, one after another, in
// memory that the scope owns.
#ifndef GRAPNEL_ALGO_MXM_SLIVERS_H
#define GRAPNEL_ALGO_MXM_SLIVERS_H

#include "core/task/task.h"

// The operand is dense or packed, and has no gaps.
const char *slivers_of(Scope *scope, const Storage *operand, uint64_t width);

// This packs a full complex B in row order as a real matrix of twice the rows and columns, in which x + yi is
// the square [x y; -y x]. Then A B is a real product, with the rows of A and C read as pairs of reals. That
// is the "1m method" of Van Zee. The width counts reals.
const char *slivers_of_complex(Scope *scope, const Storage *operand, uint64_t width);

#endif
