#include "core/claims.h"
#include "core/host.h"
#include "core/operand.h"

// pattern_find, by reading single elements from wherever they are.
static uint64_t find(Task *task, const Storage *storage, uint64_t row, uint64_t column) {
    if (storage_is_empty(storage))
        return NOWHERE;
    if (storage_has_cells(storage)) {
        Layout layout = storage_layout(storage);
        uint64_t cell = layout_position(layout, row, column);
        uint8_t present = band_holds(layout.band, row, column);
        if (present && storage->present)
            host_peek(task, storage->present, cell, &present);
        return present ? cell : NOWHERE;
    }
    uint64_t begin = host_peek_index(task, storage->offsets, row),
             end = host_peek_index(task, storage->offsets, row + 1);
    while (begin < end && !task_failed(task)) {
        uint64_t middle = begin + (end - begin) / 2, found = host_peek_index(task, storage->columns, middle);
        if (found == column)
            return middle;
        if (found < column)
            begin = middle + 1;
        else
            end = middle;
    }
    return NOWHERE;
}

static GrB_Info read_stored(void *value, Matrix *matrix, uint64_t row, uint64_t column) {
    Task scope = {0};
    Storage stored = operand_stored(&scope, matrix), storage = operand_sorted(&scope, &stored);
    uint64_t position = find(&scope, &storage, row, column);
    if (position != NOWHERE)
        host_peek(&scope, storage.values, storage.iso ? 0 : position, value);
    TRY(task_close(&scope));
    return position == NOWHERE ? GrB_NO_VALUE : GrB_SUCCESS;
}

GrB_Info element_read(void *value, Matrix *matrix, uint64_t row, uint64_t column) {
    TRY(claims_await(matrix, false));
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
