// GxB_Matrix_serialize and GxB_Vector_serialize write SuiteSparse's format, in the sparsity and orientation
// that the object reports. An array that the storage already has in that form is compressed where it lies.
#include "api/objects/container.h"
#include "api/objects/form.h"
#include "api/runtime/arenas.h"
#include "api/serialization/blob.h"
#include "api/serialization/rows_in_use.h"
#include "api/serialization/suitesparse_blob.h"
#include "base/threads.h"
#include "core/task/operand.h"

typedef struct {
    Scope scope;
    SuiteSparseBlob blob;
    int32_t method;
} Writer;

static void add_array(Writer *writer, ArrayRole array, const void *data, uint64_t count, size_t size) {
    if (!scope_failed(&writer->scope))
        writer->blob.arrays[array] = stored_compress(&writer->scope, data, count * size, writer->method);
}

// ---- The header

static void choose_widths(BlobFacts *facts, const Matrix *matrix, uint64_t entries) {
    for (size_t kind = 0; kind < WIDTH_COUNT; kind++) {
        BlobList list = facts_list_of(facts, kind);
        facts->hints[list] = matrix->form.width_hints[kind];
        facts->widths[list] =
            facts_have_lists(facts) ? (size_t)form_index_bits(matrix, kind, entries) / CHAR_BIT : 8;
    }
}

static BlobFacts facts_of(Scope *scope, Matrix *matrix, const Storage *lines) {
    bool is_matrix = matrix->object.kind == KIND_MATRIX;
    BlobFacts facts = {.builtin = matrix->type->code == TYPE_USER ? NULL : matrix->type,
                       .element_size = matrix->type->size,
                       .rows = is_matrix ? matrix->row_count : matrix->column_count,
                       .columns = is_matrix ? matrix->column_count : 1,
                       .name = blob_text(object_label(matrix, LABEL_NAME)),
                       .type_name = blob_text(object_label(matrix->type, LABEL_NAME)),
                       .c_type_name = blob_text(object_label(matrix->type, LABEL_C_NAME)),
                       .by_column = !is_matrix || matrix->by_column,
                       .is_iso = lines->iso || form_is_iso(scope, matrix),
                       .sparsity = form_sparsity(scope, matrix),
                       .sparsity_control = matrix->form.control,
                       .hyper_switch = matrix->form.hyper_switch,
                       .bitmap_switch = matrix->form.bitmap_switch};
    choose_widths(&facts, matrix, lines->entries);
    return facts;
}

// ---- Values

// Cells without entries get zeros, so that the blob holds nothing of what the memory held before.
static void clear_absent(Run values, const uint8_t *present, Range range) {
    for (uint64_t k = range.begin; present && k < range.end; k++)
        if (!present[k])
            memset(run_element(&values, k), 0, values.type->size);
}

static Run copy_values(Scope *scope, Run values, const uint8_t *present, uint64_t count) {
    Run copy = {.data = scope_array(scope, count, values.type->size), .type = values.type};
    if (scope_failed(scope))
        return copy;
    int parts = threads_for(count);
#pragma omp parallel for num_threads(parts)
    for (int part = 0; part < parts; part++) {
        Range range = range_part(count, parts, part);
        if (values.data)
            values_copy(run_from(copy, range.begin), run_from(values, range.begin), range.end - range.begin);
        clear_absent(copy, present, range);
    }
    blob_order_values(copy.data, count, copy.type);
    return copy;
}

static void add_values(Writer *writer, const Storage *storage, const uint8_t *present, uint64_t count) {
    Run values =
        storage_is_empty(storage) ? (Run){.type = storage->type} : host_read_values(&writer->scope, storage);
    if (scope_failed(&writer->scope))
        return;
    if (writer->blob.facts.is_iso) {
        const uint8_t *first = present ? memchr(present, 1, count) : NULL;
        values.data = first ? run_element(&values, (uint64_t)(first - present)) : values.data;
        present = NULL;
        count = 1;
    }
    if (present || HOST_IS_BIG_ENDIAN)
        values = copy_values(&writer->scope, values, present, count);
    add_array(writer, ARRAY_VALUES, values.data, count, storage->type->size);
}

// ---- Patterns

static void *zeros(Scope *scope, uint64_t count, size_t size) {
    void *array = scope_array(scope, count, size);
    return array ? memset(array, 0, count * size) : NULL;
}

static IndexList new_list(Writer *writer, BlobList list, uint64_t count) {
    size_t width = writer->blob.facts.widths[list];
    return (IndexList){scope_array(&writer->scope, count, width), width, .is_little_endian = true};
}

static void add_list(Writer *writer, BlobList list, IndexList indices, uint64_t count) {
    size_t width = writer->blob.facts.widths[list];
    if (count > 0 && (indices.width != width || (HOST_IS_BIG_ENDIAN && !indices.is_little_endian))) {
        IndexList copy = new_list(writer, list, count);
        if (!scope_failed(&writer->scope))
            list_copy(copy, indices, count);
        indices = copy;
    }
    add_array(writer, array_of_list(list), indices.data, count, width);
}

static void add_listed_lines(Writer *writer, const Storage *csr, Indices offsets) {
    uint64_t count = writer->blob.lines = writer->blob.lines_in_use;
    IndexList lines = new_list(writer, LIST_LINES, count), starts = new_list(writer, LIST_OFFSETS, count + 1);
    Indices listed = host_read_indices(&writer->scope, csr->rows);
    if (scope_failed(&writer->scope))
        return;
    if (count > 0)
        rows_in_use_write(lines, starts, offsets, listed, storage_lines(csr));
    else
        list_set(starts, 0, 0);
    add_list(writer, LIST_LINES, lines, count);
    add_list(writer, LIST_OFFSETS, starts, count + 1);
}

static void add_lists(Writer *writer, const Storage *lines) {
    Scope *scope = &writer->scope;
    SuiteSparseBlob *blob = &writer->blob;
    bool is_listed = blob->facts.sparsity == GxB_HYPERSPARSE;
    Storage sparse = operand_sparse(scope, lines), sorted = operand_sorted(scope, &sparse);
    sorted.owner = NULL;
    Storage csr = is_listed ? sorted : operand_unlisted(scope, &sorted);
    Indices offsets = host_read_indices(scope, csr.offsets);
    blob->lines_in_use = offsets.data ? rows_in_use_count(offsets, storage_lines(&csr)) : 0;
    size_t width = blob->facts.widths[LIST_OFFSETS];
    if (is_listed)
        add_listed_lines(writer, &csr, offsets);
    else if (offsets.data)
        add_list(writer, LIST_OFFSETS, list_of_indices(offsets), blob->lines + 1);
    else
        add_array(writer, ARRAY_OFFSETS, zeros(scope, blob->lines + 1, width), blob->lines + 1, width);
    add_list(writer, LIST_INDICES, list_of_indices(host_read_indices(scope, csr.columns)), csr.entries);
    add_values(writer, &csr, NULL, csr.entries);
}

static void add_cells(Writer *writer, const Storage *lines) {
    Scope *scope = &writer->scope;
    uint64_t cells = saturated_product(lines->row_count, lines->column_count);
    Storage dense = storage_is_empty(lines) ? *lines : operand_dense(scope, lines);
    const uint8_t *present = host_read(scope, dense.present);
    writer->blob.lines_in_use = cells > 0 ? lines->row_count : 0;
    if (writer->blob.facts.sparsity == GxB_BITMAP) {
        uint8_t *uniform = present ? NULL : scope_array(scope, cells, 1);
        present = uniform ? memset(uniform, !storage_is_empty(lines), cells) : present;
        add_array(writer, ARRAY_PRESENT, present, cells, 1);
    }
    add_values(writer, &dense, present, cells);
}

// ---- The whole blob

// Returns the entries with a row for each line. A vector is stored so already.
static Storage lines_of(Scope *scope, Matrix *matrix) {
    if (matrix->object.kind != KIND_MATRIX || !matrix->by_column)
        return counted_snapshot(scope, matrix);
    Storage storage = counted_snapshot(scope, matrix), lines = operand_transposed(scope, &storage);
    operand_count(scope, &lines);
    return lines;
}

static GrB_Info serialize(void **bytes, GrB_Index *size, Matrix *matrix, Kind kind, int arena,
                          GrB_Descriptor desc) {
    TRY(check_pointer(bytes, "the pointer to the blob"));
    TRY(check_pointer(size, "the size"));
    TRY(check_handle(matrix, kind_behind(matrix, kind), "the object"));
    TRY(check_optional(desc, KIND_DESCRIPTOR, "the descriptor"));
    TRY(check_arena(arena));
    *bytes = NULL;
    *size = 0;
    Writer writer = {.method = desc ? desc->compression : GxB_COMPRESSION_DEFAULT};
    Scope *scope = &writer.scope;
    Storage lines = lines_of(scope, matrix);
    writer.blob = (SuiteSparseBlob){
        .facts = facts_of(scope, matrix, &lines), .lines = lines.row_count, .entries = lines.entries};
    if (facts_have_lists(&writer.blob.facts))
        add_lists(&writer, &lines);
    else
        add_cells(&writer, &lines);
    char *blob =
        scope_failed(scope) ? NULL : memory_allocate_in(arena, suitesparse_blob_size(&writer.blob), 1).data;
    if (blob) {
        suitesparse_blob_write(blob, &writer.blob);
        *size = suitesparse_blob_size(&writer.blob);
        *bytes = blob;
    } else {
        scope_check(scope, GrB_OUT_OF_MEMORY);
    }
    return scope_close(scope);
}

GrB_Info GxB_Matrix_serialize(void **blob, GrB_Index *size, GrB_Matrix A, GrB_Descriptor desc) {
    return conclude_reading(__func__, A, KIND_MATRIX,
                            serialize(blob, size, (Matrix *)A, KIND_MATRIX, arena_for_data(), desc));
}

GrB_Info GxB_Vector_serialize(void **blob, GrB_Index *size, GrB_Vector u, GrB_Descriptor desc) {
    return conclude_reading(__func__, u, KIND_VECTOR,
                            serialize(blob, size, (Matrix *)u, KIND_VECTOR, arena_for_data(), desc));
}

GrB_Info GxB_Matrix_serialize_arena(void **blob, GrB_Index *size, GrB_Matrix A, int data_arena,
                                    GrB_Descriptor desc) {
    return conclude_reading(__func__, A, KIND_MATRIX,
                            serialize(blob, size, (Matrix *)A, KIND_MATRIX, data_arena, desc));
}

GrB_Info GxB_Vector_serialize_arena(void **blob, GrB_Index *size, GrB_Vector u, int data_arena,
                                    GrB_Descriptor desc) {
    return conclude_reading(__func__, u, KIND_VECTOR,
                            serialize(blob, size, (Matrix *)u, KIND_VECTOR, data_arena, desc));
}
