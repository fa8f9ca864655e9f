// This writes a matrix into a blob. It chooses a pattern that is close to the matrix's storage, and whose
// size is in proportion to the entries.
#include "api/objects/container.h"
#include "api/serialization/blob_bitmap.h"
#include "api/serialization/rows_in_use.h"
#include "api/transfer/array.h"
#include "base/memory.h"
#include "core/task/operand.h"
#include "formats/adapter.h"

// Beyond this, a bit for each cell takes more space than a column for each entry.
enum { CELLS_PER_ENTRY = 32 };

typedef struct {
    BlobHeader header;
    Storage storage; // The storage is CSR if the pattern has lists.
    const char *name, *type_name;
} BlobContents;

static uint64_t width_for(uint64_t largest) {
    return largest <= UINT32_MAX ? 4 : 8;
}

// ---- Choosing the pattern

static void choose_lists(Scope *scope, BlobContents *contents) {
    BlobHeader *header = &contents->header;
    header->pattern = BLOB_LISTED_ROWS;
    if (storage_is_empty(&contents->storage))
        return;
    contents->storage = operand_sparse(scope, &contents->storage);
    Indices offsets = host_read_indices(scope, contents->storage.offsets);
    if (scope_failed(scope))
        return;
    uint64_t rows = storage_lines(&contents->storage), in_use = rows_in_use_count(offsets, rows);
    if (contents->storage.rows ||
        in_use * (header->row_width + header->offset_width) < rows * header->offset_width)
        header->listed_rows = in_use;
    else
        header->pattern = BLOB_ROWS;
}

// Returns BLOB_ROWS if lists are better.
static BlobPattern pattern_of_cells(const Storage *storage, gn_format format) {
    Storage shape = storage_empty(storage->type, storage->row_count, storage->column_count);
    uint64_t cells = storage_cells(&shape);
    // From 2^64 - 1 cells on, a blob has no pattern for a triangle or a bitmap.
    if (format_is_packed(format) && cells < UINT64_MAX)
        return format == GN_FORMAT_PACKED_LOWER ? BLOB_LOWER : BLOB_UPPER;
    if (fills_part(storage, GN_PART_WHOLE))
        return storage_layout(storage).by_column && !storage->iso ? BLOB_FULL_BY_COLUMN : BLOB_FULL_BY_ROW;
    if (cells == UINT64_MAX)
        return BLOB_ROWS;
    if (storage->row_count == storage->column_count && fills_part(storage, GN_PART_LOWER))
        return BLOB_LOWER;
    if (storage->row_count == storage->column_count && fills_part(storage, GN_PART_UPPER))
        return BLOB_UPPER;
    return cells / CELLS_PER_ENTRY <= storage->entries ? BLOB_BITMAP : BLOB_ROWS;
}

static BlobContents choose_contents(Scope *scope, Matrix *matrix) {
    BlobContents contents = {
        .storage = counted_snapshot(scope, matrix),
        .name = object_label(matrix_behind(matrix), LABEL_NAME),
        .type_name = matrix->type->code == TYPE_USER ? object_label(matrix->type, LABEL_NAME) : ""};
    const Storage *storage = &contents.storage;
    if (scope_failed(scope))
        return contents;
    // A wrapped array may be packed and yet hold only a part of its triangle.
    gn_format format = format_is_packed(matrix->format) && !storage_is_in(storage, matrix->format)
                           ? GN_FORMAT_AUTO
                           : matrix->format;
    contents.header =
        (BlobHeader){.version = BLOB_VERSION,
                     .element_size = matrix->type->size,
                     .type = blob_type_code(matrix->type),
                     .format = format,
                     .pattern = storage_has_cells(storage) ? pattern_of_cells(storage, format) : BLOB_ROWS,
                     .is_iso = storage->iso,
                     .row_width = width_for(storage->row_count),
                     .offset_width = width_for(storage->entries),
                     .column_width = width_for(storage->column_count),
                     .rows = storage->row_count,
                     .columns = storage->column_count,
                     .entries = storage->entries,
                     .name_length = strlen(contents.name),
                     .type_name_length = strlen(contents.type_name)};
    if (contents.header.pattern == BLOB_ROWS)
        choose_lists(scope, &contents);
    contents.header.size = blob_size(&contents.header);
    return contents;
}

// ---- Writing. Each of these fetches all that it needs before it touches the blob.

static void write_values(char *blob, const BlobHeader *header, Run values, uint64_t first) {
    memory_copy(blob + section_start(header, SECTION_VALUES), run_element(&values, first),
                section_bytes(header, SECTION_VALUES));
}

static void write_lists(Scope *scope, char *blob, const BlobContents *contents) {
    const BlobHeader *header = &contents->header;
    if (header->entries == 0) {
        list_set(section_list(blob, header, SECTION_OFFSETS), 0, 0);
        return;
    }
    Storage csr = operand_sorted(scope, &contents->storage);
    // Sorting may change which rows are listed, so they are taken from the storage that was measured.
    Indices offsets = host_read_indices(scope, contents->storage.offsets),
            listed = host_read_indices(scope, contents->storage.rows);
    Indices columns = host_read_indices(scope, csr.columns);
    Run values = host_read_values(scope, &csr);
    if (scope_failed(scope))
        return;
    if (header->pattern == BLOB_LISTED_ROWS)
        rows_in_use_write(section_list(blob, header, SECTION_ROWS),
                          section_list(blob, header, SECTION_OFFSETS), offsets, listed,
                          storage_lines(&contents->storage));
    else
        list_copy(section_list(blob, header, SECTION_OFFSETS), list_of_indices(offsets), header->rows + 1);
    list_copy(section_list(blob, header, SECTION_COLUMNS), list_of_indices(columns), header->entries);
    write_values(blob, header, values, 0);
}

static void write_cells(Scope *scope, char *blob, const BlobContents *contents) {
    Storage storage = contents->storage;
    gn_format format = blob_cell_format(&contents->header);
    if (!storage.iso && format_is_packed(format))
        storage = operand_as(scope, &storage, format, storage.type);
    else if (!storage.iso && !storage_is_tight(&storage))
        storage = operand_duplicate(scope, &storage);
    Run values = host_read_values(scope, &storage);
    if (!scope_failed(scope))
        write_values(blob, &contents->header, values, storage.iso ? 0 : storage_extent(&storage).begin);
}

static void write_bitmap(Scope *scope, char *blob, const BlobContents *contents) {
    const BlobHeader *header = &contents->header;
    Storage dense = operand_dense(scope, &contents->storage);
    const uint8_t *present = host_read(scope, dense.present);
    Run values = host_read_values(scope, header->is_iso ? &contents->storage : &dense);
    if (scope_failed(scope))
        return;
    Bitmap bitmap = bitmap_in(blob, header);
    bitmap_pack(&bitmap, present);
    if (header->is_iso)
        write_values(blob, header, values, 0);
    else
        bitmap_gather(&bitmap, blob + section_start(header, SECTION_VALUES), values);
}

static void write_blob(Scope *scope, char *blob, const BlobContents *contents) {
    const BlobHeader *header = &contents->header;
    if (header->pattern <= BLOB_LISTED_ROWS)
        write_lists(scope, blob, contents);
    else if (header->pattern == BLOB_BITMAP)
        write_bitmap(scope, blob, contents);
    else
        write_cells(scope, blob, contents);
    if (scope_failed(scope))
        return;
    memcpy(blob + section_start(header, SECTION_NAME), contents->name, header->name_length);
    memcpy(blob + section_start(header, SECTION_TYPE_NAME), contents->type_name, header->type_name_length);
    blob_order_values(blob + section_start(header, SECTION_VALUES), header->is_iso ? 1 : header->entries,
                      contents->storage.type);
    blob_seal(blob, header);
}

// If `blob` is NULL, this only measures the size.
static GrB_Info serialize(void *blob, GrB_Index *size, Matrix *matrix) {
    TRY(check_handle(matrix, KIND_MATRIX, "the matrix"));
    TRY(check_pointer(size, "the size"));
    Scope scope = {0};
    BlobContents contents = choose_contents(&scope, matrix);
    if (blob && !scope_failed(&scope) && *size < contents.header.size)
        scope.status = FAIL(GrB_INSUFFICIENT_SPACE, "the blob has room for %" PRIu64 " of %" PRIu64 " bytes",
                            *size, contents.header.size);
    if (blob && !scope_failed(&scope))
        write_blob(&scope, blob, &contents);
    if (!scope_failed(&scope))
        *size = contents.header.size;
    return scope_close(&scope);
}

GrB_Info GrB_Matrix_serializeSize(GrB_Index *size, GrB_Matrix A) {
    return conclude_reading(__func__, A, KIND_MATRIX, serialize(NULL, size, handle_as(A, KIND_MATRIX)));
}

GrB_Info GrB_Matrix_serialize(void *blob, GrB_Index *size, GrB_Matrix A) {
    GrB_Info status =
        blob ? serialize(blob, size, handle_as(A, KIND_MATRIX)) : check_pointer(blob, "the blob");
    return conclude_reading(__func__, A, KIND_MATRIX, status);
}
