// A blob is the serialized form of a matrix, which docs/serialization.md specifies. Every number here is part
// of a released format, and may never change.
#ifndef GRAPNEL_API_SERIALIZATION_BLOB_H
#define GRAPNEL_API_SERIALIZATION_BLOB_H

#include "api/operations/index_list.h"
#include "api/serialization/facts.h"

enum { BLOB_VERSION = 1, HEADER_BYTES = 80, CHECKSUM_BYTES = 8, CHECKSUM_BLOCK_BYTES = 1 << 16 };

// A pattern is how a blob says which cells have entries.
typedef enum {
    BLOB_ROWS = 0,
    BLOB_LISTED_ROWS = 1,
    BLOB_BITMAP = 2,
    BLOB_FULL_BY_ROW = 3,
    BLOB_FULL_BY_COLUMN = 4,
    BLOB_LOWER = 5,
    BLOB_UPPER = 6
} BlobPattern;

// Each field is wide enough for any value that a blob can state.
typedef struct {
    uint64_t size, version, element_size, type, format, pattern, is_iso;
    uint64_t row_width, offset_width, column_width, reserved;
    uint64_t rows, columns, entries, listed_rows, name_length, type_name_length;
} BlobHeader;

// The sections are listed in their order in the blob.
typedef enum {
    SECTION_NAME,
    SECTION_TYPE_NAME,
    SECTION_ROWS,
    SECTION_OFFSETS,
    SECTION_COLUMNS,
    SECTION_BITMAP,
    SECTION_VALUES,
    SECTION_CHECKSUM
} Section;

// These three saturate at UINT64_MAX. A section's bytes are without its padding.
uint64_t section_bytes(const BlobHeader *header, Section section);
uint64_t section_start(const BlobHeader *header, Section section);
uint64_t blob_size(const BlobHeader *header);
// These two take a section that is a list.
uint64_t section_width(const BlobHeader *header, Section section);
IndexList section_list(const void *blob, const BlobHeader *header, Section section);

uint64_t blob_type_code(const Type *type);
// Returns NULL for a user-defined type.
Type *blob_builtin_type(uint64_t code);
// Returns the layout of the values of a pattern that has no lists.
gn_format blob_cell_format(const BlobHeader *header);
// Converts between the blob's byte order and the host's, in either direction.
void blob_order_values(void *values, uint64_t count, const Type *type);

// A field of a header has that width in the blob, and is the uint64_t at that offset in a struct. A table of
// fields lists them in their order in the blob, and ends with a width of 0.
typedef struct {
    size_t member, width;
} HeaderField;

void header_load(void *header, const char *bytes, const HeaderField *fields);
void header_store(char *bytes, const void *header, const HeaderField *fields);

// Adds the header, the padding and the checksum to sections that have been written.
void blob_seal(void *blob, const BlobHeader *header);
// Checks the checksum, and that the header makes sense and fits the size. It allocates nothing.
GrB_Info blob_open(BlobHeader *header, const void *blob, uint64_t available);
// Makes the same checks but that of the checksum, and so reads only the header.
bool blob_header_is_sound(BlobHeader *header, const char *bytes, uint64_t available);
// Refuses a blob of that size for its checksum.
GrB_Info blob_damaged(uint64_t size);
BlobFacts blob_facts(const char *bytes, const BlobHeader *header);

// The checksum covers all but the last CHECKSUM_BYTES.
uint64_t blob_checksum(const void *blob, uint64_t size);
// Returns the term of the sum for a part of the blob that starts at a block. `bytes` has only that part.
uint64_t blob_checksum_part(const char *bytes, Range part);

#endif
