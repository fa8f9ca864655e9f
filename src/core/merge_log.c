#include "core/merge_log.h"

#include "core/host.h"
#include "core/operand.h"
#include "core/tuples.h"

// The cells that the log sets, with their values, or those that it removes.
static Storage collect(Task *task, const Matrix *matrix, bool removed) {
    const Log *log = &matrix->log;
    Storage shape =
        storage_empty(removed ? BUILTIN(BOOL) : matrix->type, matrix->row_count, matrix->column_count);
    size_t size = shape.type->size;
    uint64_t *rows = host_write(task, task_buffer(task, log->count, sizeof *rows));
    uint64_t *columns = host_write(task, task_buffer(task, log->count, sizeof *columns));
    char *values = host_write(task, task_buffer(task, log->count, size));
    uint64_t count = 0;
    for (const Edit *edit = log->edits; !task_failed(task) && edit < log->edits + log->count; edit++)
        if (edit->removed == removed) {
            rows[count] = edit->row;
            columns[count] = edit->column;
            element_copy(values + count++ * size, removed ? &edit->removed : log_value(log, edit, size),
                         size);
        }
    Storage tuples = tuples_from_lists(task, shape, matrix->row_count == 1 ? NULL : rows, columns,
                                       (Run){.data = values, .type = shape.type}, count);
    return task_run(task, (Task){.operation = OPERATION_BUILD, .a = tuples});
}

static void write_into(Task *task, Matrix *matrix, Task write_back) {
    write_back.operation = OPERATION_WRITE_BACK;
    write_back.output = operand_stored(task, matrix);
    Storage merged = task_run(task, write_back);
    if (!task_failed(task))
        matrix_restate(matrix, &merged);
}

void merge_log(Task *task, Matrix *matrix) {
    Task scope = {.queue = task->queue, .status = task->status};
    Storage nothing = storage_empty(matrix->type, matrix->row_count, matrix->column_count);
    Storage removed = storage_is_empty(&matrix->storage) ? nothing : collect(&scope, matrix, true);
    Storage set = collect(&scope, matrix, false);
    if (!storage_is_empty(&removed))
        write_into(&scope, matrix, (Task){.a = nothing, .mask = {removed, .structural = true}});
    if (!storage_is_empty(&set))
        write_into(&scope, matrix, (Task){.a = set, .accum = function_builtin(OP_SECOND, matrix->type)});
    if (!task_failed(&scope))
        log_clear(&matrix->log);
    task_check(task, task_close(&scope));
}
