// These steps of reading are the same for Grapnel's blobs and for SuiteSparse's.
#ifndef GRAPNEL_API_SERIALIZATION_BLOB_READER_H
#define GRAPNEL_API_SERIALIZATION_BLOB_READER_H

#include "api/serialization/blob.h"
#include "api/serialization/suitesparse_blob.h"

// An open blob is of either kind, and its header has been checked.
typedef struct {
    const char *bytes;
    const struct BlobSource *source; // If this is set, `bytes` has only the header and the names.
    BlobFacts facts;
    bool is_suitesparse;
    union {
        BlobHeader header;
        SuiteSparseBlob suitesparse;
    };
} OpenBlob;

GrB_Info blob_open_either(OpenBlob *blob, const void *bytes, uint64_t size);

// Fails the scope with a message that goes on from "the blob's".
void blob_refuse(Scope *scope, const char *what);
// Refuses a list whose largest index is not below the limit.
void blob_check_largest(Scope *scope, uint64_t largest, uint64_t limit);
// Copies a list into a buffer's indices, and refuses an index that is not below the limit. The list may be
// those indices themselves.
void blob_copy_list(Scope *scope, Indices to, IndexList from, uint64_t count, uint64_t limit);
// Refuses offsets that do not rise from 0 to the number of entries, by at least that step, and listed lines
// that do not rise. The data of `listed` is NULL if every line has an offset.
void blob_check_lines(Scope *scope, IndexList offsets, IndexList listed, uint64_t lines, uint64_t entries,
                      uint64_t step);
// Refuses columns that do not rise within each row.
void blob_check_columns(Scope *scope, const Storage *csr);
// Whether to list the rows is the library's choice, and not the blob's.
Storage blob_relisted(Scope *scope, const Storage *csr);
// Puts values in the host's byte order, and makes every true `bool` 1.
void blob_settle_values(Run values, uint64_t count);

// Returns the entries of one of Grapnel's blobs, in the format that it states. (grapnel_read.c)
Storage grapnel_read_storage(Scope *scope, Type *type, const OpenBlob *blob);

#endif
