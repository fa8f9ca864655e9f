#include "core/task/operand.h"

#include "core/fusion/fusion.h"
#include "core/schedule/access_order.h"
#include "core/task/edit_log.h"
#include "core/task/host.h"
#include "core/task/unmerged.h"
#include "formats/adapter.h"

static Storage transpose(Scope *scope, const Storage *storage) {
    return task_run(scope, (Request){.operation = OPERATION_TRANSPOSE, .a = *storage});
}

static void store_by_row(Scope *scope, Matrix *matrix) {
    Storage stored = storage_transposed_view(matrix->storage);
    scope_pin(scope, &stored);
    Storage by_row = transpose(scope, &stored);
    if (!scope_failed(scope))
        matrix_restate(matrix, &by_row);
}

// The result has no owner, so no task updates it in place or converts the target to suit the adapter.
static Storage adapted(Scope *scope, Matrix *adapter) {
    bool transposes = adapter_transposes(adapter);
    Storage storage = transposes ? operand_stored_transpose(scope, adapter->target) : (Storage){0};
    if (!storage_exists(&storage)) {
        Storage own = operand_snapshot(scope, adapter->target);
        storage = transposes ? operand_transposed(scope, &own) : own;
    }
    storage.owner = NULL;
    return scope_failed(scope) ? operand_named(adapter) : storage;
}

Storage operand_stored(Scope *scope, Matrix *matrix) {
    if (matrix->target)
        return adapted(scope, matrix);
    if (matrix->invalid)
        scope_check(scope, FAIL(GrB_INVALID_OBJECT,
                                "an earlier failure or a fork left an operand half updated; clear it first"));
    if (matrix->deferred)
        fusion_store(scope, matrix);
    if (matrix->storage.verify)
        matrix->storage.verify(scope, matrix);
    if (matrix->storage.is_csc)
        store_by_row(scope, matrix);
    Storage storage = matrix->storage;
    storage_simplify(&storage);
    scope_pin(scope, &storage);
    if (!storage_has_cells(&storage))
        operand_count(scope, &storage);
    if (scope_failed(scope))
        storage = operand_named(matrix);
    return storage;
}

Storage operand_snapshot(Scope *scope, Matrix *matrix) {
    if (!scope_failed(scope))
        scope->status = access_await(matrix, false);
    if (scope_failed(scope))
        return operand_named(matrix);
    pthread_mutex_lock(&matrix->lock);
    if (matrix->log.count > 0)
        merge_log(scope, matrix);
    Storage storage = operand_stored(scope, matrix);
    pthread_mutex_unlock(&matrix->lock);
    return storage;
}

bool operand_tells_count(Matrix *matrix, uint64_t *entries) {
    if (access_await(matrix, false) != GrB_SUCCESS)
        return false;
    pthread_mutex_lock(&matrix->lock);
    bool is_known = matrix->storage.is_csc || matrix->storage.verify ||
                    (matrix_is_settled(matrix) && !matrix->storage.uncounted);
    bool tells =
        is_known && matrix->log.count == 0 && !matrix->invalid && matrix->storage.entries < UINT64_MAX;
    if (tells)
        *entries = matrix->storage.entries;
    else if (matrix->log.count > 0)
        tells = unmerged_count(matrix, entries);
    pthread_mutex_unlock(&matrix->lock);
    return tells;
}

// Tells whether the object has no work pending, on the host or on the device.
static bool is_idle(Matrix *matrix) {
    pthread_mutex_lock(&matrix->lock);
    bool idles = matrix_is_settled(matrix) && matrix->log.count == 0;
    for (size_t k = 0; k < STORAGE_BUFFERS; k++)
        idles &= !matrix->storage.buffers[k] || !matrix->storage.buffers[k]->has_left_host;
    pthread_mutex_unlock(&matrix->lock);
    return idles;
}

GrB_Info operand_wait(Matrix *matrix, bool for_reads_too) {
    TRY(access_await(matrix, false));
    if (is_idle(matrix))
        return GrB_SUCCESS;
    Scope scope = {0};
    Storage storage = operand_snapshot(&scope, matrix);
    for (size_t k = 0; k < STORAGE_BUFFERS; k++)
        if (storage.buffers[k] && storage.buffers[k]->has_left_host)
            scope_check(&scope, buffer_wait(storage.buffers[k], for_reads_too));
    return scope_close(&scope);
}

static uint64_t count_present(Scope *scope, const Storage *storage) {
    Storage flags = storage_flags(*storage);
    Storage sum = task_run(scope, (Request){.operation = OPERATION_M_REDUCE,
                                            .a = flags,
                                            .add = function_builtin(OP_PLUS, BUILTIN(UINT64))});
    return host_peek_index(scope, sum.values, 0);
}

void operand_count(Scope *scope, Storage *storage) {
    if (!storage->uncounted || scope_failed(scope))
        return;
    uint64_t entries = storage->tally ? host_sum(scope, storage->tally) : count_present(scope, storage);
    if (scope_failed(scope))
        return;
    storage_set_count(storage, entries);
    if (storage->owner)
        matrix_restate(storage->owner, storage);
    // The object keeps its buffers: giving one up would let a sharer write it under another reader.
    storage_simplify(storage);
}

void operand_keep(Scope *scope, const Storage *storage, Storage *converted) {
    Matrix *owner = storage->owner;
    // A matrix stays CSR even if it has one row: it may be a transpose that products expect to find so.
    bool becomes_dense = storage_has_cells(converted) && !storage_has_cells(storage);
    if (!owner || scope_failed(scope) || (becomes_dense && owner->object.kind != KIND_VECTOR))
        return;
    pthread_mutex_lock(&owner->lock);
    // If another reader got there first, its buffers must stay owned: a sharer could write them otherwise.
    if (owner->storage.columns == storage->columns && owner->storage.values == storage->values &&
        !owner->is_fixed && storage_is_in(converted, owner->format)) {
        converted->owner = owner;
        matrix_restate(owner, converted);
    }
    pthread_mutex_unlock(&owner->lock);
}

Storage operand_as(Scope *scope, const Storage *storage, gn_format format, Type *type) {
    return task_run(
        scope, (Request){.operation = OPERATION_COPY, .a = *storage, .format = format, .result_type = type});
}

Storage operand_duplicate(Scope *scope, const Storage *storage) {
    return task_run(scope, (Request){.operation = OPERATION_COPY,
                                     .a = *storage,
                                     .parameters = &(CopyParameters){.moves_data = true}});
}

static Storage copy_as(Scope *scope, const Storage *storage, gn_format format) {
    return task_run(scope, (Request){.operation = OPERATION_COPY,
                                     .a = *storage,
                                     .format = format,
                                     .parameters = &(CopyParameters){.is_plain = true}});
}

Storage operand_plain(Scope *scope, const Storage *storage) {
    return storage->format == FORMAT_STRIDED ? copy_as(scope, storage, GN_FORMAT_DENSE_BY_ROW) : *storage;
}

Storage operand_dense(Scope *scope, const Storage *storage) {
    if (storage_has_cells(storage))
        return operand_plain(scope, storage);
    Storage dense = copy_as(scope, storage, GN_FORMAT_DENSE_BY_ROW);
    // A vector this full takes little more memory when dense, so it stays that way.
    if (storage->row_count == 1 && storage->entries >= storage->column_count / 4)
        operand_keep(scope, storage, &dense);
    return dense;
}

Storage operand_sparse(Scope *scope, const Storage *storage) {
    return storage_has_cells(storage) ? copy_as(scope, storage, GN_FORMAT_CSR) : *storage;
}

static Storage unlist(Scope *scope, const Storage *storage) {
    return task_run(scope, (Request){.operation = OPERATION_COPY,
                                     .a = *storage,
                                     .parameters = &(CopyParameters){.unlists = true}});
}

Storage operand_unlisted(Scope *scope, const Storage *storage) {
    return storage->rows ? operand_derived(scope, storage, unlist) : *storage;
}

Storage operand_sorted(Scope *scope, const Storage *storage) {
    if (!storage->unsorted)
        return *storage;
    Storage sorted = copy_as(scope, storage, GN_FORMAT_CSR);
    operand_keep(scope, storage, &sorted);
    return sorted;
}

Storage operand_cast(Scope *scope, const Storage *storage, Type *type) {
    if (storage->type == type)
        return *storage;
    return task_run(scope, (Request){.operation = OPERATION_APPLY,
                                     .a = *storage,
                                     .op = function_builtin(OP_FIRST, type),
                                     .result_type = type});
}

Storage operand_transposed(Scope *scope, const Storage *storage) {
    if (storage_has_cells(storage) || storage_is_empty(storage))
        return storage_flipped(*storage);
    return operand_derived(scope, storage, transpose);
}

Storage operand_window(Scope *scope, const Storage *storage, Window window) {
    if (storage_has_cells(storage))
        return storage_window(*storage, window);
    return operand_part(scope, storage, region_of_window(window));
}

Storage operand_part(Scope *scope, const Storage *storage, Region region) {
    return task_run(scope, (Request){.operation = OPERATION_EXTRACT, .a = *storage, .parameters = &region});
}

Storage operand_rows(Scope *scope, const Storage *storage, Buffer *rows) {
    return operand_part(
        scope, storage,
        region_of(selection_of_list(rows, true), selection_of_range(0, storage->column_count)));
}

Storage operand_at_rows(Scope *scope, const Storage *lines, Buffer *rows, uint64_t row_count) {
    Storage sparse = operand_sparse(scope, lines), listed = operand_unlisted(scope, &sparse);
    operand_count(scope, &listed);
    listed.rows = rows;
    listed.row_count = row_count;
    return storage_simplified(listed);
}

Storage operand_moved(Scope *scope, const Storage *storage, Region region, uint64_t row_count,
                      uint64_t column_count) {
    return task_run(scope, (Request){.operation = OPERATION_ASSIGN,
                                     .output = storage_empty(storage->type, row_count, column_count),
                                     .a = *storage,
                                     .parameters = &region});
}

Storage operand_masked(Scope *scope, const Storage *storage, MaskOperand mask) {
    return storage_exists(&mask.storage)
               ? task_run(scope, (Request){.operation = OPERATION_MASK, .a = *storage, .mask = mask})
               : *storage;
}

Storage operand_output(Scope *scope, const Request *request) {
    return request->unread_output ? operand_snapshot(scope, request->unread_output) : request->output;
}

// The result is missing if a full or a failed device has lost any of the cache. What is found after pinning
// stays true.
static Storage cached(Scope *scope, Matrix *cache) {
    pthread_mutex_lock(&cache->lock);
    scope_pin(scope, &cache->storage);
    bool is_lost = false;
    for (Buffer **buffer = cache->storage.buffers; buffer < cache->storage.buffers + STORAGE_BUFFERS;
         buffer++)
        is_lost |= *buffer && ((*buffer)->is_dropped || (opencl_has_failed() && !(*buffer)->on_host));
    Storage storage = is_lost ? (Storage){0} : operand_snapshot(scope, cache);
    for (size_t k = 0; is_lost && !scope_failed(scope) && k < STORAGE_BUFFERS; k++)
        scope_unpin(scope, cache->storage.buffers[k]);
    pthread_mutex_unlock(&cache->lock);
    return storage;
}

bool operand_has_derived(const Storage *storage, Derivation *derive) {
    return storage->owner && matrix_find_derived(storage->owner, (DerivedKey)derive);
}

Storage operand_known(Scope *scope, const Storage *storage, Derivation *derive) {
    Matrix *owner = storage->owner;
    if (!owner)
        return (Storage){0};
    pthread_mutex_lock(&owner->lock);
    Matrix *cache = owner->first_derived ? matrix_find_derived(owner, (DerivedKey)derive) : NULL;
    Storage known = {0};
    if (derive == transpose && owner->symmetric)
        known = *storage;
    else if (cache)
        known = cached(scope, cache);
    pthread_mutex_unlock(&owner->lock);
    return known;
}

// The view is kept as the matrix's cached transpose, so that it has an owner for what a product derives from
// it.
static Storage transpose_of_csc(Scope *scope, Matrix *matrix) {
    Matrix *cache = matrix_find_derived(matrix, (DerivedKey)transpose);
    Storage view = cache ? cached(scope, cache) : (Storage){0};
    if (storage_exists(&view))
        return view;
    view = storage_transposed_view(matrix->storage);
    scope_pin(scope, &view);
    view.owner = scope_failed(scope) ? NULL : matrix_keep_derived(matrix, (DerivedKey)transpose, &view);
    return view;
}

static Storage transpose_of_adapter(Scope *scope, Matrix *adapter) {
    Storage own = adapter_transposes(adapter) ? operand_snapshot(scope, adapter->target) : (Storage){0};
    own.owner = NULL;
    return storage_has_cells(&own) ? (Storage){0} : own;
}

Storage operand_stored_transpose(Scope *scope, Matrix *matrix) {
    if (!scope_failed(scope))
        scope->status = access_await(matrix, false);
    if (scope_failed(scope))
        return (Storage){0};
    if (matrix->target)
        return transpose_of_adapter(scope, matrix);
    pthread_mutex_lock(&matrix->lock);
    if (matrix->storage.verify && matrix->storage.is_csc)
        matrix->storage.verify(scope, matrix);
    bool is_csc =
        matrix->storage.is_csc && matrix->log.count == 0 && !matrix->invalid && !scope_failed(scope);
    Storage view = is_csc ? transpose_of_csc(scope, matrix) : (Storage){0};
    pthread_mutex_unlock(&matrix->lock);
    return view;
}

Storage operand_known_transpose(Scope *scope, const Storage *storage) {
    return operand_known(scope, storage, transpose);
}

Storage operand_derived(Scope *scope, const Storage *storage, Derivation *derive) {
    Matrix *owner = storage->owner;
    if (!owner)
        return derive(scope, storage);
    // Other readers wait for this result, rather than each making its own.
    pthread_mutex_lock(&owner->lock);
    Storage derived = operand_known(scope, storage, derive);
    if (!storage_exists(&derived)) {
        derived = derive(scope, storage);
        derived.owner = scope_failed(scope) ? NULL : matrix_keep_derived(owner, (DerivedKey)derive, &derived);
    }
    pthread_mutex_unlock(&owner->lock);
    return derived;
}
