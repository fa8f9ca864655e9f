// These functions report a matrix's format, and make views of its blocks and triangles.
#include "api/objects/container.h"
#include "api/transfer/array.h"
#include "core/task/operand.h"
#include "core/task/output_format.h"

static GrB_Info get_format(gn_format *format, Matrix *matrix) {
    TRY(check_handle(matrix, KIND_MATRIX, "the matrix"));
    TRY(check_pointer(format, "the pointer to the answer"));
    Scope scope = {0};
    Storage storage = operand_snapshot(&scope, matrix);
    if (!scope_failed(&scope))
        *format = matrix->format == GN_FORMAT_AUTO ? storage_format(&storage) : matrix->format;
    return scope_close(&scope);
}

GrB_Info gn_matrix_get_format(gn_format *format, GrB_Matrix A) {
    return conclude_reading(__func__, A, KIND_MATRIX, get_format(format, handle_as(A, KIND_MATRIX)));
}

static GrB_Info make_view(GrB_Matrix *handle, Matrix *matrix, Window window) {
    Scope scope = {0};
    Storage whole = operand_snapshot(&scope, matrix), part = operand_window(&scope, &whole, window);
    Storage own = without_fixed_memory(&scope, &part);
    Matrix *view = container_of(&scope, handle, KIND_MATRIX, &own);
    if (view)
        view->is_view = true;
    return scope_close(&scope);
}

static GrB_Info view_block(GrB_Matrix *view, Matrix *matrix, Window block) {
    TRY(check_new_handle(view));
    TRY(check_handle(matrix, KIND_MATRIX, "the matrix"));
    uint64_t rows = matrix->row_count, columns = matrix->column_count;
    if (block.first_row > rows || block.rows > rows - block.first_row || block.first_column > columns ||
        block.columns > columns - block.first_column)
        return FAIL(GrB_INVALID_INDEX,
                    "a %" PRIu64 " x %" PRIu64 " block at (%" PRIu64 ", %" PRIu64
                    ") is not inside the %" PRIu64 " x %" PRIu64 " matrix",
                    block.rows, block.columns, block.first_row, block.first_column, rows, columns);
    return make_view(view, matrix, block);
}

GrB_Info gn_matrix_view_block(GrB_Matrix *view, GrB_Matrix A, GrB_Index first_row, GrB_Index first_column,
                              GrB_Index rows, GrB_Index columns) {
    Window block = {first_row, first_column, rows, columns, band_of_part(GN_PART_WHOLE)};
    return conclude_reading(__func__, A, KIND_MATRIX, view_block(view, handle_as(A, KIND_MATRIX), block));
}

static GrB_Info view_part(GrB_Matrix *view, Matrix *matrix, gn_part part) {
    TRY(check_new_handle(view));
    TRY(check_handle(matrix, KIND_MATRIX, "the matrix"));
    TRY(check_part(part));
    return make_view(view, matrix,
                     (Window){0, 0, matrix->row_count, matrix->column_count, band_of_part(part)});
}

GrB_Info gn_matrix_view_part(GrB_Matrix *view, GrB_Matrix A, gn_part part) {
    return conclude_reading(__func__, A, KIND_MATRIX, view_part(view, handle_as(A, KIND_MATRIX), part));
}
