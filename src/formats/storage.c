#include "formats/storage.h"

#include "base/tuning.h"
#include "base/values.h"
#include "formats/cells.h"
#include "formats/expression.h"

bool rows_are_worth_listing(uint64_t row_count, uint64_t entries) {
    return row_count > tuning.unlisted_rows && row_count / tuning.rows_per_entry > entries;
}

uint64_t storage_cells(const Storage *storage) {
    if (storage->format == FORMAT_STRIDED)
        return band_cells(storage->layout.band, storage->row_count, storage->column_count);
    return saturated_product(storage->row_count, storage->column_count);
}

WideCount storage_exact_entries(const Storage *storage) {
    if (storage->entries < UINT64_MAX)
        return storage->entries;
    return band_exact_cells(storage_layout(storage).band, storage->row_count, storage->column_count);
}

uint64_t storage_positions(const Storage *storage) {
    return storage_has_cells(storage) ? storage_cells(storage) : storage->entries;
}

uint64_t storage_bytes_missing(const Storage *storage, bool on_device) {
    uint64_t bytes = 0;
    for (size_t k = 0; storage->expression && k < storage->expression->input_count; k++) {
        Storage input = storage->expression->inputs[k];
        input.offsets = input.columns = input.rows = NULL;
        bytes += storage_bytes_missing(&input, on_device);
    }
    if (storage->expression && !storage->expression->is_scatter)
        return bytes;
    for (size_t k = 0; k < STORAGE_BUFFERS; k++) {
        const Buffer *buffer = storage->buffers[k];
        bool travels = buffer && !buffer->was_spared && buffer != storage->tally &&
                       !(storage->iso && buffer == storage->values);
        if (travels && !(on_device ? buffer->on_device : buffer->on_host))
            bytes += storage_has_cells(storage)
                         ? lesser(buffer->count, storage_cells(storage)) * buffer->element_size
                         : buffer_bytes(buffer);
    }
    return bytes;
}

uint64_t storage_bytes(const Storage *storage) {
    uint64_t bytes = 0;
    for (size_t k = 0; k < STORAGE_BUFFERS; k++)
        bytes += storage->buffers[k] ? buffer_bytes(storage->buffers[k]) : 0;
    return bytes;
}

void storage_own(const Storage *storage) {
    for (size_t k = 0; k < STORAGE_BUFFERS; k++)
        if (storage->buffers[k])
            buffer_own(storage->buffers[k]);
}

void storage_disown(const Storage *storage) {
    for (size_t k = 0; k < STORAGE_BUFFERS; k++)
        if (storage->buffers[k])
            buffer_disown(storage->buffers[k]);
}

bool storage_shares_pattern(const Storage *a, const Storage *b) {
    return a->format == b->format && a->present == b->present && a->offsets == b->offsets &&
           a->columns == b->columns && a->rows == b->rows;
}

bool storage_write_value(const Storage *storage, void *values, uint64_t position, const void *value) {
    size_t size = storage->type->size;
    if (storage->iso)
        return storage->type->code != TYPE_USER && memcmp(values, value, size) == 0;
    element_copy((char *)values + position * size, value, size);
    return true;
}

void storage_set_count(Storage *storage, uint64_t entries) {
    if (!storage_has_cells(storage)) {
        // These were allocated for the bound, and nothing has looked at them since.
        buffer_shorten(storage->columns, entries);
        if (!storage->iso)
            buffer_shorten(storage->values, entries);
    }
    storage->entries = entries;
    storage->uncounted = false;
    storage->tally = NULL;
}
