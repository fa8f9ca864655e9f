#include "core/task/edit_log.h"

#include "base/tuning.h"
#include "core/task/element.h"
#include "core/task/host.h"
#include "core/task/operand.h"
#include "core/task/output_format.h"
#include "core/task/proportion.h"
#include "core/task/tuples.h"
#include "core/task/write_back_rule.h"

// ---- Writing a result into the log

// Tells whether the write-back can change so few entries of a sparse output that logging them beats
// rebuilding it.
static bool is_small(const Request *request, const Storage *result) {
    const Matrix *output = request->unread_output;
    const Storage *stored = &output->storage;
    uint64_t edits = function_exists(&request->accum) ? result->entries : UINT64_MAX;
    if (request_has_mask(request) && !request->mask.complement && !storage_has_cells(&request->mask.storage))
        edits = lesser(edits, request->mask.storage.entries);
    return !(request->replace && request_has_mask(request)) && !storage_has_cells(stored) &&
           !output->invalid && storage_dwarfs(stored, edits);
}

// Logs the write-back at one cell that the mask allows. A value without data means that T has no entry there.
static GrB_Info edit_cell(Matrix *output, const Call *accum, Run value, uint64_t row, uint64_t column) {
    Slot sum;
    GrB_Info old = accum ? element_read(&sum, output, row, column) : GrB_NO_VALUE;
    if (old < GrB_SUCCESS)
        return old;
    bool keeps_old = write_back_keeps_old(true, accum != NULL, false);
    switch (write_back_action(keeps_old, old == GrB_SUCCESS, value.data != NULL)) {
    case CELL_KEEP: return GrB_SUCCESS;
    case CELL_REMOVE: return matrix_set_element(output, row, column, NULL);
    case CELL_STORE: value_cast(&sum, output->type, value.data, value.type); break;
    case CELL_ACCUMULATE: call_run(accum, &sum, &sum, value.data, 0, 0); break;
    }
    return matrix_set_element(output, row, column, &sum);
}

// Sets or accumulates those entries, or removes them if they have no values.
static void edit_all(Scope *scope, const Request *request, Matrix *output, const Storage *entries) {
    Pattern pattern = host_pattern(scope, entries);
    Run values = host_read_values(scope, entries);
    bool accumulates = function_exists(&request->accum);
    Call accum =
        accumulates ? call_prepare(&request->accum, output->type, output->type, entries->type) : (Call){0};
    for (uint64_t k = 0; k < entries->entries && !scope_failed(scope); k++) {
        Run value = {.data = values.data ? run_element(&values, k) : NULL, .type = values.type};
        scope->status = edit_cell(output, accumulates ? &accum : NULL, value, pattern_row(pattern, k),
                                  index_at(pattern.columns, k));
        scope->updated_in_place |= !scope_failed(scope);
    }
}

static Storage allowed_of(Scope *scope, const Request *request, const Storage *storage) {
    Storage allowed = operand_masked(scope, storage, request->mask), sparse = operand_sparse(scope, &allowed);
    operand_count(scope, &sparse);
    return sparse;
}

bool log_update(Scope *scope, const Request *request, const Storage *result) {
    Matrix *output = request->unread_output;
    if (scope_failed(scope) || !is_small(request, result))
        return false;
    Storage set = storage_is_empty(result) ? *result : allowed_of(scope, request, result);
    if (!function_exists(&request->accum)) {
        Storage removed = storage_pattern_only(allowed_of(scope, request, &request->mask.storage));
        edit_all(scope, request, output, &removed);
    }
    if (!storage_is_empty(&set))
        edit_all(scope, request, output, &set);
    return true;
}

// ---- Merging the log into the storage

// Tells whether a strided storage holds every edited cell. It is then updated in place, as a single row.
static bool is_edited_flat(const Matrix *matrix, const Storage *stored) {
    if (stored->format != FORMAT_STRIDED || stored->iso || !storage_fills_buffers(stored))
        return false;
    for (const Edit *edit = matrix->log.edits; edit < matrix->log.edits + matrix->log.count; edit++)
        if (!band_holds(stored->layout.band, edit->row, edit->column))
            return false;
    return true;
}

typedef struct {
    Range rows, columns;
} Box;

static bool box_holds(Box box, const Edit *edit) {
    return edit->row >= box.rows.begin && edit->row < box.rows.end && edit->column >= box.columns.begin &&
           edit->column < box.columns.end;
}

static uint64_t count_in(const Log *log, Box box, bool removed) {
    uint64_t count = 0;
    for (const Edit *edit = log->edits; edit < log->edits + log->count; edit++)
        count += edit->removed == removed && box_holds(box, edit);
    return count;
}

// Returns the cells of the box that the log sets, with their values, or those that it removes. With `flat`,
// their columns are their positions in that layout.
static Storage collect(Scope *scope, const Log *log, Box box, const Storage *target, const Layout *flat,
                       bool removed) {
    Storage shape =
        storage_empty(removed ? BUILTIN(BOOL) : target->type, target->row_count, target->column_count);
    size_t size = shape.type->size;
    uint64_t total = count_in(log, box, removed), count = 0;
    if (total == 0)
        return shape;
    uint64_t *rows = scope_array(scope, 2 * total, sizeof *rows), *columns = rows ? rows + total : NULL;
    char *values = scope_array(scope, total, size);
    for (const Edit *edit = log->edits; !scope_failed(scope) && edit < log->edits + log->count; edit++)
        if (edit->removed == removed && box_holds(box, edit)) {
            rows[count] = edit->row;
            columns[count] = flat ? layout_position(*flat, edit->row, edit->column) : edit->column;
            element_copy(values + count++ * size, removed ? &edit->removed : log_value(log, edit, size),
                         size);
        }
    Storage tuples = tuples_from_lists(scope, shape, target->row_count == 1 ? NULL : rows, columns,
                                       (Run){.data = values, .type = shape.type}, count);
    return task_run(scope, (Request){.operation = OPERATION_BUILD, .a = tuples});
}

static Storage edited(Scope *scope, Storage storage, Storage removed, Storage set) {
    if (storage_is_empty(&storage) && !storage_is_empty(&set))
        return set;
    Storage nothing = storage_empty(storage.type, storage.row_count, storage.column_count);
    if (!storage_is_empty(&removed))
        storage = task_run(scope, (Request){.operation = OPERATION_WRITE_BACK,
                                            .output = storage,
                                            .a = nothing,
                                            .mask = {removed, .structural = true}});
    if (!storage_is_empty(&set))
        storage = task_run(scope, (Request){.operation = OPERATION_WRITE_BACK,
                                            .output = storage,
                                            .a = set,
                                            .accum = function_builtin(OP_SECOND, set.type)});
    return storage;
}

static Storage with_all_edits(Scope *scope, Storage storage, const Log *log, const Layout *flat) {
    Box all = {{0, UINT64_MAX}, {0, UINT64_MAX}};
    Storage removed = storage_is_empty(&storage) ? storage : collect(scope, log, all, &storage, flat, true);
    return edited(scope, storage, removed, collect(scope, log, all, &storage, flat, false));
}

Storage log_applied(Scope *scope, const Storage *storage, const Log *log) {
    return log->count > 0 ? with_all_edits(scope, *storage, log, NULL) : *storage;
}

bool lookups_beat_merge(const Storage *stored, uint64_t lookups) {
    return lookups <= storage_positions(stored) / greater(tuning.entries_per_edit / 4, 1);
}

// A write on the host would cost a device its whole copy.
static bool is_writable_on_host(const Storage *stored) {
    return stored->format == FORMAT_CSR && !storage_is_empty(stored) && !stored->unsorted &&
           storage_bytes_missing(stored, false) == 0 &&
           (stored->iso || (stored->values->owners == 1 && !stored->values->on_device));
}

// Writes the values that the log sets over those of the same cells, until an edit turns out to change the
// pattern or an iso value. Stopping there is harmless, since the log still overrides the storage.
static bool overwrite_values(Scope *scope, const Storage *stored, const Log *log) {
    Pattern pattern = host_pattern(scope, stored);
    Run values = (stored->iso ? host_read_values : host_write_values)(scope, stored);
    size_t size = stored->type->size;
    for (const Edit *edit = log->edits; !scope_failed(scope) && edit < log->edits + log->count; edit++) {
        uint64_t position = pattern_find(pattern, edit->row, edit->column);
        if (edit->removed != (position == NOWHERE))
            return false;
        if (!edit->removed && !storage_write_value(stored, values.data, position, log_value(log, edit, size)))
            return false;
    }
    return !scope_failed(scope);
}

bool merge_log_in_place(Scope *scope, Matrix *matrix, const Storage *stored) {
    bool merges = !scope_failed(scope) && !matrix->first_derived && storage_is_in(stored, matrix->format) &&
                  is_writable_on_host(stored) && lookups_beat_merge(stored, matrix->log.count) &&
                  overwrite_values(scope, stored, &matrix->log);
    if (merges)
        log_clear(&matrix->log);
    return merges;
}

static void merge_by_write_back(Scope *scope, Matrix *matrix, Storage stored) {
    Storage merged = stored;
    const Layout *flat = is_edited_flat(matrix, &stored) ? &stored.layout : NULL;
    if (flat) {
        merged = storage_flattened(stored);
        merged.owner = matrix;
    }
    merged = with_all_edits(scope, merged, &matrix->log, flat);
    if (flat && !scope_failed(scope))
        merged = storage_shaped_like(merged, &stored);
    gn_format format = matrix->format;
    to_output_format(scope, matrix, &merged, &format);
    matrix_forget_derived(matrix);
    if (!scope_failed(scope)) {
        matrix->format = format;
        matrix_restate(matrix, &merged);
        log_clear(&matrix->log);
    }
}

// Whoever reads a matrix that has a log holds its lock, so no other thread is using the caches.
void merge_log(Scope *scope, Matrix *matrix) {
    matrix_forget_derived(matrix);
    // A merge that fails may have applied some of the edits.
    matrix->log.counted = 0;
    matrix->log.growth = 0;
    if (!scope_failed(scope) && matrix_merge_into_cells(matrix))
        return;
    Scope own = {.status = scope->status};
    Storage stored = operand_stored(&own, matrix);
    if (!merge_log_in_place(&own, matrix, &stored))
        merge_by_write_back(&own, matrix, stored);
    scope_check(scope, scope_close(&own));
}

// ---- Reading a region without merging

static Range span_of(Scope *scope, const Selection *selection) {
    Picks picks = host_picks(scope, selection);
    Range span = {UINT64_MAX, 0};
    // A range has its extremes at its ends.
    uint64_t step = selection->list || selection->count < 2 ? 1 : selection->count - 1;
    for (uint64_t k = 0; k < selection->count && !scope_failed(scope); k += step)
        span = (Range){lesser(span.begin, pick_at(picks, k)), greater(span.end, pick_at(picks, k) + 1)};
    return span;
}

// Each call goes through the whole log, and a merge through all entries. Merging once the log has grown to a
// multiple of their square root balances the two.
static bool should_postpone_merge(const Matrix *matrix) {
    const Storage *stored = &matrix->storage;
    uint64_t edits = greater(matrix->log.count, 1);
    return !storage_has_cells(stored) && !storage_is_empty(stored) &&
           edits / tuning.entries_per_edit <= stored->entries / edits;
}

static Storage part_with_edits(Scope *scope, Matrix *matrix, Region region) {
    Storage stored = operand_stored(scope, matrix), part = operand_part(scope, &stored, region);
    if (matrix->log.count == 0)
        return part;
    Box box = {span_of(scope, &region.rows), span_of(scope, &region.columns)};
    Storage removed = collect(scope, &matrix->log, box, &stored, NULL, true),
            set = collect(scope, &matrix->log, box, &stored, NULL, false);
    removed = operand_part(scope, &removed, region);
    return edited(scope, part, removed, operand_part(scope, &set, region));
}

static Storage part_of_merged(Scope *scope, const Request *request, Region region) {
    Storage output = operand_output(scope, request);
    return operand_part(scope, &output, region);
}

Storage output_part(Scope *scope, const Request *request, Region region) {
    Matrix *matrix = request->unread_output;
    if (!matrix || region_is_all(&region, &request->output))
        return part_of_merged(scope, request, region);
    pthread_mutex_lock(&matrix->lock);
    Storage part = should_postpone_merge(matrix) ? part_with_edits(scope, matrix, region)
                                                 : part_of_merged(scope, request, region);
    pthread_mutex_unlock(&matrix->lock);
    return part;
}
