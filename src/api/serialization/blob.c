// This file lays out a blob's sections, and writes and checks its header and checksum.
#include "api/serialization/blob.h"

#include "api/objects/form.h"
#include "base/count.h"
#include "base/hash.h"
#include "base/threads.h"

// The first byte is not ASCII, so that a transfer as text spoils it.
static const char magic[8] = {'\x89', 'G', 'R', 'A', 'P', 'N', 'E', 'L'};

// Every version has the magic, the size, the version and the checksum.
enum { ENVELOPE_BYTES = 32, SIZE_POSITION = 8, VERSION_POSITION = 16 };

// clang-format off
#define FIELD(name, width) {offsetof(BlobHeader, name), width}
static const HeaderField header_fields[] = {
    FIELD(size, 8), FIELD(version, 4), FIELD(element_size, 4),
    FIELD(type, 1), FIELD(format, 1), FIELD(pattern, 1), FIELD(is_iso, 1),
    FIELD(row_width, 1), FIELD(offset_width, 1), FIELD(column_width, 1), FIELD(reserved, 1),
    FIELD(rows, 8), FIELD(columns, 8), FIELD(entries, 8), FIELD(listed_rows, 8),
    FIELD(name_length, 8), FIELD(type_name_length, 8), {0}};

static const TypeCode types_by_code[] = {
    TYPE_USER, TYPE_BOOL, TYPE_INT8, TYPE_UINT8, TYPE_INT16, TYPE_UINT16, TYPE_INT32, TYPE_UINT32,
    TYPE_INT64, TYPE_UINT64, TYPE_FP32, TYPE_FP64, TYPE_FC32, TYPE_FC64, TYPE_FP16};
// clang-format on

enum { CODE_COUNT = sizeof types_by_code / sizeof types_by_code[0] };
_Static_assert(CODE_COUNT == TYPE_USER + 1, "a new type needs a code in blobs");

// ---- Sections

uint64_t section_bytes(const BlobHeader *header, Section section) {
    bool has_lists = header->pattern == BLOB_ROWS || header->pattern == BLOB_LISTED_ROWS;
    uint64_t lines = header->pattern == BLOB_ROWS ? header->rows : header->listed_rows;
    uint64_t cells = saturated_product(header->rows, header->columns);
    switch (section) {
    case SECTION_NAME: return header->name_length;
    case SECTION_TYPE_NAME: return header->type_name_length;
    case SECTION_ROWS: return saturated_product(header->listed_rows, header->row_width);
    case SECTION_OFFSETS:
        return has_lists ? saturated_product(saturated_sum(lines, 1), header->offset_width) : 0;
    case SECTION_COLUMNS: return has_lists ? saturated_product(header->entries, header->column_width) : 0;
    case SECTION_BITMAP: return header->pattern == BLOB_BITMAP ? cells / 8 + (cells % 8 != 0) : 0;
    case SECTION_VALUES: return saturated_product(header->is_iso ? 1 : header->entries, header->element_size);
    default: return CHECKSUM_BYTES;
    }
}

uint64_t section_start(const BlobHeader *header, Section section) {
    uint64_t start = HEADER_BYTES;
    for (Section earlier = 0; earlier < section; earlier++) {
        uint64_t bytes = section_bytes(header, earlier);
        start = saturated_sum(start, saturated_sum(bytes, -bytes % 8));
    }
    return start;
}

uint64_t blob_size(const BlobHeader *header) {
    return saturated_sum(section_start(header, SECTION_CHECKSUM), CHECKSUM_BYTES);
}

uint64_t section_width(const BlobHeader *header, Section section) {
    return section == SECTION_ROWS      ? header->row_width
           : section == SECTION_OFFSETS ? header->offset_width
                                        : header->column_width;
}

IndexList section_list(const void *blob, const BlobHeader *header, Section section) {
    return (IndexList){(char *)blob + section_start(header, section), section_width(header, section),
                       .is_little_endian = true};
}

// ---- Values

uint64_t blob_type_code(const Type *type) {
    uint64_t code = 0;
    while (types_by_code[code] != type->code)
        code++;
    return code;
}

Type *blob_builtin_type(uint64_t code) {
    return types_by_code[code] == TYPE_USER ? NULL : &builtin_types[types_by_code[code]];
}

gn_format blob_cell_format(const BlobHeader *header) {
    switch (header->pattern) {
    case BLOB_FULL_BY_COLUMN: return GN_FORMAT_DENSE_BY_COLUMN;
    case BLOB_LOWER: return GN_FORMAT_PACKED_LOWER;
    case BLOB_UPPER: return GN_FORMAT_PACKED_UPPER;
    default: return GN_FORMAT_DENSE_BY_ROW;
    }
}

void blob_order_values(void *values, uint64_t count, const Type *type) {
    if (!HOST_IS_BIG_ENDIAN || type->code == TYPE_USER)
        return;
    size_t width = scalar_size(scalar_part_type(type->code));
    for (char *word = values; word < (char *)values + count * type->size; word += width)
        for (size_t low = 0, high = width - 1; low < high; low++, high--) {
            char byte = word[low];
            word[low] = word[high];
            word[high] = byte;
        }
}

// ---- The checksum

// It is the sum of the blocks' hashes, each seeded with its block's number, so that threads can share the
// work.
uint64_t blob_checksum_part(const char *bytes, Range part) {
    uint64_t sum = 0;
    for (uint64_t start = part.begin; start < part.end; start += CHECKSUM_BLOCK_BYTES)
        sum += hash_xxh64(bytes + (start - part.begin), lesser(CHECKSUM_BLOCK_BYTES, part.end - start),
                          start / CHECKSUM_BLOCK_BYTES);
    return sum;
}

uint64_t blob_checksum(const void *blob, uint64_t size) {
    uint64_t covered = size - CHECKSUM_BYTES, blocks = divide_up(covered, CHECKSUM_BLOCK_BYTES), sum = 0;
#pragma omp parallel for num_threads(threads_for(covered / 8)) reduction(+ : sum)
    for (uint64_t block = 0; block < blocks; block++) {
        uint64_t start = block * CHECKSUM_BLOCK_BYTES;
        sum += blob_checksum_part((const char *)blob + start,
                                  (Range){start, lesser(start + CHECKSUM_BLOCK_BYTES, covered)});
    }
    return sum;
}

// ---- Headers

void header_load(void *header, const char *bytes, const HeaderField *fields) {
    for (const HeaderField *field = fields; field->width > 0; bytes += field++->width)
        *(uint64_t *)((char *)header + field->member) = word_load(bytes, field->width, true);
}

void header_store(char *bytes, const void *header, const HeaderField *fields) {
    for (const HeaderField *field = fields; field->width > 0; bytes += field++->width)
        word_store(bytes, field->width, true, *(const uint64_t *)((const char *)header + field->member));
}

// ---- Writing

void blob_seal(void *blob, const BlobHeader *header) {
    char *bytes = blob;
    memcpy(bytes, magic, sizeof magic);
    header_store(bytes + sizeof magic, header, header_fields);
    for (Section section = 0; section < SECTION_CHECKSUM; section++) {
        uint64_t end = section_start(header, section) + section_bytes(header, section);
        memset(bytes + end, 0, -end % 8);
    }
    word_store(bytes + header->size - CHECKSUM_BYTES, CHECKSUM_BYTES, true,
               blob_checksum(blob, header->size));
}

// ---- Reading

GrB_Info blob_damaged(uint64_t size) {
    return FAIL(GrB_INVALID_OBJECT, "the blob is damaged: its %" PRIu64 " bytes do not match their checksum",
                size);
}

static GrB_Info check_envelope(const char *bytes, uint64_t available) {
    if (available < ENVELOPE_BYTES)
        return FAIL(GrB_INVALID_OBJECT, "%" PRIu64 " bytes are too few for a serialized matrix", available);
    if (memcmp(bytes, magic, sizeof magic) != 0)
        return FAIL(GrB_INVALID_OBJECT,
                    "these bytes are not a matrix that Grapnel or SuiteSparse serialized");
    uint64_t size = word_load(bytes + SIZE_POSITION, 8, true),
             version = word_load(bytes + VERSION_POSITION, 4, true);
    if (size > available)
        return FAIL(GrB_INVALID_OBJECT,
                    "the blob is truncated or damaged: it has %" PRIu64 " of %" PRIu64 " bytes", available,
                    size);
    if (size < ENVELOPE_BYTES || size % 8 != 0 ||
        word_load(bytes + size - CHECKSUM_BYTES, CHECKSUM_BYTES, true) != blob_checksum(bytes, size))
        return blob_damaged(size);
    if (version != BLOB_VERSION)
        return FAIL(GrB_INVALID_OBJECT,
                    "the blob is of version %" PRIu64 ", and this library reads version %d", version,
                    BLOB_VERSION);
    if (size < HEADER_BYTES + CHECKSUM_BYTES)
        return FAIL(GrB_INVALID_OBJECT, "the blob's %" PRIu64 " bytes are too few for its header", size);
    return GrB_SUCCESS;
}

static bool is_width(uint64_t width) {
    return width == 4 || width == 8;
}

static bool entries_fit_pattern(const BlobHeader *header) {
    uint64_t entries = header->entries, n = header->rows, cells = saturated_product(n, header->columns);
    if (entries == 0)
        return header->pattern <= BLOB_LISTED_ROWS && !header->is_iso && header->listed_rows == 0;
    if (header->pattern != BLOB_LISTED_ROWS && header->listed_rows > 0)
        return false;
    switch (header->pattern) {
    case BLOB_ROWS:
    case BLOB_LISTED_ROWS: return entries <= cells;
    case BLOB_BITMAP: return entries <= cells && cells < UINT64_MAX;
    case BLOB_FULL_BY_ROW: return entries == cells;
    case BLOB_FULL_BY_COLUMN: return entries == cells && cells < UINT64_MAX;
    default: return n == header->columns && cells < UINT64_MAX && entries == n * (n + 1) / 2;
    }
}

static bool pattern_fits_format(const BlobHeader *header) {
    gn_format format = (gn_format)header->format;
    return !format_is_packed(format) ||
           (header->rows == header->columns && (header->entries == 0 || blob_cell_format(header) == format));
}

// Returns the name of the part of the header that is wrong, or NULL.
static const char *header_fault(const BlobHeader *header) {
    if (header->type >= CODE_COUNT)
        return "type";
    const Type *builtin = blob_builtin_type(header->type);
    if (builtin ? header->element_size != builtin->size : header->element_size == 0)
        return "element size";
    if (header->pattern > BLOB_UPPER || header->is_iso > 1 || header->reserved != 0)
        return "pattern";
    if (!is_width(header->row_width) || !is_width(header->offset_width) || !is_width(header->column_width))
        return "width of indices";
    if (greater(header->rows, header->columns) > GrB_INDEX_MAX + 1)
        return "shape";
    if (!entries_fit_pattern(header))
        return "number of entries";
    if (header->format > GN_FORMAT_PACKED_UPPER || !pattern_fits_format(header))
        return "format";
    return blob_size(header) == header->size ? NULL : "size";
}

GrB_Info blob_open(BlobHeader *header, const void *blob, uint64_t available) {
    TRY(check_envelope(blob, available));
    header_load(header, (const char *)blob + sizeof magic, header_fields);
    const char *fault = header_fault(header);
    if (fault)
        return FAIL(GrB_INVALID_OBJECT,
                    "the blob of a %" PRIu64 " x %" PRIu64 " matrix with %" PRIu64
                    " entries has an impossible %s",
                    header->rows, header->columns, header->entries, fault);
    return GrB_SUCCESS;
}

bool blob_header_is_sound(BlobHeader *header, const char *bytes, uint64_t available) {
    if (available < HEADER_BYTES || memcmp(bytes, magic, sizeof magic) != 0)
        return false;
    header_load(header, bytes + sizeof magic, header_fields);
    return header->size <= available && header->size % 8 == 0 && header->version == BLOB_VERSION &&
           !header_fault(header);
}

static int32_t sparsity_of(const BlobHeader *header) {
    switch (header->pattern) {
    case BLOB_LISTED_ROWS: return GxB_HYPERSPARSE;
    case BLOB_BITMAP: return GxB_BITMAP;
    case BLOB_FULL_BY_ROW:
    case BLOB_FULL_BY_COLUMN: return GxB_FULL;
    default: return GxB_SPARSE;
    }
}

// The blob has no settings of SuiteSparse's, so those are the defaults.
BlobFacts blob_facts(const char *bytes, const BlobHeader *header) {
    return (BlobFacts){
        .builtin = blob_builtin_type(header->type),
        .element_size = header->element_size,
        .rows = header->rows,
        .columns = header->columns,
        .name = {bytes + section_start(header, SECTION_NAME), header->name_length},
        .type_name = {bytes + section_start(header, SECTION_TYPE_NAME), header->type_name_length},
        .c_type_name = blob_text(""),
        .is_iso = header->is_iso,
        .sparsity = sparsity_of(header),
        .sparsity_control = GxB_AUTO_SPARSITY,
        .hyper_switch = form_defaults.hyper_switch,
        .bitmap_switch = form_defaults.bitmap_switches[GxB_NBITMAP_SWITCH - 1],
        .widths = {header->offset_width, header->row_width, header->column_width}};
}
