// These functions read a little of a matrix without merging its log (formats/log.h), so that a small query
// after a small update costs what the two touch.
#ifndef GRAPNEL_CORE_TASK_UNMERGED_H
#define GRAPNEL_CORE_TASK_UNMERGED_H

#include "core/task/task.h"

// The matrix may be NULL. This waits for the schedules that write it.
bool has_unmerged_edits(Scope *scope, Matrix *matrix);
// Returns a number of entries that the matrix does not exceed, without any work.
uint64_t entries_bound(Matrix *matrix);

// Counts the entries and returns true, unless a merge would be quicker. The caller holds the matrix's lock.
bool unmerged_count(Matrix *matrix, uint64_t *entries);

// Returns the matrix with only the picked rows, or its transpose with only the picked columns. The result is
// missing if it is time to merge.
Storage unmerged_lines(Scope *scope, Matrix *matrix, Selection picks, bool of_columns);

// Picks the columns in which a sparse storage has entries. Any other storage gives all `size` columns.
Selection columns_in_use(const Storage *storage, uint64_t size);
// Lists the picks in rising order, without repeats. There must be some, and they must be below `size`.
Buffer *distinct_picks(Scope *scope, Selection picks, uint64_t size);

#endif
