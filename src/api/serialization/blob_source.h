// A blob source gives any part of a blob that is not in memory, to several threads at once.
#ifndef GRAPNEL_API_SERIALIZATION_BLOB_SOURCE_H
#define GRAPNEL_API_SERIALIZATION_BLOB_SOURCE_H

#include "api/serialization/blob_reader.h"

enum { BLOB_HEAD_BYTES = 4096 };

typedef struct BlobSource {
    gn_blob_reader read;
    void *data;
    uint64_t available;
    char head[BLOB_HEAD_BYTES]; // These are the first bytes, once the blob is open.
} BlobSource;

// If the blob has lists of entries and a sound header, this reads only the head, and sets blob->source. It
// reads any other blob into an array of the scope's, and opens that.
GrB_Info blob_open_source(Scope *scope, OpenBlob *blob, BlobSource *source);

// Gives the storage the lists and values of a blob whose source is set. It verifies the checksum, and all but
// the order of the columns.
void blob_read_source(Scope *scope, Storage *storage, const OpenBlob *blob);

#endif
