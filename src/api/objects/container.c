// These functions create, copy and clear scalars, vectors and matrices, and report their type, size and
// memory.
#include "api/objects/container.h"

#include "api/objects/form.h"
#include "api/runtime/arenas.h"
#include "core/schedule/access_order.h"
#include "core/schedule/schedule.h"
#include "core/task/operand.h"
#include "core/task/output_format.h"

GrB_Info check_dimensions(GrB_Index rows, GrB_Index columns) {
    if (greater(rows, columns) > GrB_INDEX_MAX + 1)
        return FAIL(GrB_INVALID_VALUE, "a dimension of %" PRIu64 " is above the limit of 2^60",
                    greater(rows, columns));
    return GrB_SUCCESS;
}

GrB_Info check_new_container(void *handle, const Type *type, GrB_Index rows, GrB_Index columns) {
    TRY(check_new_handle(handle));
    TRY(check_handle(type, KIND_TYPE, "the type"));
    return check_dimensions(rows, columns);
}

GrB_Info check_square(uint64_t rows, uint64_t columns) {
    if (rows != columns)
        return FAIL(GrB_DIMENSION_MISMATCH, "a %" PRIu64 " x %" PRIu64 " matrix is not square", rows,
                    columns);
    return GrB_SUCCESS;
}

GrB_Info check_format(gn_format format, uint64_t rows, uint64_t columns) {
    if ((unsigned)format > GN_FORMAT_PACKED_UPPER)
        return FAIL(GrB_INVALID_VALUE, "%d is not a format", (int)format);
    return format_is_packed(format) ? status_in("only a triangle can be packed", check_square(rows, columns))
                                    : GrB_SUCCESS;
}

Matrix *container_of(Scope *scope, void *handle, Kind kind, const Storage *storage) {
    Matrix *matrix = scope_failed(scope)
                         ? NULL
                         : matrix_new(kind, storage->type, storage->row_count, storage->column_count);
    if (matrix) {
        matrix_restate(matrix, storage);
        form_start(matrix);
        matrix->object.header_arena = (uint8_t)arena_for_headers();
        matrix->object.data_arena = (uint8_t)arena_for_data();
    } else {
        scope_check(scope, GrB_OUT_OF_MEMORY);
    }
    memcpy(handle, &matrix, sizeof(Matrix *));
    return matrix;
}

Storage counted_snapshot(Scope *scope, Matrix *matrix) {
    Storage storage = operand_snapshot(scope, matrix);
    operand_count(scope, &storage);
    return storage;
}

Storage countable_snapshot(Scope *scope, Matrix *matrix) {
    Storage storage = counted_snapshot(scope, matrix);
    WideCount entries = storage_exact_entries(&storage);
    if (entries > UINT64_MAX && !scope_failed(scope))
        scope->status =
            FAIL(GrB_INVALID_VALUE, "the matrix has %s entries, which is more than a GrB_Index holds",
                 decimal_of(entries).text);
    return storage;
}

static GrB_Info create(void *handle, Kind kind, Type *type, GrB_Index rows, GrB_Index columns,
                       gn_format format) {
    TRY(check_new_container(handle, type, rows, columns));
    TRY(check_format(format, rows, columns));
    Scope scope = {0};
    Storage empty = storage_empty(type, rows, columns);
    Matrix *matrix = container_of(&scope, handle, kind, &empty);
    if (matrix)
        matrix->format = format;
    return scope_close(&scope);
}

// The copy shares the buffers, until one of the two writes them.
static GrB_Info duplicate(void *handle, Kind kind, void *object) {
    TRY(check_new_handle(handle));
    object = handle_as(object, kind);
    TRY(check_handle(object, kind, "the original"));
    Matrix *original = object;
    Scope scope = {0};
    Storage stored = operand_snapshot(&scope, original), storage = without_fixed_memory(&scope, &stored);
    Matrix *copy = container_of(&scope, handle, kind, &storage);
    if (copy) {
        copy->symmetric = original->symmetric;
        copy->format = original->format;
        form_copy(copy, original);
    }
    return scope_close(&scope);
}

static GrB_Info clear(void *object, Kind kind) {
    TRY(check_handle(object, kind_behind(object, kind), "the output"));
    Storage nothing = operand_named(object);
    nothing.owner = NULL;
    if (((Matrix *)object)->has_read_only_arrays) {
        TRY(access_await(object, true));
        matrix_replace(object, &nothing);
    }
    TRY(check_writable(object));
    Task task = {
        .request = {.operation = OPERATION_WRITE_BACK, .output = operand_named(object), .a = nothing}};
    return task_submit(&task);
}

static GrB_Info check_query(const void *answer, const void *object, Kind kind) {
    TRY(check_handle(object, kind_behind(object, kind), "the object"));
    return check_pointer(answer, "the pointer to the answer");
}

static GrB_Info count_entries(GrB_Index *count, void *object, Kind kind) {
    TRY(check_query(count, object, kind));
    if (operand_tells_count(object, count))
        return GrB_SUCCESS;
    Scope scope = {0};
    Storage storage = countable_snapshot(&scope, object);
    if (!scope_failed(&scope))
        *count = storage.entries;
    return scope_close(&scope);
}

static GrB_Info get_type(GrB_Type *type, void *object, Kind kind) {
    TRY(check_query(type, object, kind));
    *type = ((Matrix *)object)->type;
    return GrB_SUCCESS;
}

static GrB_Info get_dimension(GrB_Index *size, void *object, Kind kind, bool of_rows) {
    object = handle_as(object, kind);
    TRY(check_query(size, object, kind));
    *size = of_rows ? ((Matrix *)object)->row_count : ((Matrix *)object)->column_count;
    return GrB_SUCCESS;
}

// clang-format off
#define CONTAINER(Name, KIND) \
    GrB_Info GrB_##Name##_dup(GrB_##Name *copy, GrB_##Name object) { \
        return conclude_reading(__func__, object, KIND, duplicate(copy, KIND, object)); \
    } \
    GrB_Info GrB_##Name##_clear(GrB_##Name object) { return conclude(__func__, object, KIND, clear(object, KIND)); } \
    GrB_Info GrB_##Name##_nvals(GrB_Index *count, GrB_##Name object) { \
        return conclude_reading(__func__, object, KIND, count_entries(count, object, KIND)); \
    } \
    GrB_Info GxB_##Name##_type(GrB_Type *type, GrB_##Name object) { \
        return conclude_reading(__func__, object, KIND, get_type(type, object, KIND)); \
    }
CONTAINER(Scalar, KIND_SCALAR)
CONTAINER(Vector, KIND_VECTOR)
CONTAINER(Matrix, KIND_MATRIX)
// clang-format on

GrB_Info GrB_Scalar_new(GrB_Scalar *s, GrB_Type type) {
    return status_in(__func__, create(s, KIND_SCALAR, type, 1, 1, GN_FORMAT_AUTO));
}

GrB_Info GrB_Vector_new(GrB_Vector *v, GrB_Type type, GrB_Index size) {
    return status_in(__func__, create(v, KIND_VECTOR, type, 1, size, GN_FORMAT_AUTO));
}

GrB_Info GrB_Matrix_new(GrB_Matrix *A, GrB_Type type, GrB_Index rows, GrB_Index columns) {
    return status_in(__func__, create(A, KIND_MATRIX, type, rows, columns, GN_FORMAT_AUTO));
}

GrB_Info gn_matrix_new(GrB_Matrix *A, GrB_Type type, GrB_Index rows, GrB_Index columns, gn_format format) {
    return status_in(__func__, create(A, KIND_MATRIX, type, rows, columns, format));
}

GrB_Info GrB_Vector_size(GrB_Index *size, GrB_Vector v) {
    return conclude_reading(__func__, v, KIND_VECTOR, get_dimension(size, v, KIND_VECTOR, false));
}

GrB_Info GrB_Matrix_nrows(GrB_Index *rows, GrB_Matrix A) {
    return conclude_reading(__func__, A, KIND_MATRIX, get_dimension(rows, A, KIND_MATRIX, true));
}

GrB_Info GrB_Matrix_ncols(GrB_Index *columns, GrB_Matrix A) {
    return conclude_reading(__func__, A, KIND_MATRIX, get_dimension(columns, A, KIND_MATRIX, false));
}

// ---- Memory usage. Asking for it neither merges nor moves anything.

// A cache may share buffers with the storage that it was derived from.
static uint64_t bytes_shared(const Storage *derived, const Storage *source) {
    uint64_t bytes = 0;
    for (size_t k = 0; k < STORAGE_BUFFERS; k++)
        if (derived->buffers[k] && derived->buffers[k] == source->buffers[k])
            bytes += buffer_bytes(derived->buffers[k]);
    return bytes;
}

static uint64_t bytes_held(Matrix *matrix, const Storage *source) {
    pthread_mutex_lock(&matrix->lock);
    const Log *log = &matrix->log;
    uint64_t bytes = sizeof *matrix + storage_bytes(&matrix->storage) -
                     bytes_shared(&matrix->storage, source) +
                     log->capacity * (sizeof *log->edits + matrix->type->size + 2 * sizeof *log->table);
    for (size_t k = 0; matrix->deferred && k < matrix->deferred->input_count; k++)
        bytes += storage_bytes(&matrix->deferred->inputs[k]);
    for (Matrix *cache = matrix->first_derived; cache; cache = cache->next_derived)
        bytes += bytes_held(cache, &matrix->storage);
    pthread_mutex_unlock(&matrix->lock);
    return bytes;
}

static GrB_Info get_usage(size_t *bytes, void *object, Kind kind) {
    TRY(check_handle(object, kind_behind(object, kind), "the object"));
    TRY(check_pointer(bytes, "the pointer to the answer"));
    TRY(access_await(object, false));
    *bytes = bytes_held(object, &(Storage){0});
    return GrB_SUCCESS;
}

GrB_Info GxB_Scalar_memoryUsage(size_t *bytes, GrB_Scalar s) {
    return conclude_reading(__func__, s, KIND_SCALAR, get_usage(bytes, s, KIND_SCALAR));
}

GrB_Info GxB_Vector_memoryUsage(size_t *bytes, GrB_Vector v) {
    return conclude_reading(__func__, v, KIND_VECTOR, get_usage(bytes, v, KIND_VECTOR));
}

GrB_Info GxB_Matrix_memoryUsage(size_t *bytes, GrB_Matrix A) {
    return conclude_reading(__func__, A, KIND_MATRIX, get_usage(bytes, A, KIND_MATRIX));
}
