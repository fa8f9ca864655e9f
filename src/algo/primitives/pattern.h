// Conversions between the ways of saying where entries are: CSR offsets, a row for each entry, and positions.
#ifndef GRAPNEL_ALGO_PRIMITIVES_PATTERN_H
#define GRAPNEL_ALGO_PRIMITIVES_PATTERN_H

#include "base/pattern.h"
#include "core/task/task.h"

// Returns the indices 0, 1, ..., count - 1.
Buffer *counting(Scope *scope, uint64_t count);
// Returns the row of each entry of a CSR storage, or NULL if the storage has one row.
Buffer *rows_of_entries(Scope *scope, const Storage *storage);
// Returns CSR offsets, given the sorted row of each entry. `rows` may be missing if there is one row.
Buffer *offsets_of_rows(Scope *scope, Buffer *rows, uint64_t entries, uint64_t row_count);
// Returns such offsets for only the rows in `listed`.
Buffer *offsets_of_listed(Scope *scope, Buffer *rows, Buffer *listed);
// Returns the offsets that a storage would have without its list of rows.
Buffer *offsets_of_all_rows(Scope *scope, const Storage *csr);
// Returns a full storage of that shape, whose entries are all true.
Storage all_true(Scope *scope, uint64_t row_count, uint64_t column_count);
// Returns a sparse vector that is true at those indices.
Storage vector_of_indices(Scope *scope, Buffer *rising, uint64_t size);
// Returns the CSR pattern, without values, of the storage's entries at these rising positions. Missing
// positions stand for all of them.
Storage pattern_at(Scope *scope, const Storage *storage, Buffer *positions);
// Returns the same pattern as pattern_at, with the storage's values.
Storage entries_at(Scope *scope, const Storage *storage, Buffer *positions);

// Returns the most entries that any line has. The pattern is on the host.
uint64_t pattern_longest_line(Pattern pattern);

#endif
