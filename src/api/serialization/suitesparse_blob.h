// This is the serialized form of SuiteSparse:GraphBLAS, which docs/serialization.md describes. The GxB_
// functions write it, and every reader takes it.
#ifndef GRAPNEL_API_SERIALIZATION_SUITESPARSE_BLOB_H
#define GRAPNEL_API_SERIALIZATION_SUITESPARSE_BLOB_H

#include "api/serialization/compression.h"
#include "api/serialization/facts.h"
#include "api/transfer/array_role.h"

typedef struct {
    BlobFacts facts;
    uint64_t lines; // that have offsets
    uint64_t lines_in_use, entries;
    StoredArray arrays[ARRAY_COUNT];
} SuiteSparseBlob;

static inline ArrayRole array_of_list(BlobList list) {
    return list == LIST_OFFSETS ? ARRAY_OFFSETS : list == LIST_LINES ? ARRAY_LINES : ARRAY_INDICES;
}

// Returns whether the bytes start as such a blob does. Those of Grapnel's own format never do.
bool suitesparse_blob_is_at(const void *bytes, uint64_t size);
// Checks that the header makes sense, and that each array has the length that follows from it and lies within
// the blob. It allocates nothing.
GrB_Info suitesparse_blob_open(SuiteSparseBlob *blob, const void *bytes, uint64_t size);

uint64_t suitesparse_blob_size(const SuiteSparseBlob *blob);
void suitesparse_blob_write(char *bytes, const SuiteSparseBlob *blob);

// Returns the entries of an open blob with a row for each line, so transposed if the blob is by column.
// (suitesparse_read.c)
Storage suitesparse_read_lines(Scope *scope, Type *type, const SuiteSparseBlob *blob);

#endif
