// These functions check and copy a CSR storage's entries as they enter and leave the library, on the host.
#ifndef GRAPNEL_API_TRANSFER_ENTRIES_H
#define GRAPNEL_API_TRANSFER_ENTRIES_H

#include "core/task/host.h"

// Returns whether the columns of each row rise strictly. The offsets must be sound.
bool rows_are_sorted(Scope *scope, const Storage *csr);
// Counts the rows whose first column is not above the entry's before it. The offsets must be sound.
uint64_t falls_between_rows(Scope *scope, const Storage *csr);
// Returns the entries as tuples, which the operation `build` takes.
Storage entries_as_tuples(Scope *scope, const Storage *csr);
// Writes the entries into those of the caller's lists that are not NULL. The offsets, and all else that it
// needs, reach the host before it writes anything, so a failure leaves the lists alone.
void write_entries(Scope *scope, GrB_Index *rows, GrB_Index *columns, Run values, const Storage *csr);

#endif
