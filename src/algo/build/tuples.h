// These functions turn CSR into tuples, sort tuples, and turn them back. Build, transpose and the sorting of
// rows all use them.
#ifndef GRAPNEL_ALGO_TUPLES_H
#define GRAPNEL_ALGO_TUPLES_H

#include "core/task/task.h"

Storage tuples_of_csr(Scope *scope, const Storage *csr);
// These sort stably, by row alone or by row and then column.
void tuples_sort_by_row(Scope *scope, Storage *tuples);
void tuples_sort_by_cell(Scope *scope, Storage *tuples);
// Returns a flag for each tuple, which is set if its cell differs from that of the tuple before.
Buffer *flag_run_starts(Scope *scope, const Storage *tuples);
// The tuples must be in order of row, and none may repeat.
Storage csr_of_tuples(Scope *scope, const Storage *tuples);
// The rows may be in any order, but each row's tuples must be in order of column, and none may repeat.
Storage csr_of_scattered_rows(Scope *scope, Storage tuples);

#endif
