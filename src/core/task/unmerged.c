// A count looks up each edit once, and the log keeps the sum. A read of a few rows extracts them from the
// storage, and applies the edits that fall in them. Each such read goes through the whole log, so the log
// keeps the work spent on them, and is merged once that equals a pass over the matrix. The reads then cost at
// most twice as much as with the best moment to merge.
#include "core/task/unmerged.h"

#include "base/tuning.h"
#include "core/schedule/access_order.h"
#include "core/task/edit_log.h"
#include "core/task/element.h"
#include "core/task/host.h"
#include "core/task/operand.h"
#include "formats/adapter.h"

// A step is what a merge spends on one entry.
enum { EDITS_PER_STEP = 2, STEPS_PER_ENTRY_READ = 2 };

bool has_unmerged_edits(Scope *scope, Matrix *matrix) {
    if (matrix && !scope_failed(scope))
        scope->status = access_await(matrix, false);
    if (!matrix || scope_failed(scope))
        return false;
    pthread_mutex_lock(&matrix->lock);
    bool has_edits = matrix->log.count > 0;
    pthread_mutex_unlock(&matrix->lock);
    return has_edits;
}

uint64_t entries_bound(Matrix *matrix) {
    matrix = matrix_behind(matrix);
    uint64_t cells = saturated_product(matrix->row_count, matrix->column_count);
    if (access_await(matrix, false) != GrB_SUCCESS)
        return cells;
    pthread_mutex_lock(&matrix->lock);
    uint64_t stored = matrix->deferred ? cells : lesser(matrix->storage.entries, cells);
    uint64_t bound = stored + lesser(matrix->log.count, cells - stored);
    pthread_mutex_unlock(&matrix->lock);
    return bound;
}

// ---- Counting

bool unmerged_count(Matrix *matrix, uint64_t *entries) {
    Log *log = &matrix->log;
    if (matrix->storage.entries > INT64_MAX || log->count > matrix->storage.entries ||
        !lookups_beat_merge(&matrix->storage, log->count - log->counted))
        return false;
    Scope scope = {0};
    Storage stored = operand_stored(&scope, matrix);
    operand_count(&scope, &stored);
    Storage sorted = operand_sorted(&scope, &stored);
    while (log->counted < log->count) {
        const Edit *edit = &log->edits[log->counted];
        bool is_stored = element_position(&scope, &sorted, edit->row, edit->column) != NOWHERE;
        if (scope_failed(&scope))
            break;
        log->growth += !edit->removed - is_stored;
        log->counted++;
    }
    if (scope_close(&scope) != GrB_SUCCESS)
        return false;
    *entries = stored.entries + (uint64_t)log->growth;
    return true;
}

// ---- Lists of rows

Selection columns_in_use(const Storage *storage, uint64_t size) {
    if (!storage_exists(storage) || storage_has_cells(storage) || storage->expression || storage->uncounted ||
        (storage->columns && storage->columns->count != storage->entries))
        return selection_of_range(0, size);
    return selection_of_list(storage->columns, storage->row_count == 1 && !storage->unsorted);
}

static Buffer *list_of_range(Scope *scope, const Selection *range, uint64_t size) {
    Buffer *list = scope_indices(scope, range->count, size);
    Indices indices = host_write_indices(scope, list);
    Picks picks = host_picks(scope, range);
    for (uint64_t k = 0; k < range->count && !scope_failed(scope); k++)
        index_set(indices, k, pick_at(picks, k));
    return list;
}

Buffer *distinct_picks(Scope *scope, Selection picks, uint64_t size) {
    Buffer *list = picks.list ? picks.list : list_of_range(scope, &picks, size);
    if (picks.is_rising || picks.count == 1)
        return list;
    Storage tuples = scope_constant(scope, BUILTIN(BOOL), 1, size, &(bool){true}, BUILTIN(BOOL));
    tuples.format = FORMAT_TUPLES;
    tuples.columns = list;
    tuples.entries = picks.count;
    tuples.unsorted = true;
    Storage built = task_run(
        scope,
        (Request){.operation = OPERATION_BUILD, .a = tuples, .add = function_builtin(OP_ANY, tuples.type)});
    Storage sparse = operand_sparse(scope, &built), sorted = operand_sorted(scope, &sparse);
    operand_count(scope, &sorted);
    return sorted.columns;
}

// ---- Reading rows

// Gives `found` the matrix's edits in the listed lines, as edits of the matrix of those lines alone.
static void find_edits(Scope *scope, Log *found, const Matrix *matrix, Buffer *list, bool of_columns) {
    const Log *log = &matrix->log;
    size_t size = matrix->type->size;
    Indices lines = host_read_indices(scope, list);
    for (const Edit *edit = log->edits; !scope_failed(scope) && edit < log->edits + log->count; edit++) {
        uint64_t line = of_columns ? edit->column : edit->row,
                 rank = lower_bound(lines, 0, list->count, line);
        if (rank < list->count && index_at(lines, rank) == line)
            scope->status = log_record(found, rank, of_columns ? edit->row : edit->column,
                                       edit->removed ? NULL : log_value(log, edit, size), size);
    }
}

// Tells whether reading that many lines of average length leaves the work below that of a merge.
static bool should_read_through(const Matrix *matrix, const Storage *stored, uint64_t count,
                                bool of_columns) {
    uint64_t lines = of_columns ? lesser(stored->column_count, stored->entries) : storage_lines(stored);
    if (storage_has_cells(stored) || storage_is_empty(stored) || count >= lines)
        return false;
    double entries = (double)stored->entries * (double)count / (double)lines;
    return STEPS_PER_ENTRY_READ * ((double)count + entries) + (double)matrix->log.count / EDITS_PER_STEP +
               (double)matrix->log.read_work + tuning.entries_per_edit <=
           (double)stored->entries;
}

// Returns the picked columns as rows. The extract makes the matrix's transpose once that pays.
static Storage stored_columns(Scope *scope, const Storage *stored, Selection picks, Buffer *list) {
    Region region = region_of(selection_of_range(0, stored->row_count),
                              selection_is_consecutive(&picks) ? picks : selection_of_list(list, true));
    return task_run(
        scope,
        (Request){.operation = OPERATION_EXTRACT, .a = *stored, .transpose_a = true, .parameters = &region});
}

static Storage edited_lines(Scope *scope, Matrix *matrix, const Storage *source, Selection picks,
                            bool of_columns) {
    uint64_t size = of_columns ? source->column_count : source->row_count;
    if (picks.count == 0)
        return storage_empty(source->type, size, of_columns ? source->row_count : source->column_count);
    Buffer *list = distinct_picks(scope, picks, size);
    Storage stored =
        of_columns ? stored_columns(scope, source, picks, list) : operand_rows(scope, source, list);
    Log found = {0};
    find_edits(scope, &found, matrix, list, of_columns);
    Storage edited = log_applied(scope, &stored, &found);
    Storage lines = operand_at_rows(scope, &edited, list, size);
    log_clear(&found);
    matrix->log.read_work += STEPS_PER_ENTRY_READ * (picks.count + lines.entries) +
                             matrix->log.count / EDITS_PER_STEP + tuning.entries_per_edit;
    return lines;
}

static Storage lines_if_few(Scope *scope, Matrix *matrix, Selection picks, bool of_columns) {
    uint64_t size = of_columns ? matrix->column_count : matrix->row_count;
    if (matrix->log.count == 0 || picks.count >= size || storage_has_cells(&matrix->storage) ||
        matrix->deferred)
        return (Storage){0};
    Storage stored = operand_stored(scope, matrix);
    if (merge_log_in_place(scope, matrix, &stored))
        return (Storage){0};
    return should_read_through(matrix, &stored, picks.count, of_columns)
               ? edited_lines(scope, matrix, &stored, picks, of_columns)
               : (Storage){0};
}

Storage unmerged_lines(Scope *scope, Matrix *matrix, Selection picks, bool of_columns) {
    if (scope_failed(scope))
        return (Storage){0};
    pthread_mutex_lock(&matrix->lock);
    Storage lines = lines_if_few(scope, matrix, picks, of_columns);
    pthread_mutex_unlock(&matrix->lock);
    return scope_failed(scope) ? (Storage){0} : lines;
}
