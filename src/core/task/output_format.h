// The last step of every write puts the result in the form that its object keeps.
#ifndef GRAPNEL_CORE_TASK_OUTPUT_FORMAT_H
#define GRAPNEL_CORE_TASK_OUTPUT_FORMAT_H

#include "core/task/task.h"

// Fails for an object that is read-only: a view, a read-only buffer or array, or a fixed object that is CSR.
GrB_Info check_writable(const Matrix *object);

// A matrix of up to this many wide rows, such as what a batch of searches has seen, is treated as a vector
// is.
enum { MOST_ROWS_LIKE_VECTOR = 64 };

// Tells whether an output of this shape, under GN_FORMAT_AUTO, is CSR or dense according to its count.
bool format_may_follow_count(const Storage *storage);
// A matrix with entries in three quarters of its cells is quicker when dense, and takes about as much memory.
bool csr_is_crowded(const Storage *csr);

// Converts the result to the format. If that is packed and the result does not fill its triangle, the format
// becomes GN_FORMAT_AUTO. For a fixed object, the result is copied into the object's memory. The caller then
// gives the result and the format to the object.
void to_output_format(Scope *scope, const Matrix *object, Storage *result, gn_format *format);

// Returns the storage, or a copy of it if it uses the caller's memory, which only one object may have.
Storage without_fixed_memory(Scope *scope, const Storage *storage);

// Returns a buffer of the library's own with the same elements.
Buffer *copy_on_host(Scope *scope, Buffer *buffer);

// A misfit counts the entries outside a band, and the cells of the band that have no entry.
typedef struct {
    WideCount outside, gaps;
} Misfit;

// Compares the storage with a band. It may wait for the device.
Misfit misfit_in(Scope *scope, const Storage *storage, Band band);

#endif
