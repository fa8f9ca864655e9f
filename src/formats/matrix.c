#include "formats/matrix.h"

#include "formats/adapter.h"
#include "formats/live_matrices.h"

void matrix_forget_derived(Matrix *matrix) {
    while (matrix->first_derived) {
        Matrix *cache = matrix->first_derived;
        matrix->first_derived = cache->next_derived;
        object_release(cache);
    }
}

static void forget_derived(Matrix *matrix) {
    matrix_forget_derived(matrix);
    matrix->symmetric = false;
}

static void release_parts(void *self) {
    Matrix *matrix = self;
    live_matrices_remove(matrix);
    // An adapter has no entries of its own.
    if (!matrix->target) {
        storage_disown(&matrix->storage);
        expression_free(matrix->deferred);
        log_clear(&matrix->log);
        matrix_forget_derived(matrix);
    }
    for (size_t k = 0; k < sizeof matrix->adapters / sizeof(Matrix *); k++)
        object_release(matrix->adapters[k]);
    object_release(matrix->type);
    pthread_mutex_destroy(&matrix->lock);
}

void matrix_init_lock(Matrix *matrix) {
    pthread_mutexattr_t recursive;
    pthread_mutexattr_init(&recursive);
    pthread_mutexattr_settype(&recursive, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(&matrix->lock, &recursive);
    pthread_mutexattr_destroy(&recursive);
}

Matrix *matrix_new(Kind kind, Type *type, uint64_t row_count, uint64_t column_count) {
    Matrix *matrix = object_new(kind, sizeof *matrix, release_parts);
    if (!matrix)
        return NULL;
    object_retain(type);
    matrix->type = type;
    matrix->row_count = row_count;
    matrix->column_count = column_count;
    matrix->storage = storage_empty(type, row_count, column_count);
    matrix->storage.owner = matrix;
    matrix_init_lock(matrix);
    live_matrices_add(matrix);
    return matrix;
}

// The caller holds the matrix's lock.
static void exchange_storage(Matrix *matrix, const Storage *storage) {
    Storage old = matrix->storage;
    pthread_mutex_t *fork_lock = live_matrix_lock(matrix);
    pthread_mutex_lock(fork_lock);
    matrix->storage = *storage;
    matrix->storage.owner = matrix;
    storage_own(storage);
    Expression *deferred = matrix->deferred ? atomic_exchange(&matrix->deferred, NULL) : NULL;
    pthread_mutex_unlock(fork_lock);
    storage_disown(&old);
    for (size_t k = 0; matrix->is_cache && k < STORAGE_BUFFERS; k++)
        if (storage->buffers[k] && storage->buffers[k]->owners == 1)
            storage->buffers[k]->is_cache = true;
    expression_free(deferred);
}

void matrix_restate(Matrix *matrix, const Storage *storage) {
    if (matrix->target) {
        adapter_store(matrix, storage, matrix_restate);
        return;
    }
    pthread_mutex_lock(&matrix->lock);
    exchange_storage(matrix, storage);
    pthread_mutex_unlock(&matrix->lock);
}

void matrix_replace(Matrix *matrix, const Storage *storage) {
    if (matrix->target) {
        adapter_store(matrix, storage, matrix_replace);
        return;
    }
    pthread_mutex_lock(&matrix->lock);
    exchange_storage(matrix, storage);
    log_clear(&matrix->log);
    forget_derived(matrix);
    matrix->invalid = matrix->has_read_only_arrays = false;
    form_note_replacement(matrix, matrix->form.iso != ISO_NO);
    pthread_mutex_unlock(&matrix->lock);
}

GrB_Info matrix_defer(Matrix *matrix, const Expression *expression) {
    Expression *kept = expression_kept(expression);
    if (!kept)
        return GrB_OUT_OF_MEMORY;
    Storage nothing = storage_empty(matrix->type, matrix->row_count, matrix->column_count);
    pthread_mutex_lock(&matrix->lock);
    matrix_replace(matrix, &nothing);
    matrix->deferred = kept;
    pthread_mutex_unlock(&matrix->lock);
    return GrB_SUCCESS;
}

void matrix_note_change(Matrix *matrix) {
    matrix = matrix_behind(matrix);
    pthread_mutex_lock(&matrix->lock);
    forget_derived(matrix);
    form_note_replacement(matrix, false);
    pthread_mutex_unlock(&matrix->lock);
}

Matrix *matrix_find_derived(Matrix *matrix, DerivedKey key) {
    pthread_mutex_lock(&matrix->lock);
    Matrix *cache = matrix->first_derived;
    while (cache && cache->key != key)
        cache = cache->next_derived;
    pthread_mutex_unlock(&matrix->lock);
    return cache;
}

Matrix *matrix_keep_derived(Matrix *matrix, DerivedKey key, const Storage *storage) {
    Matrix *cache = matrix_find_derived(matrix, key);
    if (!cache) {
        cache = matrix_new(KIND_MATRIX, storage->type, storage->row_count, storage->column_count);
        if (!cache)
            return NULL;
        cache->is_cache = true;
        cache->key = key;
        cache->next_derived = matrix->first_derived;
        matrix->first_derived = cache;
    }
    matrix_restate(cache, storage);
    return cache;
}

// ---- Single elements

static bool is_on_host_alone(const Buffer *buffer) {
    return buffer->on_host && !buffer->has_left_host;
}

// A dense storage takes an edit at once, if no other object, cache or device would have to follow.
static bool has_editable_cells(const Matrix *matrix) {
    const Storage *dense = &matrix->storage;
    return storage_is_dense(dense) && !storage_is_empty(dense) && !dense->tally && !matrix->first_derived &&
           matrix_is_settled(matrix) && is_on_host_alone(dense->values) &&
           (dense->iso || dense->values->owners == 1) &&
           (!dense->present || (is_on_host_alone(dense->present) && dense->present->owners == 1));
}

// Returns false, and changes nothing, if the edit needs an array that the storage lacks.
static bool edit_cell(Storage *dense, uint64_t row, uint64_t column, const void *value) {
    uint64_t cell = row * dense->column_count + column;
    if (value ? !storage_write_value(dense, dense->values->host, cell, value) : !dense->present)
        return false;
    if (dense->present) {
        uint8_t *present = (uint8_t *)dense->present->host + cell;
        dense->entries = lesser(dense->entries + (value != NULL) - (*present != 0), dense->present->count);
        *present = value != NULL;
    }
    return true;
}

// Stopping halfway is harmless, since the log still overrides the storage.
bool matrix_merge_into_cells(Matrix *matrix) {
    Log *log = &matrix->log;
    if (!has_editable_cells(matrix))
        return false;
    for (const Edit *edit = log->edits; edit < log->edits + log->count; edit++)
        if (!edit_cell(&matrix->storage, edit->row, edit->column,
                       edit->removed ? NULL : log_value(log, edit, matrix->type->size)))
            return false;
    log_clear(log);
    return true;
}

GrB_Info matrix_set_element(Matrix *matrix, uint64_t row, uint64_t column, const void *value) {
    matrix = cell_behind(matrix, &row, &column);
    pthread_mutex_lock(&matrix->lock);
    form_note_edit(matrix, value);
    bool is_done = matrix->log.count == 0 && has_editable_cells(matrix) &&
                   edit_cell(&matrix->storage, row, column, value);
    GrB_Info status =
        is_done ? GrB_SUCCESS : log_record(&matrix->log, row, column, value, matrix->type->size);
    if (status == GrB_SUCCESS)
        matrix->symmetric = false;
    pthread_mutex_unlock(&matrix->lock);
    return status;
}
