// This file lays out a blob of SuiteSparse's: a header, the name in C of a user-defined type, the ends of the
// blocks of each array, those blocks, and two names.
#include "api/serialization/suitesparse_blob.h"

#include "api/serialization/blob.h"

// A version is 1,000,000 times its major number, plus 1,000 times its minor number, plus its patch.
enum { FIRST_VERSION = 5000000, VERSION_WITH_NAMES = 8001000, WRITTEN_VERSION = 10000000 };
enum { FIXED_BYTES = 160, VERSION_POSITION = 12, USER_TYPE_CODE = 14, LAST_SHARED_CODE = 13 };
enum { FORM_BY_COLUMN = 1, FORM_ISO = 2, FORM_PER_SPARSITY = 4 };

// The header's words that a SuiteSparseBlob does not keep as they are.
typedef struct {
    uint64_t size, encoding, version, line_length, line_count, hyper_switch, bitmap_switch, controls, form;
    SuiteSparseBlob blob;
} Header;

// clang-format off
#define WORD(name, width) {offsetof(Header, name), width}
#define LENGTH(array) WORD(blob.arrays[array].length, 8)
#define BLOCKS(array) WORD(blob.arrays[array].block_count, 4), WORD(blob.arrays[array].method, 4)
static const HeaderField header_fields[] = {
    WORD(size, 8), WORD(encoding, 4), WORD(version, 4), WORD(line_length, 8), WORD(line_count, 8),
    WORD(blob.lines, 8), WORD(blob.lines_in_use, 8), WORD(blob.entries, 8), WORD(blob.facts.element_size, 8),
    LENGTH(ARRAY_OFFSETS), LENGTH(ARRAY_LINES), LENGTH(ARRAY_PRESENT), LENGTH(ARRAY_INDICES), LENGTH(ARRAY_VALUES),
    WORD(hyper_switch, 4), WORD(bitmap_switch, 4), WORD(controls, 4), WORD(form, 4),
    BLOCKS(ARRAY_OFFSETS), BLOCKS(ARRAY_LINES), BLOCKS(ARRAY_PRESENT), BLOCKS(ARRAY_INDICES), BLOCKS(ARRAY_VALUES),
    {0}};
// clang-format on

// The encoding has the type's code in its lowest 4 bits, and the controls have the sparsity control in their
// lowest 8. Above those, each has 4 bits for each list, from the last list to the first.
enum { CODE_BITS = 4, CONTROL_BITS = 8, BITS_PER_LIST = 4, BITS_PER_HINT = 32 };

static unsigned shift_of(BlobList list, unsigned lowest) {
    return lowest + BITS_PER_LIST * (LIST_COUNT - 1 - list);
}

static uint64_t bits_at(uint64_t word, unsigned shift, unsigned count) {
    return word >> shift & ((1U << count) - 1);
}

// ---- Reading

// Where this blob has the highest byte of its size, Grapnel's signature has a letter.
bool suitesparse_blob_is_at(const void *bytes, uint64_t size) {
    const char *at = bytes;
    return size >= VERSION_POSITION + 4 && at[7] == 0 &&
           word_load(at + VERSION_POSITION, 4, true) >= FIRST_VERSION;
}

// Returns the name of the part of the header that is wrong, or NULL.
static const char *decode_facts(BlobFacts *facts, const Header *header) {
    uint64_t code = bits_at(header->encoding, 0, CODE_BITS), sparsity = header->form / FORM_PER_SPARSITY;
    facts->by_column = header->form & FORM_BY_COLUMN;
    facts->is_iso = header->form & FORM_ISO;
    facts->rows = facts->by_column ? header->line_length : header->line_count;
    facts->columns = facts->by_column ? header->line_count : header->line_length;
    facts->sparsity = (int32_t)sparsity;
    facts->sparsity_control = (int32_t)bits_at(header->controls, 0, CONTROL_BITS);
    facts->hyper_switch = (FloatBits){.bits = (uint32_t)header->hyper_switch}.real;
    facts->bitmap_switch = (FloatBits){.bits = (uint32_t)header->bitmap_switch}.real;
    uint64_t unknown_bits = header->encoding - code;
    for (BlobList list = 0; list < LIST_COUNT; list++) {
        uint64_t is_narrow = bits_at(header->encoding, shift_of(list, CODE_BITS), 1),
                 hint = bits_at(header->controls, shift_of(list, CONTROL_BITS), BITS_PER_LIST);
        unknown_bits -= is_narrow << shift_of(list, CODE_BITS);
        facts->widths[list] = is_narrow ? 4 : 8;
        facts->hints[list] = hint <= 2 ? (int32_t)hint * BITS_PER_HINT : 0;
    }
    if (code == 0 || code > USER_TYPE_CODE)
        return "type";
    facts->builtin = code == USER_TYPE_CODE ? NULL : blob_builtin_type(code);
    if (facts->builtin ? facts->element_size != facts->builtin->size : facts->element_size == 0)
        return "element size";
    if (unknown_bits != 0)
        return "width of indices";
    if (sparsity > GxB_FULL || __builtin_popcountll(sparsity) != 1)
        return "sparsity";
    return greater(facts->rows, facts->columns) > GrB_INDEX_MAX + 1 ? "shape" : NULL;
}

// Only a bitmap's count is taken from the header, since versions before 7.2.1 wrote no other.
static const char *settle_counts(Header *header) {
    SuiteSparseBlob *blob = &header->blob;
    const BlobFacts *facts = &blob->facts;
    uint64_t cells = saturated_product(facts->rows, facts->columns), positions = cells;
    uint64_t lengths[ARRAY_COUNT] = {[ARRAY_PRESENT] = facts->sparsity == GxB_BITMAP ? cells : 0};
    if (facts->sparsity == GxB_FULL)
        blob->entries = cells;
    if (facts_have_lists(facts)) {
        bool is_listed = facts->sparsity == GxB_HYPERSPARSE;
        if (is_listed ? blob->lines > header->line_count : blob->lines != header->line_count)
            return "number of lines";
        positions = blob->entries = blob->arrays[ARRAY_INDICES].length / facts->widths[LIST_INDICES];
        lengths[ARRAY_OFFSETS] = (blob->lines + 1) * facts->widths[LIST_OFFSETS];
        lengths[ARRAY_LINES] = is_listed ? blob->lines * facts->widths[LIST_LINES] : 0;
        lengths[ARRAY_INDICES] = positions * facts->widths[LIST_INDICES];
    }
    if (blob->entries > cells)
        return "number of entries";
    lengths[ARRAY_VALUES] = saturated_product(facts->is_iso ? 1 : positions, facts->element_size);
    // An iso matrix without entries may state the length of its value, and yet store none.
    if (positions == 0 && blob->arrays[ARRAY_VALUES].block_count == 0)
        lengths[ARRAY_VALUES] = blob->arrays[ARRAY_VALUES].length = 0;
    for (ArrayRole array = 0; array < ARRAY_COUNT; array++)
        if (blob->arrays[array].length != lengths[array])
            return "length of an array";
    return NULL;
}

typedef struct {
    const char *at;
    uint64_t left;
} Cursor;

// Returns NULL if fewer bytes are left.
static const char *take(Cursor *cursor, uint64_t bytes) {
    const char *start = cursor->at;
    if (bytes > cursor->left)
        return NULL;
    *cursor = (Cursor){start + bytes, cursor->left - bytes};
    return start;
}

static bool take_string(BlobText *text, Cursor *cursor) {
    *text = (BlobText){cursor->at, strnlen(cursor->at, cursor->left)};
    return take(cursor, text->length + 1) != NULL;
}

static const char *find_parts(SuiteSparseBlob *blob, Cursor cursor, bool has_names) {
    BlobFacts *facts = &blob->facts;
    facts->name = facts->type_name = facts->c_type_name = blob_text("");
    const char *c_name = facts->builtin ? "" : take(&cursor, GxB_MAX_NAME_LEN);
    if (!c_name)
        return "size";
    facts->c_type_name = (BlobText){c_name, strnlen(c_name, GxB_MAX_NAME_LEN - 1)};
    for (StoredArray *array = blob->arrays; array < blob->arrays + ARRAY_COUNT; array++) {
        array->ends = (IndexList){(void *)take(&cursor, 8 * array->block_count), 8, .is_little_endian = true};
        if (!array->ends.data)
            return "number of blocks";
    }
    for (StoredArray *array = blob->arrays; array < blob->arrays + ARRAY_COUNT; array++) {
        array->blocks = cursor.at;
        if (!stored_is_plausible(array, cursor.left))
            return "block";
        (void)take(&cursor, stored_bytes(array));
    }
    if (has_names && !(take_string(&facts->name, &cursor) && take_string(&facts->type_name, &cursor)))
        return "name";
    return NULL;
}

// SuiteSparse has no half precision, so that type is written as a user-defined one with its own names.
static bool is_half_precision(const BlobFacts *facts) {
    const Type *half = BUILTIN(FP16);
    return facts->element_size == half->size && blob_text_is(facts->type_name, half->name) &&
           blob_text_is(facts->c_type_name, object_label(half, LABEL_C_NAME));
}

GrB_Info suitesparse_blob_open(SuiteSparseBlob *blob, const void *bytes, uint64_t size) {
    uint64_t stated = word_load(bytes, 8, true);
    if (stated != size || size < FIXED_BYTES)
        return FAIL(GrB_INVALID_OBJECT,
                    "the blob is truncated or damaged: it has %" PRIu64 " bytes, and states %" PRIu64, size,
                    stated);
    Header header = {0};
    BlobFacts *facts = &header.blob.facts;
    header_load(&header, bytes, header_fields);
    const char *fault = decode_facts(facts, &header);
    fault = fault ? fault : settle_counts(&header);
    Cursor rest = {(const char *)bytes + FIXED_BYTES, size - FIXED_BYTES};
    fault = fault ? fault : find_parts(&header.blob, rest, header.version >= VERSION_WITH_NAMES);
    if (fault)
        return FAIL(GrB_INVALID_OBJECT,
                    "SuiteSparse's blob of a %" PRIu64 " x %" PRIu64 " matrix has an impossible %s",
                    facts->rows, facts->columns, fault);
    if (is_half_precision(facts))
        facts->builtin = BUILTIN(FP16);
    *blob = header.blob;
    return GrB_SUCCESS;
}

// ---- Writing

// The two formats number the built-in types alike.
static uint64_t type_code(const BlobFacts *facts) {
    uint64_t code = facts->builtin ? blob_type_code(facts->builtin) : USER_TYPE_CODE;
    return code <= LAST_SHARED_CODE ? code : USER_TYPE_CODE;
}

uint64_t suitesparse_blob_size(const SuiteSparseBlob *blob) {
    const BlobFacts *facts = &blob->facts;
    uint64_t size = FIXED_BYTES + (type_code(facts) == USER_TYPE_CODE ? GxB_MAX_NAME_LEN : 0);
    for (const StoredArray *array = blob->arrays; array < blob->arrays + ARRAY_COUNT; array++)
        size += 8 * array->block_count + stored_bytes(array);
    return size + facts->name.length + 1 + facts->type_name.length + 1;
}

static Header encode_header(const SuiteSparseBlob *blob) {
    const BlobFacts *facts = &blob->facts;
    Header header = {.size = suitesparse_blob_size(blob),
                     .encoding = type_code(facts),
                     .version = WRITTEN_VERSION,
                     .line_length = facts->by_column ? facts->rows : facts->columns,
                     .line_count = facts->by_column ? facts->columns : facts->rows,
                     .hyper_switch = (FloatBits){.real = facts->hyper_switch}.bits,
                     .bitmap_switch = (FloatBits){.real = facts->bitmap_switch}.bits,
                     .controls = (uint64_t)facts->sparsity_control,
                     .form = (uint64_t)facts->sparsity * FORM_PER_SPARSITY + (facts->is_iso ? FORM_ISO : 0) +
                             (facts->by_column ? FORM_BY_COLUMN : 0),
                     .blob = *blob};
    for (BlobList list = 0; list < LIST_COUNT; list++) {
        header.encoding |= (uint64_t)(facts->widths[list] == 4) << shift_of(list, CODE_BITS);
        header.controls |= (uint64_t)(facts->hints[list] / BITS_PER_HINT) << shift_of(list, CONTROL_BITS);
    }
    return header;
}

// Fills the room with the text and at least one zero, and returns its end.
static char *put_string(char *at, BlobText text, size_t room) {
    memset(at, 0, room);
    memcpy(at, text.letters, lesser(text.length, room - 1));
    return at + room;
}

void suitesparse_blob_write(char *bytes, const SuiteSparseBlob *blob) {
    const BlobFacts *facts = &blob->facts;
    Header header = encode_header(blob);
    header_store(bytes, &header, header_fields);
    char *at = bytes + FIXED_BYTES;
    if (type_code(facts) == USER_TYPE_CODE)
        at = put_string(at, facts->c_type_name, GxB_MAX_NAME_LEN);
    for (const StoredArray *array = blob->arrays; array < blob->arrays + ARRAY_COUNT; array++) {
        list_copy((IndexList){at, 8, .is_little_endian = true}, array->ends, array->block_count);
        at += 8 * array->block_count;
    }
    for (const StoredArray *array = blob->arrays; array < blob->arrays + ARRAY_COUNT; array++) {
        stored_copy(at, array);
        at += stored_bytes(array);
    }
    at = put_string(at, facts->name, facts->name.length + 1);
    (void)put_string(at, facts->type_name, facts->type_name.length + 1);
}
