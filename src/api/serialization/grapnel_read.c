// This reads the entries of one of Grapnel's blobs. The checksum refuses damage, and the checks here refuse
// what a faulty writer sealed.
#include "api/serialization/blob_bitmap.h"
#include "api/serialization/blob_source.h"
#include "base/memory.h"
#include "core/task/operand.h"

static const char *section_of(const OpenBlob *blob, Section section) {
    return blob->bytes + section_start(&blob->header, section);
}

// ---- Values

static void read_values(Scope *scope, Storage *storage, const OpenBlob *blob) {
    uint64_t count = storage->iso ? 1 : storage->entries;
    storage->values = scope_buffer(scope, count, storage->type->size);
    Run values = host_write_values(scope, storage);
    if (scope_failed(scope))
        return;
    memory_copy(values.data, section_of(blob, SECTION_VALUES), count * storage->type->size);
    blob_settle_values(values, count);
}

// ---- Patterns

// Refuses an index that is not below the limit.
static Buffer *read_list(Scope *scope, const OpenBlob *blob, Section section, uint64_t count,
                         uint64_t limit) {
    Buffer *buffer = scope_indices(scope, count, limit);
    Indices indices = host_write_indices(scope, buffer);
    blob_copy_list(scope, indices, section_list(blob->bytes, &blob->header, section), count, limit);
    return buffer;
}

static void copy_lists(Scope *scope, Storage *storage, const OpenBlob *blob) {
    const BlobHeader *header = &blob->header;
    bool is_listed = header->pattern == BLOB_LISTED_ROWS;
    uint64_t lines = is_listed ? header->listed_rows : header->rows;
    IndexList listed = is_listed ? section_list(blob->bytes, header, SECTION_ROWS) : (IndexList){0};
    blob_check_lines(scope, section_list(blob->bytes, header, SECTION_OFFSETS), listed, lines,
                     header->entries, is_listed);
    if (header->entries == 0)
        return;
    storage->rows = is_listed ? read_list(scope, blob, SECTION_ROWS, lines, header->rows) : NULL;
    storage->offsets = read_list(scope, blob, SECTION_OFFSETS, lines + 1, header->entries + 1);
    storage->columns = read_list(scope, blob, SECTION_COLUMNS, header->entries, header->columns);
    read_values(scope, storage, blob);
}

static void read_lists(Scope *scope, Storage *storage, const OpenBlob *blob) {
    (blob->source ? blob_read_source : copy_lists)(scope, storage, blob);
    if (scope_failed(scope) || storage_is_empty(storage))
        return;
    blob_check_columns(scope, storage);
    *storage = blob_relisted(scope, storage);
}

static void read_bitmap(Scope *scope, Storage *storage, const OpenBlob *blob) {
    Bitmap bitmap = bitmap_in(blob->bytes, &blob->header);
    bool has_spare_bits = bitmap.bits[bitmap.bytes - 1] >> ((bitmap.cells - 1) % 8) > 1;
    if (bitmap_tally(&bitmap) != storage->entries || has_spare_bits)
        blob_refuse(scope, "bitmap does not have a bit for each entry");
    storage->format = FORMAT_DENSE;
    storage->present = scope_buffer(scope, bitmap.cells, 1);
    uint8_t *present = host_write(scope, storage->present);
    if (present)
        bitmap_unpack(&bitmap, present);
    if (storage->iso) {
        read_values(scope, storage, blob);
        return;
    }
    storage->values = scope_buffer(scope, bitmap.cells, storage->type->size);
    Run values = host_write_values(scope, storage);
    if (scope_failed(scope))
        return;
    bitmap_scatter(&bitmap, values, section_of(blob, SECTION_VALUES));
    blob_settle_values(values, bitmap.cells);
}

static void read_cells(Scope *scope, Storage *storage, const OpenBlob *blob) {
    gn_format format = blob_cell_format(&blob->header);
    read_values(scope, storage, blob);
    // A layout cannot count the cells of the largest constant matrices.
    if (format == GN_FORMAT_DENSE_BY_ROW)
        storage->format = FORMAT_DENSE;
    else
        *storage =
            storage_laid_out(*storage, layout_of_format(format, storage->row_count, storage->column_count));
}

Storage grapnel_read_storage(Scope *scope, Type *type, const OpenBlob *blob) {
    const BlobHeader *header = &blob->header;
    Storage storage = storage_empty(type, header->rows, header->columns);
    storage.entries = header->entries;
    storage.iso = header->is_iso;
    if (header->pattern <= BLOB_LISTED_ROWS)
        read_lists(scope, &storage, blob);
    else if (header->pattern == BLOB_BITMAP)
        read_bitmap(scope, &storage, blob);
    else
        read_cells(scope, &storage, blob);
    if (scope_failed(scope))
        return storage;
    storage = storage_simplified(storage);
    gn_format format = (gn_format)header->format;
    return storage_is_in(&storage, format) ? storage : operand_as(scope, &storage, format, type);
}
