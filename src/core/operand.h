// Operands in the form that a task needs. Formats only store, so whatever changes the form is a sub-task.
// Every storage that is returned is pinned by the task.
#ifndef GRAPNEL_CORE_OPERAND_H
#define GRAPNEL_CORE_OPERAND_H

#include "core/task.h"

// An operand that names the object, to be bound when the task is performed. Missing for NULL.
Storage operand_named(Matrix *matrix);
// The object's entries, with its log merged, and counted if sparse.
Storage operand_snapshot(Task *task, Matrix *matrix);
// The same without the log, for a caller that holds the matrix's lock.
Storage operand_stored(Task *task, Matrix *matrix);

// Counts the entries, which waits for the device if they are uncounted.
void operand_count(Task *task, Storage *storage);

// Lets a sparse storage's owner keep the same entries in their converted form.
void operand_keep(Task *task, const Storage *storage, Storage *converted);

Storage operand_dense(Task *task, const Storage *storage);
// CSR, perhaps with unsorted rows.
Storage operand_sparse(Task *task, const Storage *storage);
// Ready for searching: dense stays dense, and CSR has its rows sorted.
Storage operand_sorted(Task *task, const Storage *storage);
Storage operand_cast(Task *task, const Storage *storage, Type *type);
Storage operand_transposed(Task *task, const Storage *storage);

// What `derive` makes of the storage, kept by its owner until that changes.
Storage operand_derived(Task *task, const Storage *storage, Derived kind,
                        Storage (*derive)(Task *task, const Storage *storage));
// Missing unless it has been derived already. A matrix declared symmetric is its own transpose.
Storage operand_known(Task *task, const Storage *storage, Derived kind);

#endif
