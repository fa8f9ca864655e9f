// Most programs list a matrix row by row, so that only the columns within a row are out of order.
#ifndef GRAPNEL_ALGO_GROUPED_H
#define GRAPNEL_ALGO_GROUPED_H

#include "core/task/task.h"

typedef enum { GROUPS_SORTED, GROUPS_SORTED_WITH_REPEATS, GROUPS_REFUSED } GroupOutcome;

// Sorts the tuples stably by cell, in one pass on the host. It refuses, and leaves them as they are, if their
// rows ever fall or a long row is out of order.
GroupOutcome tuples_sort_grouped(Scope *scope, Storage *tuples);

#endif
