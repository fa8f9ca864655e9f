// More columns change only the shape, and so do more rows if the rows in use are listed. Otherwise each
// further row needs an offset. The offsets are then allocated with an eighth to spare, so that growing by one
// row at a time takes constant time on average.
#include "core/task/growth.h"

#include "base/tuning.h"
#include "core/task/host.h"
#include "core/task/operand.h"

enum { OFFSETS_PER_SPARE = 8 };

static bool needs_wider_indices(uint64_t old_size, uint64_t size) {
    return old_size <= tuning.narrow_limit && size > tuning.narrow_limit;
}

static bool can_grow(const Matrix *matrix, uint64_t rows, uint64_t columns) {
    const Storage *stored = &matrix->storage;
    bool keeps_offsets = !stored->offsets || stored->rows || !rows_are_worth_listing(rows, stored->entries);
    return rows >= matrix->row_count && columns >= matrix->column_count && !matrix->target &&
           !matrix->deferred && (matrix->format == GN_FORMAT_AUTO || matrix->format == GN_FORMAT_CSR) &&
           stored->format == FORMAT_CSR && !stored->is_csc && !stored->verify && keeps_offsets &&
           !needs_wider_indices(matrix->row_count, rows) &&
           !needs_wider_indices(matrix->column_count, columns);
}

static Buffer *longer_copy(Scope *scope, Buffer *offsets, uint64_t count) {
    Buffer *longer = scope_buffer(scope, count + count / OFFSETS_PER_SPARE, offsets->element_size);
    const void *from = host_read(scope, offsets);
    void *to = host_write(scope, longer);
    if (scope_failed(scope))
        return NULL;
    memory_copy(to, from, lesser(offsets->count, count) * offsets->element_size);
    longer->spare = longer->count - count;
    buffer_shorten(longer, count);
    return longer;
}

// A copy on the device has no room to spare, and another owner would see the change.
static bool lengthen(Buffer *offsets, uint64_t count) {
    pthread_mutex_lock(&offsets->lock);
    bool has_room = offsets->owners == 1 && !offsets->device && !offsets->mirror && offsets->count <= count &&
                    count - offsets->count <= offsets->spare;
    if (has_room) {
        offsets->spare -= count - offsets->count;
        offsets->count = count;
    }
    pthread_mutex_unlock(&offsets->lock);
    return has_room;
}

static Buffer *offsets_for(Scope *scope, const Storage *stored, uint64_t rows) {
    Buffer *longer =
        lengthen(stored->offsets, rows + 1) ? stored->offsets : longer_copy(scope, stored->offsets, rows + 1);
    Indices offsets = host_write_indices(scope, longer);
    for (uint64_t row = stored->row_count + 1; row <= rows && !scope_failed(scope); row++)
        index_set(offsets, row, stored->entries);
    return longer;
}

static void grow(Scope *scope, Matrix *matrix, uint64_t rows, uint64_t columns) {
    matrix_forget_derived(matrix);
    Storage grown = operand_stored(scope, matrix);
    if (grown.offsets && !grown.rows && rows > grown.row_count)
        grown.offsets = offsets_for(scope, &grown, rows);
    if (scope_failed(scope))
        return;
    matrix->row_count = grown.row_count = rows;
    matrix->column_count = grown.column_count = columns;
    matrix->resizes++;
    matrix->symmetric = false;
    matrix_restate(matrix, &grown);
    form_note_replacement(matrix, matrix->form.iso != ISO_NO);
}

bool grow_in_place(Scope *scope, Matrix *matrix, uint64_t rows, uint64_t columns) {
    pthread_mutex_lock(&matrix->lock);
    bool grows = can_grow(matrix, rows, columns);
    if (grows)
        grow(scope, matrix, rows, columns);
    pthread_mutex_unlock(&matrix->lock);
    return grows;
}
