#include "api/objects/remake.h"

#include "core/task/output_format.h"

GrB_Info check_resizable(const Matrix *matrix) {
    if (matrix->is_fixed)
        return FAIL(GrB_INVALID_VALUE,
                    "the caller has this object's buffer, so it cannot change size; detach it first");
    return GrB_SUCCESS;
}

gn_format prepare_to_remake(Scope *scope, const Matrix *matrix, Storage *entries) {
    bool is_square = entries->row_count == entries->column_count;
    gn_format format = format_is_packed(matrix->format) && !is_square ? GN_FORMAT_AUTO : matrix->format;
    to_output_format(scope, matrix, entries, &format);
    return format;
}

void container_remake(Matrix *matrix, const Storage *entries, gn_format format) {
    Type *old_type = matrix->type;
    object_retain(entries->type);
    matrix->type = entries->type;
    matrix->row_count = entries->row_count;
    matrix->column_count = entries->column_count;
    matrix->format = format;
    matrix->resizes++;
    matrix_replace(matrix, entries);
    object_release(old_type);
}
