// This checks that a matrix equals its transpose, and then marks it so that it can stand in for its
// transpose.
#include "algo/asymmetry/asymmetry.h"
#include "api/objects/container.h"
#include "core/schedule/access_order.h"
#include "core/task/host.h"
#include "core/task/operand.h"

static GrB_Info equals_transpose(bool *answer, Matrix *matrix, bool compares_bits) {
    Task task = {.request = {.operation = OPERATION_ASYMMETRY,
                             .a = operand_named(matrix),
                             .parameters = &(AsymmetryParameters){compares_bits}}};
    Storage checksum = task_perform(&task);
    *answer = host_peek_index(&task.scope, checksum.values, 0) == 0;
    return scope_close(&task.scope);
}

static GrB_Info declare_symmetric(Matrix *matrix) {
    TRY(check_handle(matrix, KIND_MATRIX, "the matrix"));
    TRY(check_square(matrix->row_count, matrix->column_count));
    TRY(access_await(matrix, true));
    if (matrix->symmetric && !matrix->invalid)
        return GrB_SUCCESS;
    bool is_equal = false;
    TRY(equals_transpose(&is_equal, matrix, true));
    matrix->symmetric = is_equal;
    // Where a 0.0 faces a -0.0, or one NaN another, the matrix is symmetric. But it cannot stand in for its
    // transpose, since 1 / -0.0 is not 1 / 0.0, so it stays unmarked.
    if (!is_equal && scalar_is_real(scalar_part_type(matrix->type->code)))
        TRY(equals_transpose(&is_equal, matrix, false));
    if (!is_equal)
        return FAIL(GrB_INVALID_VALUE,
                    "the matrix is not symmetric: some entry (i, j) has no equal entry at (j, i)");
    return GrB_SUCCESS;
}

GrB_Info gn_matrix_declare_symmetric(GrB_Matrix A) {
    return conclude(__func__, A, KIND_MATRIX, declare_symmetric(handle_as(A, KIND_MATRIX)));
}
