#include "core/merge_log.h"

#include "core/conform.h"
#include "core/host.h"
#include "core/operand.h"
#include "core/tuples.h"

// Cells in column order, or packed, are updated in place as one row, if every edit is among them.
static bool is_edited_flat(const Matrix *matrix, const Storage *stored) {
    if (stored->format != FORMAT_STRIDED || stored->iso || !storage_fills_buffers(stored))
        return false;
    for (const Edit *edit = matrix->log.edits; edit < matrix->log.edits + matrix->log.count; edit++)
        if (!band_holds(stored->layout.band, edit->row, edit->column))
            return false;
    return true;
}

// The cells that the log sets, with their values, or those that it removes. With a layout, their positions in
// it.
static Storage collect(Task *task, const Matrix *matrix, const Storage *target, const Layout *flat,
                       bool removed) {
    const Log *log = &matrix->log;
    Storage shape =
        storage_empty(removed ? BUILTIN(BOOL) : matrix->type, target->row_count, target->column_count);
    size_t size = shape.type->size;
    uint64_t *rows = task_array(task, log->count, sizeof *rows);
    uint64_t *columns = task_array(task, log->count, sizeof *columns);
    char *values = task_array(task, log->count, size);
    uint64_t count = 0;
    for (const Edit *edit = log->edits; !task_failed(task) && edit < log->edits + log->count; edit++)
        if (edit->removed == removed) {
            rows[count] = edit->row;
            columns[count] = flat ? layout_position(*flat, edit->row, edit->column) : edit->column;
            element_copy(values + count++ * size, removed ? &edit->removed : log_value(log, edit, size),
                         size);
        }
    Storage tuples = tuples_from_lists(task, shape, target->row_count == 1 ? NULL : rows, columns,
                                       (Run){.data = values, .type = shape.type}, count);
    return task_run(task, (Task){.operation = OPERATION_BUILD, .a = tuples});
}

static Storage written(Task *task, Storage output, Task write_back) {
    write_back.operation = OPERATION_WRITE_BACK;
    write_back.output = output;
    return task_run(task, write_back);
}

void merge_log(Task *task, Matrix *matrix) {
    Task scope = {.status = task->status};
    Storage stored = operand_stored(&scope, matrix), merged = stored;
    const Layout *flat = is_edited_flat(matrix, &stored) ? &stored.layout : NULL;
    if (flat) {
        merged = storage_flattened(stored);
        merged.owner = matrix;
    }
    Storage nothing = storage_empty(matrix->type, merged.row_count, merged.column_count);
    Storage removed = storage_is_empty(&stored) ? nothing : collect(&scope, matrix, &merged, flat, true);
    Storage set = collect(&scope, matrix, &merged, flat, false);
    if (!storage_is_empty(&removed))
        merged = written(&scope, merged, (Task){.a = nothing, .mask = {removed, .structural = true}});
    if (!storage_is_empty(&set))
        merged =
            written(&scope, merged, (Task){.a = set, .accum = function_builtin(OP_SECOND, matrix->type)});
    if (flat && !task_failed(&scope))
        merged = storage_shaped_like(merged, &stored);
    gn_format format = matrix->format;
    conform(&scope, matrix, &merged, &format);
    if (!task_failed(&scope)) {
        matrix->format = format;
        matrix_restate(matrix, &merged);
        log_clear(&matrix->log);
    }
    task_check(task, task_close(&scope));
}
