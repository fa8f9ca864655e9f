// These functions relate components to storages and objects.
#include "api/pack/components.h"

#include "api/objects/form.h"
#include "core/schedule/access_order.h"
#include "formats/cells.h"

bool sparsity_uses(int sparsity, ArrayRole role) {
    switch (role) {
    case ARRAY_LINES: return sparsity == GxB_HYPERSPARSE;
    case ARRAY_PRESENT: return sparsity == GxB_BITMAP;
    case ARRAY_VALUES: return true;
    default: return sparsity_is_compressed(sparsity);
    }
}

const char *array_name(ArrayRole role) {
    static const char *const names[ARRAY_COUNT] = {"the array of offsets", "the array of listed lines",
                                                   "the bitmap", "the array of indices",
                                                   "the array of values"};
    return names[role];
}

uint64_t components_length(const Components *components, ArrayRole role) {
    uint64_t lines = components->sparsity == GxB_HYPERSPARSE ? components->listed_lines
                     : components->by_column                 ? components->columns
                                                             : components->rows;
    if (role == ARRAY_OFFSETS || role == ARRAY_LINES)
        return lines + (role == ARRAY_OFFSETS);
    if (role == ARRAY_VALUES && components->iso)
        return 1;
    return sparsity_is_compressed(components->sparsity)
               ? components->entries
               : saturated_product(components->rows, components->columns);
}

Components components_shape_of(const Matrix *object, int sparsity, bool by_column) {
    bool is_vector = object->object.kind == KIND_VECTOR;
    return (Components){.type = object->type,
                        .rows = is_vector ? object->column_count : object->row_count,
                        .columns = is_vector ? object->row_count : object->column_count,
                        .sparsity = sparsity,
                        .by_column = by_column};
}

Storage transposed_with_buffers(Storage storage) {
    if (!storage.offsets)
        return storage_flipped(storage);
    uint64_t rows = storage.row_count;
    storage.row_count = storage.column_count;
    storage.column_count = rows;
    storage.is_csc = !storage.is_csc;
    return storage;
}

Storage components_lines(const Components *components) {
    Buffer *const *buffers = components->buffers;
    Storage lines = components->by_column
                        ? storage_empty(components->type, components->columns, components->rows)
                        : storage_empty(components->type, components->rows, components->columns);
    if (!buffers[ARRAY_VALUES])
        return lines;
    lines.offsets = buffers[ARRAY_OFFSETS];
    lines.rows = buffers[ARRAY_LINES];
    lines.present = buffers[ARRAY_PRESENT];
    lines.columns = buffers[ARRAY_INDICES];
    lines.values = buffers[ARRAY_VALUES];
    lines.entries = components->entries;
    lines.iso = components->iso;
    lines.unsorted = components->jumbled && lines.offsets;
    if (lines.offsets)
        return lines;
    return storage_laid_out(lines,
                            layout_of_format(GN_FORMAT_DENSE_BY_ROW, lines.row_count, lines.column_count));
}

GrB_Info check_exchangeable(Matrix *object) {
    if (object->is_view || object->is_fixed)
        return FAIL(GrB_INVALID_VALUE, "the object is a view, or the caller has its buffers on the device");
    return access_await(object, true);
}

void components_store(Matrix *object, const Components *components) {
    Storage storage = components_lines(components);
    if (lines_are_stored_columns(object, components->by_column))
        storage = transposed_with_buffers(storage);
    bool is_read_only = storage_has_read_only(&storage);
    if (storage.offsets || storage.present || (is_read_only && storage.iso))
        storage.verify = verify_packed;

    pthread_mutex_lock(&object->lock);
    Type *former_type = object->type;
    object_retain(storage.type);
    object->resizes += storage.type != former_type || storage.row_count != object->row_count ||
                       storage.column_count != object->column_count;
    object->type = storage.type;
    object->row_count = storage.row_count;
    object->column_count = storage.column_count;
    if (format_is_packed(object->format) || !storage_is_in(&storage, object->format))
        object->format = GN_FORMAT_AUTO;
    if (object->object.kind == KIND_MATRIX)
        object->by_column = components->by_column;
    matrix_replace(object, &storage);
    object->has_read_only_arrays = is_read_only;
    if (components->buffers[ARRAY_VALUES])
        form_record(object, components->sparsity, components->iso);
    pthread_mutex_unlock(&object->lock);
    object_release(former_type);
}

// Most formats leave some of a container's vectors unused, so they are emptied again and again.
static bool is_unloaded_vector(const Matrix *object, const Type *type) {
    return object->object.kind == KIND_VECTOR && object->column_count == 0 && object->type == type &&
           !object->storage.values && !object->invalid;
}

void components_unload(Matrix *object) {
    if (is_unloaded_vector(object, object->type))
        return;
    components_store(object, &(Components){.type = object->type,
                                           .columns = object->object.kind == KIND_VECTOR,
                                           .by_column = object->by_column});
}

void components_load_buffer(Matrix *vector, Buffer *buffer, Type *type) {
    if (!buffer && is_unloaded_vector(vector, type))
        return;
    components_store(vector, &(Components){.type = type,
                                           .rows = buffer ? buffer->count : 0,
                                           .columns = 1,
                                           .sparsity = GxB_FULL,
                                           .by_column = true,
                                           .buffers[ARRAY_VALUES] = buffer});
}
