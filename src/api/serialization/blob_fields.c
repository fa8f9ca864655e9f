// These functions answer questions about a blob of either kind from its header, without reading its entries.
#include "api/check.h"
#include "api/serialization/blob_reader.h"

static GrB_Info open_facts(BlobFacts *facts, const void *bytes, uint64_t size, const void *destination) {
    OpenBlob blob;
    TRY(check_running());
    TRY(check_pointer(destination, "the pointer to the value"));
    TRY(blob_open_either(&blob, bytes, size));
    *facts = blob.facts;
    if (facts->builtin) {
        facts->type_name = blob_text(facts->builtin->name);
        facts->c_type_name = blob_text(object_label(facts->builtin, LABEL_C_NAME));
    }
    return GrB_SUCCESS;
}

static int32_t bits_of(const BlobFacts *facts, size_t kind) {
    return (int32_t)(CHAR_BIT * facts->widths[facts_list_of(facts, kind)]);
}

static GrB_Info read_number(int32_t *number, const BlobFacts *facts, int field) {
    if (field == GrB_EL_TYPE_CODE && facts->builtin)
        return GrB_Type_get_INT32(facts->builtin, number, field);
    switch (field) {
    case GrB_EL_TYPE_CODE: *number = GrB_UDT_CODE; break;
    case GrB_STORAGE_ORIENTATION_HINT: *number = facts->by_column ? GrB_COLMAJOR : GrB_ROWMAJOR; break;
    case GxB_FORMAT: *number = facts->by_column ? GxB_BY_COL : GxB_BY_ROW; break;
    case GxB_SPARSITY_STATUS: *number = facts->sparsity; break;
    case GxB_SPARSITY_CONTROL: *number = facts->sparsity_control; break;
    case GxB_ISO: *number = facts->is_iso; break;
    case GxB_OFFSET_INTEGER_BITS: *number = bits_of(facts, WIDTH_OF_OFFSETS); break;
    case GxB_ROWINDEX_INTEGER_BITS: *number = bits_of(facts, WIDTH_OF_ROWS); break;
    case GxB_COLINDEX_INTEGER_BITS: *number = bits_of(facts, WIDTH_OF_COLUMNS); break;
    case GxB_OFFSET_INTEGER_HINT: *number = facts->hints[LIST_OFFSETS]; break;
    case GxB_ROWINDEX_INTEGER_HINT: *number = facts->hints[facts_list_of(facts, WIDTH_OF_ROWS)]; break;
    case GxB_COLINDEX_INTEGER_HINT: *number = facts->hints[facts_list_of(facts, WIDTH_OF_COLUMNS)]; break;
    default: return FAIL(GrB_INVALID_VALUE, "a blob has no field %d that is a number", field);
    }
    return GrB_SUCCESS;
}

static GrB_Info read_text(BlobText *text, const BlobFacts *facts, int field) {
    if (field != GrB_NAME && field != GrB_EL_TYPE_STRING && field != GxB_JIT_C_NAME)
        return FAIL(GrB_INVALID_VALUE, "a blob has no field %d that is a string", field);
    *text = field == GrB_NAME ? facts->name : field == GxB_JIT_C_NAME ? facts->c_type_name : facts->type_name;
    return GrB_SUCCESS;
}

static GrB_Info get_number(const void *blob, int32_t *number, int field, size_t size) {
    BlobFacts facts;
    TRY(open_facts(&facts, blob, size, number));
    return read_number(number, &facts, field);
}

static GrB_Info get_scalar(const void *blob, GrB_Scalar scalar, int field, size_t size) {
    BlobFacts facts;
    TRY(open_facts(&facts, blob, size, scalar));
    if (field == GxB_HYPER_SWITCH || field == GxB_BITMAP_SWITCH)
        return GrB_Scalar_setElement_FP32(scalar, field == GxB_HYPER_SWITCH ? facts.hyper_switch
                                                                            : facts.bitmap_switch);
    int32_t number = 0;
    TRY(read_number(&number, &facts, field));
    return GrB_Scalar_setElement_INT32(scalar, number);
}

static GrB_Info get_text(const void *blob, char *string, int field, size_t size) {
    BlobFacts facts;
    BlobText text;
    TRY(open_facts(&facts, blob, size, string));
    TRY(read_text(&text, &facts, field));
    memcpy(string, text.letters, text.length);
    string[text.length] = '\0';
    return GrB_SUCCESS;
}

static GrB_Info get_size(const void *blob, size_t *room, int field, size_t size) {
    BlobFacts facts;
    BlobText text;
    TRY(open_facts(&facts, blob, size, room));
    TRY(read_text(&text, &facts, field));
    *room = text.length + 1;
    return GrB_SUCCESS;
}

GrB_Info GxB_Serialized_get_INT32(const void *blob, int32_t *value, int field, size_t size) {
    return status_in(__func__, get_number(blob, value, field, size));
}

GrB_Info GxB_Serialized_get_Scalar(const void *blob, GrB_Scalar value, int field, size_t size) {
    return status_in(__func__, get_scalar(blob, value, field, size));
}

GrB_Info GxB_Serialized_get_String(const void *blob, char *value, int field, size_t size) {
    return status_in(__func__, get_text(blob, value, field, size));
}

GrB_Info GxB_Serialized_get_SIZE(const void *blob, size_t *value, int field, size_t size) {
    return status_in(__func__, get_size(blob, value, field, size));
}

GrB_Info GxB_Serialized_get_VOID(const void *blob, void *value, int field, size_t size) {
    (void)blob, (void)value, (void)size;
    return status_in(__func__,
                     FAIL(GrB_INVALID_VALUE, "a blob has no field %d that is read as bytes", field));
}

GrB_Info GxB_deserialize_type_name(char *name, const void *blob, GrB_Index size) {
    return status_in(__func__, get_text(blob, name, GxB_JIT_C_NAME, size));
}
