// These functions set, remove and extract single elements.
#include "core/task/element.h"
#include "api/check.h"
#include "base/values.h"
#include "core/schedule/access_order.h"
#include "core/schedule/schedule.h"
#include "core/task/operand.h"
#include "core/task/output_format.h"

// This names an element of an object that has yet to be checked.
typedef struct {
    Matrix *matrix;
    Kind kind;
    GrB_Index row, column;
} Cell;

#define IN_SCALAR(s) ((Cell){handle_as(s, KIND_SCALAR), KIND_SCALAR, 0, 0})
#define IN_VECTOR(v, i) ((Cell){handle_as(v, KIND_VECTOR), KIND_VECTOR, 0, i})
#define IN_MATRIX(A, i, j) ((Cell){handle_as(A, KIND_MATRIX), KIND_MATRIX, i, j})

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

// This is a change to one element, which a schedule can keep. A value that is missing removes it.
typedef struct {
    Cell cell;
    GrB_Scalar scalar; // If this is given, it has the value.
    bool has_value;
    Slot value; // The value is in the matrix's type.
} Change;

// A wrapped or shared object is written at once, since the caller may read its memory. It cannot lose an
// entry.
static GrB_Info store_in_fixed(Cell cell, const void *value) {
    Matrix *matrix = cell.matrix;
    bool is_stored = band_holds(storage_layout(&matrix->storage).band, cell.row, cell.column);
    if (is_stored != (value != NULL))
        return FAIL(GrB_INVALID_VALUE, "the wrapped object cannot %s",
                    value ? "hold that element" : "lose an entry");
    if (!value)
        return GrB_SUCCESS;
    Scope scope = {0};
    Storage constant = scope_constant(&scope, matrix->type, 1, 1, value, matrix->type);
    Storage element =
        storage_window(matrix->storage, (Window){cell.row, cell.column, 1, 1, band_of_part(GN_PART_WHOLE)});
    task_run(&scope, (Request){.operation = OPERATION_COPY, .a = constant, .destination = element});
    scope_check(&scope, queue_flush());
    matrix_note_change(matrix);
    return scope_close(&scope);
}

static GrB_Info store(Cell cell, const void *value) {
    Matrix *matrix = cell.matrix;
    TRY(access_await(matrix, true));
    TRY(check_writable(matrix));
    if (matrix->is_fixed)
        return store_in_fixed(cell, value);
    if (matrix->row_count != 1 || matrix->column_count != 1 || matrix->format != GN_FORMAT_AUTO)
        return matrix_set_element(matrix, cell.row, cell.column, value);
    Scope scope = {0};
    Storage storage =
        value ? scope_constant(&scope, matrix->type, 1, 1, value, matrix->type) : operand_named(matrix);
    if (!scope_failed(&scope))
        matrix_replace(matrix, &storage);
    return scope_close(&scope);
}

static GrB_Info make_change(void *data) {
    const Change *change = data;
    if (!change->scalar)
        return store(change->cell, change->has_value ? &change->value : NULL);
    Given given = {.type = ((Matrix *)change->scalar)->type, .scalar = change->scalar, .is_scalar = true};
    Slot scratch, cast;
    TRY(read_given(&given, &scratch));
    if (given.value)
        value_cast(&cast, change->cell.matrix->type, given.value, given.type);
    return store(change->cell, given.value ? &cast : NULL);
}

static GrB_Info submit_change(Cell cell, Given given) {
    Change change;
    change.cell = cell;
    change.scalar = given.scalar;
    change.has_value = given.value != NULL;
    if (given.value)
        value_cast(&change.value, cell.matrix->type, given.value, given.type);
    Schedule *schedule = schedule_being_recorded();
    if (!schedule)
        return make_change(&change);
    TRY(check_writable(cell.matrix));
    const gn_task_use uses[] = {GN_WRITES(cell.matrix), GN_READS(given.scalar)};
    return schedule_add_edit(schedule, make_change, &change,
                             offsetof(Change, value) + cell.matrix->type->size, uses, given.scalar ? 2 : 1);
}

static GrB_Info set(Cell cell, Given given) {
    TRY(check_cell(cell));
    TRY(check_given(&given, cell.matrix->type));
    TRY(check_cast(given.type, cell.matrix->type, "the value"));
    return submit_change(cell, given);
}

static GrB_Info remove_element(Cell cell) {
    TRY(check_cell(cell));
    return submit_change(cell, (Given){0});
}

static GrB_Info extract(void *x, Type *type, Cell cell) {
    TRY(check_cell(cell));
    TRY(check_pointer(x, "the pointer to the value"));
    TRY(resolve_type(&type, cell.matrix->type));
    TRY(check_cast(cell.matrix->type, type, "the element"));
    Slot value;
    TRY(element_read(&value, cell.matrix, cell.row, cell.column));
    value_cast(x, type, &value, cell.matrix->type);
    return GrB_SUCCESS;
}

static GrB_Info extract_to_scalar(GrB_Scalar x, Cell cell) {
    x = handle_as(x, KIND_SCALAR);
    TRY(check_handle(x, KIND_SCALAR, "the scalar"));
    Type *type = ((Matrix *)x)->type;
    Slot value;
    GrB_Info status = extract(&value, type, cell);
    return status < GrB_SUCCESS ? status : store(IN_SCALAR(x), status == GrB_SUCCESS ? &value : NULL);
}

// clang-format off
#define SET_IN_SCALAR(P, T, Value, given) \
    GrB_Info P##_Scalar_setElement_##T(GrB_Scalar s, Value x) { \
        return conclude(__func__, s, KIND_SCALAR, set(IN_SCALAR(s), given)); \
    }
#define SET(P, T, Value, given) \
    GrB_Info P##_Vector_setElement_##T(GrB_Vector v, Value x, GrB_Index i) { \
        return conclude(__func__, v, KIND_VECTOR, set(IN_VECTOR(v, i), given)); \
    } \
    GrB_Info P##_Matrix_setElement_##T(GrB_Matrix A, Value x, GrB_Index i, GrB_Index j) { \
        return conclude(__func__, A, KIND_MATRIX, set(IN_MATRIX(A, i, j), given)); \
    }
#define EXTRACT(P, T, Element, type) \
    GrB_Info P##_Scalar_extractElement_##T(Element *x, GrB_Scalar s) { \
        return conclude_reading(__func__, s, KIND_SCALAR, extract(x, type, IN_SCALAR(s))); \
    } \
    GrB_Info P##_Vector_extractElement_##T(Element *x, GrB_Vector v, GrB_Index i) { \
        return conclude_reading(__func__, v, KIND_VECTOR, extract(x, type, IN_VECTOR(v, i))); \
    } \
    GrB_Info P##_Matrix_extractElement_##T(Element *x, GrB_Matrix A, GrB_Index i, GrB_Index j) { \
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

static GrB_Info look_for_entry(Cell cell) {
    Slot value;
    TRY(check_cell(cell));
    return element_read(&value, cell.matrix, cell.row, cell.column);
}

GrB_Info GxB_Vector_isStoredElement(GrB_Vector v, GrB_Index i) {
    return conclude_reading(__func__, v, KIND_VECTOR, look_for_entry(IN_VECTOR(v, i)));
}

GrB_Info GxB_Matrix_isStoredElement(GrB_Matrix A, GrB_Index i, GrB_Index j) {
    return conclude_reading(__func__, A, KIND_MATRIX, look_for_entry(IN_MATRIX(A, i, j)));
}
