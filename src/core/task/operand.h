// These functions give an operand the form that a task needs. Formats only store, so whatever changes the
// form is a sub-task. The scope pins every storage that is returned.
#ifndef GRAPNEL_CORE_TASK_OPERAND_H
#define GRAPNEL_CORE_TASK_OPERAND_H

#include "core/task/task.h"

// The operand then names the object, and is bound to its entries when the task is performed. It is missing
// for NULL. Filling it in place is quicker than copying a fresh struct, which stalls the processor.
static inline void name_operand(Storage *operand, Matrix *object) {
    *operand = (Storage){.format = FORMAT_CSR};
    if (!object)
        return;
    operand->type = object->type;
    operand->row_count = object->row_count;
    operand->column_count = object->column_count;
    operand->owner = object;
}

static inline Storage operand_named(Matrix *object) {
    Storage operand;
    name_operand(&operand, object);
    return operand;
}

// A snapshot is the object's entries with its log merged, and counted if they are sparse. Taking one waits
// for the schedules that write the object, and turns a CSC object into CSR.
Storage operand_snapshot(Scope *scope, Matrix *matrix);
// This is a snapshot that leaves out the log, for a caller that holds the matrix's lock.
Storage operand_stored(Scope *scope, Matrix *matrix);
// If the object is CSC and has no pending edits, or is a sparse vector that is cast to a matrix, this is its
// transpose as CSR, without a copy. Otherwise it is missing.
Storage operand_stored_transpose(Scope *scope, Matrix *matrix);

// This gives the number of entries, and returns true, if a snapshot would convert or verify the object only
// to find the number that it states, or would merge a log that is quicker to count.
bool operand_tells_count(Matrix *matrix, uint64_t *entries);

// This waits until the device has finished writing the object, or using it at all.
GrB_Info operand_wait(Matrix *matrix, bool for_reads_too);

// This counts the entries if they are uncounted, which waits for the device.
void operand_count(Scope *scope, Storage *storage);

// This lets a storage's owner keep the same entries in their converted form.
void operand_keep(Scope *scope, const Storage *storage, Storage *converted);

// The result has that format and type. Unless the format is CSR, it may be strided.
Storage operand_as(Scope *scope, const Storage *storage, gn_format format, Type *type);
// The result has the same entries, in buffers that nothing shares.
Storage operand_duplicate(Scope *scope, const Storage *storage);
// The result is CSR if the storage is, and otherwise FORMAT_DENSE.
Storage operand_plain(Scope *scope, const Storage *storage);
Storage operand_dense(Scope *scope, const Storage *storage);
// The result is CSR, perhaps with unsorted rows.
Storage operand_sparse(Scope *scope, const Storage *storage);
// The result has offsets for every row, and the owner keeps it as a cache.
Storage operand_unlisted(Scope *scope, const Storage *storage);
// The result can be searched: dense stays dense, and CSR has its rows sorted.
Storage operand_sorted(Scope *scope, const Storage *storage);
Storage operand_cast(Scope *scope, const Storage *storage, Type *type);
// These two are strided views of a storage with cells, and copies of CSR. The owner keeps the transpose.
Storage operand_transposed(Scope *scope, const Storage *storage);
Storage operand_window(Scope *scope, const Storage *storage, Window window);

// The first extracts the entries in a region. The second assigns them to a region of an otherwise empty
// matrix of that shape.
Storage operand_part(Scope *scope, const Storage *storage, Region region);
Storage operand_moved(Scope *scope, const Storage *storage, Region region, uint64_t row_count,
                      uint64_t column_count);
// The first extracts the whole rows in a rising list. The second is the reverse: it gives them the numbers in
// the list again, as the listed rows of a matrix that has no others.
Storage operand_rows(Scope *scope, const Storage *storage, Buffer *rows);
Storage operand_at_rows(Scope *scope, const Storage *lines, Buffer *rows, uint64_t row_count);
// The result has the entries that the mask allows. A missing mask allows all.
Storage operand_masked(Scope *scope, const Storage *storage, MaskOperand mask);

// This binds the request's output to its entries. That is left until they are needed, since it merges the
// log.
Storage operand_output(Scope *scope, const Request *request);

// A derivation makes something of a storage that is worth keeping, such as its transpose. The function is
// also the key under which the storage's owner keeps that, until its entries change.
typedef Storage Derivation(Scope *scope, const Storage *storage);

Storage operand_derived(Scope *scope, const Storage *storage, Derivation *derive);
// These are missing unless they have been derived already. A matrix declared symmetric is its own transpose.
Storage operand_known(Scope *scope, const Storage *storage, Derivation *derive);
Storage operand_known_transpose(Scope *scope, const Storage *storage);
// This is true if it has been derived, even if a full device has dropped it since.
bool operand_has_derived(const Storage *storage, Derivation *derive);

#endif
