// These functions make a matrix or a vector from a blob of either kind.
#include "api/objects/container.h"
#include "api/objects/form.h"
#include "api/serialization/blob_source.h"
#include "core/task/operand.h"

// Grapnel's blobs know a user-defined type by its GrB_NAME, and SuiteSparse's by its name in C.
static GrB_Info check_type_name(const Type *type, const OpenBlob *blob) {
    char cut[GxB_MAX_NAME_LEN];
    (void)snprintf(cut, sizeof cut, "%s", object_label(type, LABEL_C_NAME));
    const char *name = blob->is_suitesparse ? cut : object_label(type, LABEL_NAME);
    BlobText written = blob->is_suitesparse ? blob->facts.c_type_name : blob->facts.type_name;
    if (*name && written.length > 0 && !blob_text_is(written, name))
        return FAIL(GrB_DOMAIN_MISMATCH, "the blob is of the type \"%.*s\", and not of \"%.200s\"",
                    (int)lesser(written.length, 200), written.letters, name);
    return GrB_SUCCESS;
}

static GrB_Info settle_type(Type **type, const OpenBlob *blob) {
    Type *builtin = blob->facts.builtin;
    *type = *type ? *type : builtin;
    if (builtin && *type != builtin)
        return FAIL(GrB_DOMAIN_MISMATCH, "the blob is of %s, and not of %s", builtin->name,
                    name_of_type(*type));
    if (builtin)
        return GrB_SUCCESS;
    if (!*type || (*type)->code != TYPE_USER || (*type)->size != blob->facts.element_size)
        return FAIL(GrB_DOMAIN_MISMATCH,
                    "the blob needs a user-defined type of %" PRIu64 " bytes, and was given %s of %zu",
                    blob->facts.element_size, *type ? name_of_type(*type) : "no type",
                    *type ? (*type)->size : 0);
    return check_type_name(*type, blob);
}

// A vector is stored as the transpose of its blob's one column. A matrix keeps a blob's columns as they are,
// until an operation needs its rows.
static Storage read_entries(Scope *scope, Type *type, Kind kind, const OpenBlob *blob) {
    Storage lines = blob->is_suitesparse ? suitesparse_read_lines(scope, type, &blob->suitesparse)
                                         : grapnel_read_storage(scope, type, blob);
    if (scope_failed(scope) || blob->facts.by_column == (kind == KIND_VECTOR))
        return lines;
    if (kind == KIND_MATRIX)
        return storage_transposed_view(lines);
    Storage row = operand_transposed(scope, &lines);
    return operand_plain(scope, &row);
}

static void take_settings(Matrix *matrix, const BlobFacts *facts) {
    Form *form = &matrix->form;
    uint8_t control = facts->sparsity_control & GxB_AUTO_SPARSITY;
    form->control = control ? control : GxB_AUTO_SPARSITY;
    form->hyper_switch = facts->hyper_switch;
    form->bitmap_switch = facts->bitmap_switch;
    for (size_t kind = 0; kind < WIDTH_COUNT; kind++)
        form->width_hints[kind] = (uint8_t)facts->hints[facts_list_of(facts, kind)];
}

static void take_form(Matrix *matrix, const OpenBlob *blob) {
    const BlobFacts *facts = &blob->facts;
    bool is_matrix = matrix->object.kind == KIND_MATRIX;
    if (blob->is_suitesparse)
        take_settings(matrix, facts);
    else if (is_matrix)
        matrix->format = (gn_format)blob->header.format;
    if (is_matrix)
        matrix->by_column = facts->by_column;
    int sparsity = !is_matrix && facts_have_lists(facts) ? GxB_SPARSE : facts->sparsity;
    form_record(matrix, sparsity, facts->is_iso && !storage_is_empty(&matrix->storage));
}

static void make_object(Scope *scope, void *handle, Kind kind, Type *type, const OpenBlob *blob) {
    Storage storage = read_entries(scope, type, kind, blob);
    Matrix *matrix = container_of(scope, handle, kind, &storage);
    if (matrix) {
        take_form(matrix, blob);
        scope->status =
            object_set_label(matrix, LABEL_NAME, blob->facts.name.letters, blob->facts.name.length);
    }
    if (scope_failed(scope)) {
        object_release(matrix);
        memset(handle, 0, sizeof(Matrix *));
    }
}

static GrB_Info deserialize(void *handle, Kind kind, Type *type, const void *bytes, GrB_Index size,
                            GrB_Descriptor desc) {
    OpenBlob blob;
    TRY(check_new_handle(handle));
    TRY(check_optional(type, KIND_TYPE, "the type"));
    TRY(check_optional(desc, KIND_DESCRIPTOR, "the descriptor"));
    TRY(blob_open_either(&blob, bytes, size));
    TRY(settle_type(&type, &blob));
    if (kind == KIND_VECTOR && blob.facts.columns != 1)
        return FAIL(GrB_DIMENSION_MISMATCH, "the blob has %" PRIu64 " columns, and a vector has one",
                    blob.facts.columns);
    Scope scope = {0};
    make_object(&scope, handle, kind, type, &blob);
    return scope_close(&scope);
}

static GrB_Info deserialize_from(GrB_Matrix *A, Type *type, gn_blob_reader read, void *data,
                                 GrB_Index *size) {
    TRY(check_new_handle(A));
    TRY(check_optional(type, KIND_TYPE, "the type"));
    TRY(check_pointer(size, "the pointer to the size"));
    if (!read)
        return FAIL(GrB_NULL_POINTER, "the reader is NULL");
    BlobSource source = {.read = read, .data = data, .available = *size};
    OpenBlob blob = {0};
    Scope scope = {0};
    scope.status = blob_open_source(&scope, &blob, &source);
    if (!scope_failed(&scope))
        scope.status = settle_type(&type, &blob);
    if (!scope_failed(&scope))
        make_object(&scope, A, KIND_MATRIX, type, &blob);
    if (!scope_failed(&scope) && !blob.is_suitesparse)
        *size = blob.header.size;
    return scope_close(&scope);
}

GrB_Info gn_matrix_deserialize_from(GrB_Matrix *A, GrB_Type type, gn_blob_reader read, void *data,
                                    GrB_Index *size) {
    return status_in(__func__, deserialize_from(A, type, read, data, size));
}

GrB_Info GrB_Matrix_deserialize(GrB_Matrix *A, GrB_Type type, const void *blob, GrB_Index size) {
    return status_in(__func__, deserialize(A, KIND_MATRIX, type, blob, size, NULL));
}

GrB_Info GxB_Matrix_deserialize(GrB_Matrix *A, GrB_Type type, const void *blob, GrB_Index size,
                                GrB_Descriptor desc) {
    return status_in(__func__, deserialize(A, KIND_MATRIX, type, blob, size, desc));
}

GrB_Info GxB_Vector_deserialize(GrB_Vector *w, GrB_Type type, const void *blob, GrB_Index size,
                                GrB_Descriptor desc) {
    return status_in(__func__, deserialize(w, KIND_VECTOR, type, blob, size, desc));
}
