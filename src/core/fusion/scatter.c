#include "core/fusion/scatter.h"

#include "core/schedule/access_order.h"
#include "core/task/host.h"
#include "core/task/launch.h"
#include "core/task/operand.h"

enum { CELLS, ENTRIES, INPUTS };

// ---- Deferring

static bool is_on_device_alone(const Buffer *buffer) {
    return buffer && buffer->on_device && !buffer->on_host && !buffer->is_fixed;
}

static bool is_writable_on_device(const Buffer *buffer) {
    return is_on_device_alone(buffer) && buffer->owners == 1;
}

// A program that counts the vector is better served by a write-back, which keeps the count.
static bool awaits_frontier(const Matrix *vector) {
    const Storage *cells = &vector->storage;
    return vector->masks_a_push && matrix_is_settled(vector) && vector->log.count == 0 &&
           storage_is_dense(cells) && cells->uncounted && !cells->tally &&
           is_writable_on_device(cells->present) && (cells->iso || is_writable_on_device(cells->values));
}

static bool only_adds_frontier(const Request *request) {
    const Storage *mask = &request->mask.storage;
    return !function_exists(&request->accum) && !request->replace && request->mask.structural &&
           !request->mask.complement && is_on_device_alone(mask->columns) &&
           mask->columns->element_size == sizeof(uint32_t) && !mask->unsorted && !mask->uncounted &&
           mask->entries <= items_of_short_launch();
}

// Gives the result's entries in the mask's cells. They are missing if finding them would take a kernel.
static Storage entries_for(Scope *scope, const Storage *result, const Storage *mask, const Storage *cells) {
    Storage entries = storage_pattern_only(*mask);
    bool is_aligned = storage_shares_pattern(result, mask);
    entries.type = cells->type;
    entries.iso = result->iso;
    if (!result->iso) {
        entries.values = result->values;
        return is_aligned && result->type == cells->type && !cells->iso ? entries : (Storage){0};
    }
    if (!(is_aligned || storage_is_full(result)) || !result->values || !result->values->on_host)
        return (Storage){0};
    const void *given = host_read(scope, result->values);
    entries.values = scope_constant(scope, cells->type, 1, 1, given, result->type).values;
    const void *value = host_read(scope, entries.values),
               *old_value = cells->iso ? host_read(scope, cells->values) : value;
    return !scope_failed(scope) && memcmp(value, old_value, cells->type->size) == 0 ? entries : (Storage){0};
}

static bool defer(Scope *scope, Matrix *vector, const Storage *mask, const Storage *result) {
    Storage cells = vector->storage;
    cells.owner = NULL;
    scope_pin(scope, &cells);
    Storage entries = entries_for(scope, result, mask, &cells);
    if (!storage_exists(&entries) || scope_failed(scope))
        return false;
    Expression scatter = {
        .shape = cells, .inputs = {cells, entries}, .input_count = INPUTS, .is_scatter = true};
    scope->status = matrix_defer(vector, &scatter);
    return true;
}

bool scatter_defer(Scope *scope, const Request *request, const Storage *result) {
    Matrix *vector = request->unread_output;
    if (!only_adds_frontier(request))
        return false;
    pthread_mutex_lock(&vector->lock);
    bool is_deferred = awaits_frontier(vector) && defer(scope, vector, &request->mask.storage, result);
    pthread_mutex_unlock(&vector->lock);
    return is_deferred;
}

// ---- Doing it

// The caller has the vector's lock. The scope pins the scatter.
static Scatter scatter_of(Scope *scope, Matrix *vector) {
    Scatter scatter = {vector->deferred->inputs[CELLS], vector->deferred->inputs[ENTRIES]};
    scatter.cells.owner = vector;
    scope_pin(scope, &scatter.cells);
    scope_pin(scope, &scatter.entries);
    return scatter;
}

void scatter_store(Scope *scope, Matrix *vector) {
    Scope own = {.status = scope->status};
    Scatter scatter = scatter_of(&own, vector);
    Storage result = task_run(&own, (Request){.operation = OPERATION_WRITE_BACK,
                                              .output = scatter.cells,
                                              .a = scatter.entries,
                                              .mask = {.storage = scatter.entries, .structural = true}});
    if (!scope_failed(&own))
        matrix_restate(vector, &result);
    vector->masks_a_push = false;
    scope_check(scope, scope_close(&own));
}

static bool has_scatter(const Matrix *object) {
    return object->deferred && object->deferred->is_scatter && object->log.count == 0 && !object->invalid;
}

// Only the bound on the count differs from the cells before.
static Storage cells_afterwards(const Scatter *scatter) {
    Storage cells = scatter->cells;
    cells.entries = lesser(cells.entries + scatter->entries.entries, storage_cells(&cells));
    return cells;
}

// Another reader may free the object's own expression, so the operand gets one that stands for any scatter.
Storage scatter_bind_mask(Scope *scope, Matrix *object) {
    static const Expression any_scatter = {.is_scatter = true};
    Storage mask = {0};
    if (object->deferred && access_await(object, false) == GrB_SUCCESS) {
        pthread_mutex_lock(&object->lock);
        if (has_scatter(object)) {
            Scatter scatter = scatter_of(scope, object);
            mask = cells_afterwards(&scatter);
            mask.expression = &any_scatter;
        }
        pthread_mutex_unlock(&object->lock);
    }
    return storage_exists(&mask) ? mask : operand_snapshot(scope, object);
}

bool scatter_take(Scope *scope, const Storage *mask, const Storage *frontier, Scatter *scatter) {
    Matrix *vector = mask->owner;
    pthread_mutex_lock(&vector->lock);
    bool takes = has_scatter(vector) && storage_shares_pattern(&vector->deferred->inputs[ENTRIES], frontier);
    if (takes)
        *scatter = scatter_of(scope, vector);
    else
        pthread_mutex_unlock(&vector->lock);
    return takes;
}

void scatter_finish(Scope *scope, const Scatter *scatter) {
    Storage cells = cells_afterwards(scatter);
    if (!scope_failed(scope))
        matrix_restate(cells.owner, &cells);
    pthread_mutex_unlock(&cells.owner->lock);
}
