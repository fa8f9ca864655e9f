// Setting, removing and extracting single elements.
#include "api/element.h"

#include "api/check.h"
#include "core/host.h"
#include "core/operand.h"

// pattern_find, by reading single elements from wherever they are.
static uint64_t find(Task *task, const Storage *storage, uint64_t row, uint64_t column) {
    if (storage_is_empty(storage))
        return NOWHERE;
    if (storage_is_dense(storage)) {
        uint64_t cell = row * storage->column_count + column;
        uint8_t present = 1;
        if (storage->present)
            host_peek(task, storage->present, cell, &present);
        return present ? cell : NOWHERE;
    }
    uint64_t begin = host_peek_index(task, storage->offsets, row),
             end = host_peek_index(task, storage->offsets, row + 1);
    while (begin < end && !task_failed(task)) {
        uint64_t middle = begin + (end - begin) / 2, found = host_peek_index(task, storage->columns, middle);
        if (found == column)
            return middle;
        if (found < column)
            begin = middle + 1;
        else
            end = middle;
    }
    return NOWHERE;
}

static GrB_Info read_stored(void *value, Matrix *matrix, uint64_t row, uint64_t column) {
    Task scope = {0};
    Storage stored = operand_stored(&scope, matrix), storage = operand_sorted(&scope, &stored);
    uint64_t position = find(&scope, &storage, row, column);
    if (position != NOWHERE)
        host_peek(&scope, storage.values, storage.iso ? 0 : position, value);
    TRY(task_close(&scope));
    return position == NOWHERE ? GrB_NO_VALUE : GrB_SUCCESS;
}

GrB_Info element_read(void *value, Matrix *matrix, uint64_t row, uint64_t column) {
    pthread_mutex_lock(&matrix->lock);
    const Edit *edit = log_find(&matrix->log, row, column);
    GrB_Info status = !edit           ? read_stored(value, matrix, row, column)
                      : edit->removed ? GrB_NO_VALUE
                                      : GrB_SUCCESS;
    if (edit && !edit->removed)
        memcpy(value, log_value(&matrix->log, edit, matrix->type->size), matrix->type->size);
    pthread_mutex_unlock(&matrix->lock);
    return status;
}

// An element of an object that has yet to be checked.
typedef struct {
    Matrix *matrix;
    Kind kind;
    GrB_Index row, column;
} Cell;

#define IN_SCALAR(s) ((Cell){(Matrix *)(s), KIND_SCALAR, 0, 0})
#define IN_VECTOR(v, i) ((Cell){(Matrix *)(v), KIND_VECTOR, 0, i})
#define IN_MATRIX(A, i, j) ((Cell){(Matrix *)(A), KIND_MATRIX, i, j})

static GrB_Info check_cell(Cell cell) {
    TRY(check_handle(cell.matrix, cell.kind, "the object"));
    uint64_t rows = cell.matrix->row_count, columns = cell.matrix->column_count;
    if (cell.row < rows && cell.column < columns)
        return GrB_SUCCESS;
    if (cell.kind == KIND_VECTOR)
        return FAIL(GrB_INVALID_INDEX, "index %" PRIu64 " is not below the vector's size of %" PRIu64,
                    cell.column, columns);
    return FAIL(GrB_INVALID_INDEX,
                "element (%" PRIu64 ", %" PRIu64 ") is outside the %" PRIu64 " x %" PRIu64 " matrix",
                cell.row, cell.column, rows, columns);
}

// A NULL value removes the element.
static GrB_Info store(Cell cell, const void *value, const Type *type) {
    Matrix *matrix = cell.matrix;
    if (matrix->row_count == 1 && matrix->column_count == 1) {
        Task scope = {0};
        Storage storage =
            value ? task_constant(&scope, matrix->type, 1, 1, value, type) : operand_named(matrix);
        if (!task_failed(&scope))
            matrix_replace(matrix, &storage);
        return task_close(&scope);
    }
    Slot cast;
    if (value)
        value_cast(&cast, matrix->type, value, type);
    return matrix_set_element(matrix, cell.row, cell.column, value ? &cast : NULL);
}

static GrB_Info set(Cell cell, Given given) {
    Slot room;
    TRY(check_cell(cell));
    TRY(resolve_given(&given, cell.matrix->type, &room));
    TRY(check_cast(given.type, cell.matrix->type, "the value"));
    return store(cell, given.value, given.type);
}

static GrB_Info remove_element(Cell cell) {
    TRY(check_cell(cell));
    return store(cell, NULL, NULL);
}

static GrB_Info extract(void *x, Type *type, Cell cell) {
    TRY(check_cell(cell));
    TRY(check_pointer(x, "the place for the value"));
    TRY(resolve_type(&type, cell.matrix->type));
    TRY(check_cast(cell.matrix->type, type, "the element"));
    Slot value;
    TRY(element_read(&value, cell.matrix, cell.row, cell.column));
    value_cast(x, type, &value, cell.matrix->type);
    return GrB_SUCCESS;
}

static GrB_Info extract_to_scalar(GrB_Scalar x, Cell cell) {
    TRY(check_handle(x, KIND_SCALAR, "the scalar"));
    Type *type = ((Matrix *)x)->type;
    Slot value;
    GrB_Info status = extract(&value, type, cell);
    return status < GrB_SUCCESS ? status : store(IN_SCALAR(x), status == GrB_SUCCESS ? &value : NULL, type);
}

// clang-format off
#define SET_IN_SCALAR(T, Value, given) \
    GrB_Info GrB_Scalar_setElement_##T(GrB_Scalar s, Value x) { \
        return conclude(__func__, s, KIND_SCALAR, set(IN_SCALAR(s), given)); \
    }
#define SET(T, Value, given) \
    GrB_Info GrB_Vector_setElement_##T(GrB_Vector v, Value x, GrB_Index i) { \
        return conclude(__func__, v, KIND_VECTOR, set(IN_VECTOR(v, i), given)); \
    } \
    GrB_Info GrB_Matrix_setElement_##T(GrB_Matrix A, Value x, GrB_Index i, GrB_Index j) { \
        return conclude(__func__, A, KIND_MATRIX, set(IN_MATRIX(A, i, j), given)); \
    }
#define EXTRACT(T, Element, type) \
    GrB_Info GrB_Scalar_extractElement_##T(Element *x, GrB_Scalar s) { \
        return conclude_reading(__func__, s, KIND_SCALAR, extract(x, type, IN_SCALAR(s))); \
    } \
    GrB_Info GrB_Vector_extractElement_##T(Element *x, GrB_Vector v, GrB_Index i) { \
        return conclude_reading(__func__, v, KIND_VECTOR, extract(x, type, IN_VECTOR(v, i))); \
    } \
    GrB_Info GrB_Matrix_extractElement_##T(Element *x, GrB_Matrix A, GrB_Index i, GrB_Index j) { \
        return conclude_reading(__func__, A, KIND_MATRIX, extract(x, type, IN_MATRIX(A, i, j))); \
    }
FOR_C_VALUES(SET_IN_SCALAR)
FOR_ALL_VALUES(SET)
FOR_ELEMENTS(EXTRACT)
// clang-format on

GrB_Info GrB_Vector_extractElement_Scalar(GrB_Scalar x, GrB_Vector v, GrB_Index i) {
    return conclude(__func__, x, KIND_SCALAR, extract_to_scalar(x, IN_VECTOR(v, i)));
}

GrB_Info GrB_Matrix_extractElement_Scalar(GrB_Scalar x, GrB_Matrix A, GrB_Index i, GrB_Index j) {
    return conclude(__func__, x, KIND_SCALAR, extract_to_scalar(x, IN_MATRIX(A, i, j)));
}

GrB_Info GrB_Vector_removeElement(GrB_Vector v, GrB_Index i) {
    return conclude(__func__, v, KIND_VECTOR, remove_element(IN_VECTOR(v, i)));
}

GrB_Info GrB_Matrix_removeElement(GrB_Matrix A, GrB_Index i, GrB_Index j) {
    return conclude(__func__, A, KIND_MATRIX, remove_element(IN_MATRIX(A, i, j)));
}
