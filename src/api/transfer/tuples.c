// Build and extractTuples take whole lists of entries into and out of an object.
#include "core/task/tuples.h"

#include "api/objects/container.h"
#include "api/transfer/entries.h"
#include "api/transfer/tuples.h"
#include "core/task/operand.h"

// A vector has no rows.
typedef struct {
    const GrB_Index *rows, *columns;
    GrB_Index count;
} Cells;

static GrB_Info check_lists(const Matrix *matrix, Kind kind, Cells cells) {
    TRY(check_output(matrix, kind));
    if (kind == KIND_MATRIX)
        TRY(check_pointer(cells.rows, "the list of rows"));
    TRY(check_pointer(cells.columns, kind == KIND_MATRIX ? "the list of columns" : "the list of indices"));
    return check_length(cells.count);
}

// Repeats are summed in the type of dup's output, and only then cast to the matrix's.
static GrB_Info build(Matrix *matrix, Cells cells, Run values, Function dup) {
    Task task = {.request = {.operation = OPERATION_BUILD, .output = operand_named(matrix), .add = dup}};
    Storage shape =
        storage_empty(function_exists(&dup) ? dup.z : matrix->type, matrix->row_count, matrix->column_count);
    bool needs_host = function_exists(&dup) && dup.opcode == OP_USER && !dup.source;
    task.request.a = (needs_host ? tuples_from_lists : tuples_for_any_device)(
        &task.scope, shape, cells.rows, cells.columns, values, cells.count);
    return task_submit(&task);
}

static GrB_Info build_from_array(void *object, Kind kind, Cells cells, const void *values, Type *type,
                                 GrB_BinaryOp dup) {
    Matrix *matrix = handle_as(object, kind);
    TRY(check_lists(matrix, kind, cells));
    TRY(check_pointer(values, "the list of values"));
    TRY(resolve_type(&type, matrix->type));
    Function sum;
    TRY(describe_dup(&sum, dup, type, matrix->type));
    return build(matrix, cells, (Run){.data = (void *)values, .type = type}, sum);
}

static GrB_Info build_from_scalar(void *object, Kind kind, Cells cells, GrB_Scalar x) {
    Matrix *matrix = handle_as(object, kind);
    Given given = {.scalar = x, .is_scalar = true};
    Slot scratch;
    TRY(check_lists(matrix, kind, cells));
    TRY(check_given(&given, matrix->type));
    TRY(read_given(&given, &scratch));
    if (!given.value)
        return FAIL(GrB_EMPTY_OBJECT, "the scalar is empty");
    TRY(check_cast(given.type, matrix->type, "the scalar"));
    return build(matrix, cells, (Run){.data = &scratch, .type = given.type, .iso = true},
                 function_builtin(OP_ANY, matrix->type));
}

static GrB_Info extract(GrB_Index *rows, GrB_Index *columns, void *values, Type *type, GrB_Index *count,
                        void *object, Kind kind) {
    Matrix *matrix = handle_as(object, kind);
    TRY(check_handle(matrix, kind, "the input"));
    TRY(check_pointer(count, "the count"));
    if (values) {
        TRY(resolve_type(&type, matrix->type));
        TRY(check_cast(matrix->type, type, "the input"));
    }
    Scope scope = {0};
    Storage storage = countable_snapshot(&scope, matrix);
    if (storage.entries > *count)
        scope_check(&scope,
                    FAIL(GrB_INSUFFICIENT_SPACE, "the lists have room for %" PRIu64 " of %" PRIu64 " entries",
                         *count, storage.entries));
    if (!storage_is_empty(&storage)) {
        // The entries by column are those of the transpose by row.
        bool swaps = matrix->by_column && storage.row_count > 1 && storage.column_count > 1;
        Storage lines = swaps ? operand_transposed(&scope, &storage) : storage;
        Storage sparse = operand_sparse(&scope, &lines), sorted = operand_sorted(&scope, &sparse);
        write_entries(&scope, swaps ? columns : rows, swaps ? rows : columns,
                      (Run){.data = values, .type = type}, &sorted);
    }
    if (!scope_failed(&scope))
        *count = storage.entries;
    return scope_close(&scope);
}

// clang-format off
#define TUPLES(P, T, Element, type) \
    GrB_Info P##_Vector_build_##T(GrB_Vector v, const GrB_Index *indices, const Element *values, GrB_Index count, \
                                  GrB_BinaryOp dup) { \
        return conclude(__func__, v, KIND_VECTOR, \
                        build_from_array(v, KIND_VECTOR, (Cells){NULL, indices, count}, values, type, dup)); \
    } \
    GrB_Info P##_Matrix_build_##T(GrB_Matrix A, const GrB_Index *rows, const GrB_Index *columns, \
                                  const Element *values, GrB_Index count, GrB_BinaryOp dup) { \
        return conclude(__func__, A, KIND_MATRIX, \
                        build_from_array(A, KIND_MATRIX, (Cells){rows, columns, count}, values, type, dup)); \
    } \
    GrB_Info P##_Vector_extractTuples_##T(GrB_Index *indices, Element *values, GrB_Index *count, GrB_Vector v) { \
        return conclude_reading(__func__, v, KIND_VECTOR, extract(NULL, indices, values, type, count, v, KIND_VECTOR)); \
    } \
    GrB_Info P##_Matrix_extractTuples_##T(GrB_Index *rows, GrB_Index *columns, Element *values, GrB_Index *count, \
                                          GrB_Matrix A) { \
        return conclude_reading(__func__, A, KIND_MATRIX, extract(rows, columns, values, type, count, A, KIND_MATRIX)); \
    }
FOR_ELEMENTS(TUPLES)
// clang-format on

GrB_Info GxB_Vector_build_Scalar(GrB_Vector v, const GrB_Index *indices, GrB_Scalar x, GrB_Index count) {
    return conclude(__func__, v, KIND_VECTOR,
                    build_from_scalar(v, KIND_VECTOR, (Cells){NULL, indices, count}, x));
}

GrB_Info GxB_Matrix_build_Scalar(GrB_Matrix A, const GrB_Index *rows, const GrB_Index *columns, GrB_Scalar x,
                                 GrB_Index count) {
    return conclude(__func__, A, KIND_MATRIX,
                    build_from_scalar(A, KIND_MATRIX, (Cells){rows, columns, count}, x));
}
