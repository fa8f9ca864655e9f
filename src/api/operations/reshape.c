// These functions give the same entries another shape: they resize an object, or make a vector a diagonal.
#include "api/objects/container.h"
#include "core/schedule/access_order.h"
#include "core/task/operand.h"
#include "core/task/output_format.h"

static GrB_Info resize(Matrix *matrix, Kind kind, GrB_Index rows, GrB_Index columns) {
    TRY(check_output(matrix, kind));
    TRY(check_dimensions(rows, columns));
    TRY(access_await(matrix, true));
    if (rows == matrix->row_count && columns == matrix->column_count)
        return GrB_SUCCESS;
    if (matrix->is_fixed)
        return FAIL(GrB_INVALID_VALUE,
                    "the caller has this object's buffer, so it cannot change size; detach it first");
    Scope scope = {0};
    Region shared = region_of_block(lesser(rows, matrix->row_count), lesser(columns, matrix->column_count));
    Storage old = operand_snapshot(&scope, matrix), kept = operand_part(&scope, &old, shared);
    Storage resized = operand_moved(&scope, &kept, shared, rows, columns);
    gn_format format = format_is_packed(matrix->format) && rows != columns ? GN_FORMAT_AUTO : matrix->format;
    to_output_format(&scope, matrix, &resized, &format);
    if (!scope_failed(&scope)) {
        matrix->row_count = rows;
        matrix->column_count = columns;
        matrix->format = format;
        matrix->resizes++;
        matrix_replace(matrix, &resized);
    }
    return scope_close(&scope);
}

GrB_Info GrB_Matrix_resize(GrB_Matrix A, GrB_Index rows, GrB_Index columns) {
    return conclude(__func__, A, KIND_MATRIX, resize(handle_as(A, KIND_MATRIX), KIND_MATRIX, rows, columns));
}

GrB_Info GrB_Vector_resize(GrB_Vector v, GrB_Index size) {
    return conclude(__func__, v, KIND_VECTOR, resize(handle_as(v, KIND_VECTOR), KIND_VECTOR, 1, size));
}

static GrB_Info diagonal(GrB_Matrix *C, Matrix *vector, int64_t k) {
    TRY(check_new_handle(C));
    TRY(check_handle(vector, KIND_VECTOR, "the vector"));
    TRY(check_not_recording());
    uint64_t length = vector->column_count, distance = k < 0 ? 0 - (uint64_t)k : (uint64_t)k;
    TRY(GrB_Matrix_new(C, vector->type, length + distance, length + distance));
    Region region = region_of(selection_of_range(k < 0 ? distance : 0, length),
                              selection_of_range(k < 0 ? 0 : distance, length));
    Task task = {.request = {.operation = OPERATION_DIAG,
                             .output = operand_named((Matrix *)*C),
                             .a = operand_named(vector),
                             .parameters = &region}};
    GrB_Info status = task_submit(&task);
    if (status != GrB_SUCCESS)
        GrB_Matrix_free(C);
    return status;
}

GrB_Info GrB_Matrix_diag(GrB_Matrix *C, GrB_Vector v, int64_t k) {
    return status_in(__func__, diagonal(C, handle_as(v, KIND_VECTOR), k));
}
