// These are the entry points that join matrices or vectors, and that split a matrix into tiles.
#include "algo/join/join.h"
#include "api/objects/container.h"
#include "api/operations/describe.h"
#include "base/count.h"
#include "core/task/output_format.h"

static GrB_Info check_grid(const void *tiles, GrB_Index m, GrB_Index n) {
    TRY(check_pointer(tiles, "the list of tiles"));
    if (m == 0 || n == 0 || m > UINT32_MAX / n)
        return FAIL(GrB_INVALID_VALUE,
                    "a grid of %" PRIu64 " x %" PRIu64 " must have from 1 to 2^32 - 1 tiles", m, n);
    return GrB_SUCCESS;
}

static GrB_Info check_total(uint64_t rows, uint64_t columns, const Matrix *whole) {
    if (rows == whole->row_count && columns == whole->column_count)
        return GrB_SUCCESS;
    if (whole->object.kind == KIND_VECTOR)
        return FAIL(GrB_DIMENSION_MISMATCH, "the pieces make %" PRIu64 ", and the output has size %" PRIu64,
                    columns, whole->column_count);
    return FAIL(GrB_DIMENSION_MISMATCH,
                "the tiles make %" PRIu64 " x %" PRIu64 ", and the matrix is %" PRIu64 " x %" PRIu64, rows,
                columns, whole->row_count, whole->column_count);
}

static GrB_Info check_tiles(const Matrix *whole, Matrix *const *tiles, size_t m, size_t n) {
    uint64_t rows = 0, columns = 0;
    for (size_t i = 0; i < m; i++)
        for (size_t j = 0; j < n; j++) {
            const Matrix *tile = tiles[i * n + j];
            TRY(check_handle(tile, whole->object.kind, "a tile"));
            TRY(check_cast(tile->type, whole->type, "a tile"));
            uint64_t height = tiles[i * n]->row_count, width = tiles[j]->column_count;
            if (tile->row_count != height || tile->column_count != width)
                return FAIL(GrB_DIMENSION_MISMATCH,
                            "tile (%zu, %zu) is %" PRIu64 " x %" PRIu64
                            ", where its row and column need %" PRIu64 " x %" PRIu64,
                            i, j, tile->row_count, tile->column_count, height, width);
            rows = saturated_sum(rows, j == 0 ? height : 0);
            columns = saturated_sum(columns, i == 0 ? width : 0);
        }
    return check_total(rows, columns, whole);
}

static GrB_Info join(void *output, Kind kind, const void *tiles, GrB_Index m, GrB_Index n,
                     GrB_Descriptor desc) {
    Task task;
    TRY(describe_target(&task, OPERATION_JOIN, (Target){.kind = kind, .output = output}));
    TRY(check_optional(desc, KIND_DESCRIPTOR, "the descriptor"));
    Matrix *whole = task.request.output.owner;
    if (kind == KIND_VECTOR && n == 0)
        return check_total(1, 0, whole);
    TRY(check_grid(tiles, m, n));
    task.request.result_type = task.request.output.type;
    task.request.parameters = &(JoinParameters){.rows = m, .columns = n};
    // The caller's array has the type GrB_Matrix or GrB_Vector, and C does not allow reading it as Matrix
    // pointers. So the handles are copied.
    Matrix **named = scope_copy(&task.scope, tiles, m * n, sizeof(Matrix *));
    for (size_t k = 0; named && k < m * n; k++)
        named[k] = handle_as(named[k], kind);
    if (named)
        task.scope.status = check_tiles(whole, named, m, n);
    task.request.more = scope_array(&task.scope, m * n, sizeof(Storage));
    for (; named && task.request.more && task.request.more_count < m * n; task.request.more_count++)
        task.request.more[task.request.more_count] = operand_named(named[task.request.more_count]);
    return scope_failed(&task.scope) ? scope_close(&task.scope) : task_submit(&task);
}

GrB_Info GxB_Matrix_concat(GrB_Matrix C, const GrB_Matrix *tiles, GrB_Index m, GrB_Index n,
                           GrB_Descriptor desc) {
    return conclude(__func__, C, KIND_MATRIX, join(C, KIND_MATRIX, tiles, m, n, desc));
}

GrB_Info gn_vector_concat(GrB_Vector w, const GrB_Vector *pieces, GrB_Index count) {
    return conclude(__func__, w, KIND_VECTOR, join(w, KIND_VECTOR, pieces, 1, count, NULL));
}

static GrB_Info cut_out(GrB_Matrix *tile, Matrix *matrix, Window window) {
    Region region = region_of_window(window);
    Task task = {
        .request = {.operation = OPERATION_EXTRACT, .a = operand_named(matrix), .parameters = &region}};
    Storage part = task_perform(&task);
    Storage own = without_fixed_memory(&task.scope, &part);
    Matrix *made = container_of(&task.scope, tile, KIND_MATRIX, &own);
    if (made)
        made->by_column = matrix->by_column;
    if (made && !format_is_packed(matrix->format))
        made->format = matrix->format;
    return scope_close(&task.scope);
}

static GrB_Info split(GrB_Matrix *tiles, GrB_Index m, GrB_Index n, const GrB_Index *heights,
                      const GrB_Index *widths, Matrix *matrix, GrB_Descriptor desc) {
    TRY(check_grid(tiles, m, n));
    memset(tiles, 0, m * n * sizeof(GrB_Matrix));
    TRY(check_handle(matrix, KIND_MATRIX, "the input"));
    TRY(check_optional(desc, KIND_DESCRIPTOR, "the descriptor"));
    TRY(check_pointer(heights, "the list of heights"));
    TRY(check_pointer(widths, "the list of widths"));
    uint64_t rows = 0, columns = 0;
    for (size_t i = 0; i < m; i++)
        rows = saturated_sum(rows, heights[i]);
    for (size_t j = 0; j < n; j++)
        columns = saturated_sum(columns, widths[j]);
    GrB_Info status = check_total(rows, columns, matrix);
    for (uint64_t i = 0, top = 0; i < m; top += heights[i++])
        for (uint64_t j = 0, left = 0; j < n && status == GrB_SUCCESS; left += widths[j++])
            status = cut_out(&tiles[i * n + j], matrix,
                             (Window){top, left, heights[i], widths[j], band_of_part(GN_PART_WHOLE)});
    for (size_t k = 0; status != GrB_SUCCESS && k < m * n; k++)
        GrB_Matrix_free(&tiles[k]);
    return status;
}

GrB_Info GxB_Matrix_split(GrB_Matrix *tiles, GrB_Index m, GrB_Index n, const GrB_Index *heights,
                          const GrB_Index *widths, GrB_Matrix A, GrB_Descriptor desc) {
    return conclude_reading(__func__, A, KIND_MATRIX,
                            split(tiles, m, n, heights, widths, handle_as(A, KIND_MATRIX), desc));
}
