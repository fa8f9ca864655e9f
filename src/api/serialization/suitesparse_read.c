// This reads the entries of one of SuiteSparse's blobs. Such a blob has no checksum, so every list is
// checked. Its arrays are laid out as a storage's buffers are, and most are decompressed straight into those.
#include "api/serialization/blob_reader.h"
#include "base/threads.h"

// A list passes through scratch memory only if it is compressed and its width must change.
static Buffer *read_list(Scope *scope, const SuiteSparseBlob *blob, BlobList list, uint64_t limit) {
    const StoredArray *array = &blob->arrays[array_of_list(list)];
    IndexList from = {(void *)array->blocks, blob->facts.widths[list], .is_little_endian = true};
    uint64_t count = array->length / from.width;
    Buffer *buffer = scope_indices(scope, count, limit), *scratch = NULL;
    Indices indices = host_write_indices(scope, buffer);
    if (stored_is_compressed(array)) {
        if (list_of_indices(indices).width != from.width)
            scratch = scope_buffer(scope, count, from.width);
        from.data = scratch ? host_write(scope, scratch) : indices.data;
        stored_expand(scope, from.data, array);
    }
    blob_copy_list(scope, indices, from, count, limit);
    scope_unpin(scope, scratch);
    return buffer;
}

static void read_lists(Scope *scope, Storage *storage, const SuiteSparseBlob *blob) {
    bool is_listed = blob->facts.sparsity == GxB_HYPERSPARSE;
    storage->offsets = read_list(scope, blob, LIST_OFFSETS, blob->entries + 1);
    storage->rows =
        is_listed && blob->lines > 0 ? read_list(scope, blob, LIST_LINES, storage->row_count) : NULL;
    IndexList offsets = list_of_indices(host_read_indices(scope, storage->offsets)),
              lines = list_of_indices(host_read_indices(scope, storage->rows));
    if (!scope_failed(scope))
        blob_check_lines(scope, offsets, lines, blob->lines, blob->entries, 0);
    if (blob->entries == 0)
        return;
    storage->columns = read_list(scope, blob, LIST_INDICES, storage->column_count);
    blob_check_columns(scope, storage);
}

static void read_present(Scope *scope, Storage *storage, const StoredArray *array) {
    storage->present = scope_buffer(scope, array->length, 1);
    uint8_t *present = host_write(scope, storage->present), all_bits = 0;
    stored_expand(scope, present, array);
    if (scope_failed(scope))
        return;
    uint64_t count = 0, cells = array->length;
#pragma omp parallel for num_threads(threads_for(cells / 8)) reduction(+ : count) reduction(| : all_bits)
    for (uint64_t cell = 0; cell < cells; cell++) {
        count += present[cell];
        all_bits |= present[cell];
    }
    if (all_bits > 1 || count != storage->entries)
        blob_refuse(scope, "bitmap does not have a 1 for each entry");
}

static void read_values(Scope *scope, Storage *storage, const StoredArray *array) {
    uint64_t count = array->length / storage->type->size;
    storage->values = scope_buffer(scope, count, storage->type->size);
    Run values = host_write_values(scope, storage);
    stored_expand(scope, values.data, array);
    if (!scope_failed(scope))
        blob_settle_values(values, count);
}

Storage suitesparse_read_lines(Scope *scope, Type *type, const SuiteSparseBlob *blob) {
    const BlobFacts *facts = &blob->facts;
    Storage empty = storage_empty(type, facts->rows, facts->columns);
    empty = facts->by_column ? storage_flipped(empty) : empty;
    Storage storage = empty;
    storage.format = facts_have_lists(facts) ? FORMAT_CSR : FORMAT_DENSE;
    storage.entries = blob->entries;
    storage.iso = facts->is_iso;
    if (facts_have_lists(facts))
        read_lists(scope, &storage, blob);
    else if (blob->arrays[ARRAY_PRESENT].length > 0)
        read_present(scope, &storage, &blob->arrays[ARRAY_PRESENT]);
    if (blob->entries == 0)
        return empty;
    read_values(scope, &storage, &blob->arrays[ARRAY_VALUES]);
    if (scope_failed(scope))
        return empty;
    return facts_have_lists(facts) ? blob_relisted(scope, &storage) : storage_simplified(storage);
}
