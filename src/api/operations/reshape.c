// These functions give the same entries another shape: resize keeps the indices of each entry, and
// reshape keeps its number among the cells.
#include "algo/reshape/reshape.h"
#include "api/objects/container.h"
#include "api/objects/remake.h"
#include "core/schedule/access_order.h"
#include "core/task/growth.h"
#include "core/task/operand.h"
#include "core/task/output_format.h"

static GrB_Info resize(Matrix *matrix, Kind kind, GrB_Index rows, GrB_Index columns) {
    TRY(check_output(matrix, kind));
    TRY(check_dimensions(rows, columns));
    TRY(access_await(matrix, true));
    if (rows == matrix->row_count && columns == matrix->column_count)
        return GrB_SUCCESS;
    TRY(check_resizable(matrix));
    Scope scope = {0};
    if (grow_in_place(&scope, matrix, rows, columns))
        return scope_close(&scope);
    Region shared = region_of_block(lesser(rows, matrix->row_count), lesser(columns, matrix->column_count));
    Storage old = operand_snapshot(&scope, matrix), kept = operand_part(&scope, &old, shared);
    Storage resized = operand_moved(&scope, &kept, shared, rows, columns);
    gn_format format = prepare_to_remake(&scope, matrix, &resized);
    if (!scope_failed(&scope))
        container_remake(matrix, &resized, format);
    return scope_close(&scope);
}

GrB_Info GrB_Matrix_resize(GrB_Matrix A, GrB_Index rows, GrB_Index columns) {
    return conclude(__func__, A, KIND_MATRIX, resize(handle_as(A, KIND_MATRIX), KIND_MATRIX, rows, columns));
}

GrB_Info GrB_Vector_resize(GrB_Vector v, GrB_Index size) {
    return conclude(__func__, v, KIND_VECTOR, resize(handle_as(v, KIND_VECTOR), KIND_VECTOR, 1, size));
}

// SuiteSparse has these two codes for a shape whose cells cannot be numbered.
static GrB_Info check_reshape(const Matrix *matrix, GrB_Index rows, GrB_Index columns, GrB_Descriptor desc) {
    TRY(check_optional(desc, KIND_DESCRIPTOR, "the descriptor"));
    WideCount cells = (WideCount)matrix->row_count * matrix->column_count, wanted = (WideCount)rows * columns;
    if (cells > UINT64_MAX)
        return FAIL(GrB_OUT_OF_MEMORY, "the matrix has %s cells, which is more than a GrB_Index can number",
                    decimal_of(cells).text);
    if (cells != wanted)
        return FAIL(GrB_DIMENSION_MISMATCH, "the matrix has %s cells, and the shape %s",
                    decimal_of(cells).text, decimal_of(wanted).text);
    return check_dimensions(rows, columns);
}

// To reshape by column is to reshape the transpose by row.
static Storage reshaped(Scope *scope, Matrix *matrix, bool by_column, GrB_Index rows, GrB_Index columns) {
    Storage entries = operand_snapshot(scope, matrix);
    if (rows == entries.row_count && columns == entries.column_count)
        return entries;
    ReshapeParameters shape = {by_column ? columns : rows, by_column ? rows : columns};
    Storage result = task_run(scope, (Request){.operation = OPERATION_RESHAPE,
                                               .a = by_column ? operand_transposed(scope, &entries) : entries,
                                               .parameters = &shape});
    return by_column ? operand_transposed(scope, &result) : result;
}

static GrB_Info reshape(Matrix *matrix, bool by_column, GrB_Index rows, GrB_Index columns,
                        GrB_Descriptor desc) {
    TRY(check_output(matrix, KIND_MATRIX));
    TRY(access_await(matrix, true));
    TRY(check_reshape(matrix, rows, columns, desc));
    if (rows == matrix->row_count && columns == matrix->column_count)
        return GrB_SUCCESS;
    TRY(check_resizable(matrix));
    Scope scope = {0};
    Storage result = reshaped(&scope, matrix, by_column, rows, columns);
    gn_format format = prepare_to_remake(&scope, matrix, &result);
    if (!scope_failed(&scope))
        container_remake(matrix, &result, format);
    return scope_close(&scope);
}

static GrB_Info reshape_copy(GrB_Matrix *C, Matrix *original, bool by_column, GrB_Index rows,
                             GrB_Index columns, GrB_Descriptor desc) {
    TRY(check_new_handle(C));
    TRY(check_handle(original, KIND_MATRIX, "the input"));
    TRY(check_reshape(original, rows, columns, desc));
    Scope scope = {0};
    Storage shared = reshaped(&scope, original, by_column, rows, columns);
    Storage result = without_fixed_memory(&scope, &shared);
    Matrix *copy = container_of(&scope, C, KIND_MATRIX, &result);
    if (copy)
        copy->by_column = original->by_column;
    return scope_close(&scope);
}

GrB_Info GxB_Matrix_reshape(GrB_Matrix C, bool by_column, GrB_Index rows, GrB_Index columns,
                            GrB_Descriptor desc) {
    return conclude(__func__, C, KIND_MATRIX,
                    reshape(handle_as(C, KIND_MATRIX), by_column, rows, columns, desc));
}

GrB_Info GxB_Matrix_reshapeDup(GrB_Matrix *C, GrB_Matrix A, bool by_column, GrB_Index rows, GrB_Index columns,
                               GrB_Descriptor desc) {
    return status_in(__func__, reshape_copy(C, handle_as(A, KIND_MATRIX), by_column, rows, columns, desc));
}
