// A product or an extract that reads only a few rows or columns of a matrix first narrows it to those.
#ifndef GRAPNEL_ALGO_EXTRACT_FEW_LINES_H
#define GRAPNEL_ALGO_EXTRACT_FEW_LINES_H

#include "core/task/proportion.h"
#include "core/task/task.h"

// Picks the rows in which a sparse storage has entries. There are no more picks than entries.
Selection rows_in_use(Scope *scope, const Storage *csr);

// Returns a sparse matrix of the same shape that has only the picked rows. There must be some picks.
Storage only_rows(Scope *scope, const Storage *matrix, Selection picks);

// Returns the transpose for a task that reads only a few columns, or a missing storage if the task should do
// without. In that case it loses so many steps, each of which is the reading of one entry.
Storage transpose_for_few_columns(Scope *scope, const Storage *matrix, uint64_t lost_steps);

#endif
