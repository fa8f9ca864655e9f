#include "formats/adapter.h"

#include "formats/cells.h"

// The shape is the one that a program sees, in which a vector is a column.
static bool kind_allows(Kind kind, uint64_t rows, uint64_t columns) {
    return kind == KIND_MATRIX || (columns == 1 && (kind == KIND_VECTOR || rows == 1));
}

static bool shape_suits(Kind kind, Kind stored_as, uint64_t rows, uint64_t columns) {
    return stored_as == KIND_VECTOR ? kind_allows(kind, columns, 1) : kind_allows(kind, rows, columns);
}

bool matrix_can_pass_as(const Matrix *matrix, Kind kind) {
    return shape_suits(kind, matrix->object.kind, matrix->row_count, matrix->column_count);
}

static bool is_transposed_between(Kind one, Kind other, uint64_t rows, uint64_t columns) {
    return (one == KIND_VECTOR) != (other == KIND_VECTOR) && (rows != 1 || columns != 1);
}

bool adapter_transposes(const Matrix *adapter) {
    const Matrix *target = adapter->target;
    return is_transposed_between(adapter->object.kind, target->object.kind, target->row_count,
                                 target->column_count);
}

static void set_type(Matrix *matrix, Type *type) {
    if (matrix->type == type)
        return;
    object_retain(type);
    object_release(matrix->type);
    matrix->type = type;
}

// A field is written only if it has changed, because other threads may be reading through the same adapter.
#define FOLLOW(field, value) (adapter->field == (value) ? (void)0 : (void)(adapter->field = (value)))

void adapter_refresh(Matrix *adapter) {
    Matrix *target = adapter->target;
    pthread_mutex_lock(&target->lock);
    bool transposes = adapter_transposes(adapter);
    set_type(adapter, target->type);
    FOLLOW(row_count, transposes ? target->column_count : target->row_count);
    FOLLOW(column_count, transposes ? target->row_count : target->column_count);
    FOLLOW(format, target->format);
    FOLLOW(is_view, target->is_view);
    FOLLOW(wraps_read_only, target->wraps_read_only);
    // A writer must know where the caller's memory is. The adapter does not own those buffers.
    if (target->is_fixed)
        adapter->storage = transposes ? storage_transposed_view(target->storage) : target->storage;
    else if (adapter->is_fixed)
        adapter->storage = storage_empty(adapter->type, adapter->row_count, adapter->column_count);
    FOLLOW(is_fixed, target->is_fixed);
    FOLLOW(fixed_values, target->fixed_values);
    pthread_mutex_unlock(&target->lock);
}

static Matrix *adapter_new(Matrix *target, Kind kind) {
    Matrix *adapter = matrix_new(kind, target->type, 0, 0);
    if (adapter) {
        adapter->target = target;
        adapter->by_column = true;
    }
    return adapter;
}

Matrix *adapter_of(Matrix *target, Kind kind) {
    pthread_mutex_lock(&target->lock);
    Matrix **adapter = &target->adapters[kind - KIND_SCALAR];
    if (!*adapter)
        *adapter = adapter_new(target, kind);
    Matrix *found = *adapter;
    if (found)
        adapter_refresh(found);
    pthread_mutex_unlock(&target->lock);
    return found;
}

void adapter_lend_kind(Matrix *adapter) {
    Matrix *target = adapter->target;
    target->object.kind = adapter->object.kind;
    target->by_column = adapter->by_column;
    target->resizes++;
}

void adapter_store(Matrix *adapter, const Storage *storage, void (*store)(Matrix *, const Storage *)) {
    Matrix *target = adapter->target;
    Kind kind = adapter->object.kind;
    uint64_t rows = storage->row_count, columns = storage->column_count;
    pthread_mutex_lock(&target->lock);
    if (!shape_suits(target->object.kind, kind, rows, columns))
        adapter_lend_kind(adapter);
    Storage own = is_transposed_between(kind, target->object.kind, rows, columns)
                      ? storage_transposed_view(*storage)
                      : *storage;
    if (own.row_count != target->row_count || own.column_count != target->column_count) {
        target->row_count = own.row_count;
        target->column_count = own.column_count;
        target->resizes++;
    }
    target->format = adapter->format;
    set_type(target, own.type);
    store(target, &own);
    adapter_refresh(adapter);
    pthread_mutex_unlock(&target->lock);
}
