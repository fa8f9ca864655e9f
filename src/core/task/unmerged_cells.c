// A look-up asks the log's hash table, and then searches the storage. The log adds up the work of these
// reads, as it does for reads of rows (unmerged.c), and is merged once that equals a pass over the matrix. A
// search that adds each frontier to what it has seen thus merges ever more seldom, and takes linear time in
// all.
#include "core/task/unmerged_cells.h"

#include "base/tuning.h"
#include "core/dispatch/registry.h"
#include "core/task/edit_log.h"
#include "core/task/element.h"
#include "core/task/host.h"
#include "core/task/operand.h"
#include "core/task/unmerged.h"
#include "core/task/write_back_rule.h"

// A step is what a merge spends on one entry.
enum { STEPS_PER_LOOK_UP = 8 };

static uint64_t steps_for(uint64_t cells) {
    return saturated_product(STEPS_PER_LOOK_UP, lesser(cells, UINT32_MAX)) + tuning.entries_per_edit;
}

// Tells whether that many look-ups leave the work below that of a merge. If `charges`, the log adds their
// work.
static bool should_look_up(Scope *scope, Matrix *matrix, uint64_t cells, bool charges) {
    bool is_small = saturated_product(matrix->row_count, matrix->column_count) < steps_for(cells);
    if (is_small || !has_unmerged_edits(scope, matrix))
        return false;
    pthread_mutex_lock(&matrix->lock);
    const Storage *stored = &matrix->storage;
    bool should = !storage_has_cells(stored) && !matrix->deferred && matrix->log.count > 0 &&
                  matrix->log.read_work + steps_for(cells) <= stored->entries;
    if (should && charges)
        matrix->log.read_work += steps_for(cells);
    pthread_mutex_unlock(&matrix->lock);
    return should;
}

static void look_up(Scope *scope, Log *found, Matrix *matrix, uint64_t row, uint64_t column, void *value) {
    GrB_Info status = element_read(value, matrix, row, column);
    if (status == GrB_SUCCESS)
        status = log_record(found, row, column, value, matrix->type->size);
    scope_check(scope, status == GrB_NO_VALUE ? GrB_SUCCESS : status);
}

// This clears the log.
static Storage entries_found(Scope *scope, const Matrix *matrix, Log *found) {
    Storage nothing = storage_empty(matrix->type, matrix->row_count, matrix->column_count);
    Storage entries = scope_failed(scope) ? nothing : log_applied(scope, &nothing, found);
    log_clear(found);
    return entries;
}

// Returns the matrix's entries at those cells, or all its entries if it is time to merge.
static Storage entries_at_cells(Scope *scope, Matrix *matrix, const Storage *cells) {
    if (storage_has_cells(cells) || cells->uncounted || !should_look_up(scope, matrix, cells->entries, true))
        return operand_snapshot(scope, matrix);
    Pattern pattern = host_pattern(scope, cells);
    void *value = scope_array(scope, 1, matrix->type->size);
    Log found = {0};
    for (uint64_t k = 0; k < cells->entries && !scope_failed(scope); k++)
        look_up(scope, &found, matrix, pattern_row(pattern, k), index_at(pattern.columns, k), value);
    return entries_found(scope, matrix, &found);
}

Storage unmerged_elements(Scope *scope, Matrix *vector, Selection picks) {
    if (picks.count >= vector->column_count || !should_look_up(scope, vector, picks.count, true))
        return operand_snapshot(scope, vector);
    Picks columns = host_picks(scope, &picks);
    void *value = scope_array(scope, 1, vector->type->size);
    Log found = {0};
    for (uint64_t k = 0; k < picks.count && !scope_failed(scope); k++)
        look_up(scope, &found, vector, 0, pick_at(columns, k), value);
    return entries_found(scope, vector, &found);
}

// ---- Requests

static Matrix *object_of(const Storage *named) {
    return named->owner && named->owner->object.kind != KIND_SCALAR ? named->owner : NULL;
}

// Returns the smallest input other than `large` that bounds the work, or NULL. A mask is such an input too.
static Matrix *smallest_driver(const Request *request, const Matrix *large) {
    const OperationEntry *operation = operation_of(request);
    Matrix *smallest = NULL;
    for (size_t k = OPERAND_A; k <= OPERAND_MASK; k++) {
        Matrix *object = object_of(&request->operands[k]);
        bool drives = k == OPERAND_MASK ? !request->mask.complement : operation->is_driven_by(request, k);
        if (object && object != large && drives &&
            (!smallest || entries_bound(object) < entries_bound(smallest)))
            smallest = object;
    }
    return smallest;
}

// Returns the driver if it is so small that the operand should be looked up, and else NULL.
static Matrix *small_driver(Scope *scope, const Request *request, Matrix *operand) {
    if (!operand || !should_look_up(scope, operand, 0, false))
        return NULL;
    Matrix *driver = smallest_driver(request, operand);
    return driver && should_look_up(scope, operand, entries_bound(driver), false) ? driver : NULL;
}

// The mask then matters only at the cells of the result.
static bool treats_old_entries_alike(const Request *request) {
    bool accumulates = function_exists(&request->accum);
    return write_back_keeps_old(true, accumulates, request->replace) ==
           write_back_keeps_old(false, accumulates, request->replace);
}

MaskOperand bind_at_few_cells(Scope *scope, Request *request) {
    const OperationEntry *operation = operation_of(request);
    if (!operation->is_driven_by)
        return (MaskOperand){0};
    bool is_product = operation->lines_read != NULL;
    bool is_by_cell = operation->works_by_cell ? operation->works_by_cell(request) : !request->transpose_a;
    if (!is_product && !is_by_cell)
        return (MaskOperand){0};
    for (size_t k = OPERAND_A; !is_product && k <= OPERAND_B; k++) {
        Matrix *operand = object_of(&request->operands[k]), *driver = small_driver(scope, request, operand);
        if (driver) {
            Storage cells = operand_snapshot(scope, driver);
            request->operands[k] = entries_at_cells(scope, operand, &cells);
        }
    }
    MaskOperand mask = request->mask;
    if (!request_has_mask(request) || !treats_old_entries_alike(request) ||
        !small_driver(scope, request, object_of(&mask.storage)))
        return (MaskOperand){0};
    request->mask = (MaskOperand){0};
    return mask;
}

void mask_afterwards(Scope *scope, Request *request, MaskOperand named) {
    Request unmasked = *request;
    // An output without a type gives only the shape, so the result is not cast to it.
    unmasked.output = storage_empty(NULL, request->output.row_count, request->output.column_count);
    unmasked.accum = (Function){0};
    Storage result = task_run(scope, unmasked);
    named.storage = entries_at_cells(scope, named.storage.owner, &result);
    *request = (Request){.operation = OPERATION_APPLY,
                         .output = request->output,
                         .a = result,
                         .mask = named,
                         .op = function_builtin(OP_FIRST, result.type),
                         .accum = request->accum,
                         .result_type = result.type,
                         .replace = request->replace};
}
