#include "core/task/element.h"

#include "core/schedule/access_order.h"
#include "core/task/host.h"
#include "core/task/operand.h"
#include "formats/adapter.h"

// Returns the position of the key among these rising indices, or NOWHERE.
static uint64_t search(Scope *scope, Buffer *indices, Range range, uint64_t key) {
    if (indices->on_host && !scope_failed(scope)) {
        Indices sorted = host_read_indices(scope, indices);
        uint64_t rank = lower_bound(sorted, range.begin, range.end, key);
        return rank < range.end && index_at(sorted, rank) == key ? rank : NOWHERE;
    }
    while (range.begin < range.end && !scope_failed(scope)) {
        uint64_t middle = range.begin + (range.end - range.begin) / 2,
                 found = host_peek_index(scope, indices, middle);
        if (found == key)
            return middle;
        if (found < key)
            range.begin = middle + 1;
        else
            range.end = middle;
    }
    return NOWHERE;
}

uint64_t element_position(Scope *scope, const Storage *storage, uint64_t row, uint64_t column) {
    if (storage_is_empty(storage))
        return NOWHERE;
    if (storage_has_cells(storage)) {
        Layout layout = storage_layout(storage);
        uint64_t cell = layout_position(layout, row, column);
        uint8_t present = band_holds(layout.band, row, column);
        if (present && storage->present)
            host_peek(scope, storage->present, cell, &present);
        return present ? cell & CELL_POSITION_MASK : NOWHERE;
    }
    uint64_t line =
        storage->rows ? search(scope, storage->rows, (Range){0, storage_lines(storage)}, row) : row;
    if (line == NOWHERE)
        return NOWHERE;
    Range positions = {host_peek_index(scope, storage->offsets, line),
                       host_peek_index(scope, storage->offsets, line + 1)};
    return search(scope, storage->columns, positions, column);
}

// The matrix's lock keeps its buffers alive, and a peek needs no pin.
static GrB_Info read_stored(void *value, Matrix *matrix, uint64_t row, uint64_t column) {
    Scope scope;
    scope_open(&scope);
    const Storage *storage = &matrix->storage;
    Storage sorted;
    if (!matrix_is_settled(matrix) || storage->unsorted ||
        (storage->uncounted && !storage_has_cells(storage))) {
        Storage stored = operand_stored(&scope, matrix);
        sorted = operand_sorted(&scope, &stored);
        storage = &sorted;
    }
    uint64_t position = element_position(&scope, storage, row, column);
    if (position != NOWHERE)
        host_peek(&scope, storage->values, storage->iso ? 0 : position, value);
    TRY(scope_close(&scope));
    return position == NOWHERE ? GrB_NO_VALUE : GrB_SUCCESS;
}

GrB_Info element_read(void *value, Matrix *matrix, uint64_t row, uint64_t column) {
    matrix = cell_behind(matrix, &row, &column);
    TRY(access_await(matrix, false));
    pthread_mutex_lock(&matrix->lock);
    const Edit *edit = log_find(&matrix->log, row, column);
    GrB_Info status = !edit           ? read_stored(value, matrix, row, column)
                      : edit->removed ? GrB_NO_VALUE
                                      : GrB_SUCCESS;
    if (edit && !edit->removed)
        memcpy(value, log_value(&matrix->log, edit, matrix->type->size), matrix->type->size);
    pthread_mutex_unlock(&matrix->lock);
    return status;
}
