#include "io/entry_list.h"

#include "grapnel.h"

enum { FIRST_CAPACITY = 1024 };

bool entry_list_reserve(entry_list *list, size_t capacity) {
    GrB_Index *rows = reallocarray(list->rows, capacity, sizeof *rows);
    if (!rows)
        return false;
    list->rows = rows;
    GrB_Index *columns = reallocarray(list->columns, capacity, sizeof *columns);
    if (!columns)
        return false;
    list->columns = columns;
    if (list->type != WEIGHT_NONE) {
        size_t size = list->type == WEIGHT_FP32 ? sizeof(float) : sizeof(wide_weight);
        void *weights = reallocarray(list->weights, capacity, size);
        if (!weights)
            return false;
        list->weights = weights;
    }
    list->capacity = capacity;
    return true;
}

bool entry_list_append(entry_list *list, GrB_Index row, GrB_Index column, wide_weight weight) {
    if (list->count == list->capacity && !entry_list_reserve(list, FIRST_CAPACITY + list->capacity / 2 * 3))
        return false;
    list->rows[list->count] = row;
    list->columns[list->count] = column;
    if (list->type != WEIGHT_NONE)
        ((wide_weight *)list->weights)[list->count] = weight;
    list->count++;
    return true;
}

void entry_list_free(entry_list *list) {
    free(list->rows);
    free(list->columns);
    free(list->weights);
}

static GrB_Info fill_pattern(GrB_Matrix A, const entry_list *list) {
    GrB_Scalar present = NULL;
    GrB_Info status = GrB_Scalar_new(&present, GrB_BOOL);
    if (status == GrB_SUCCESS)
        status = GrB_Scalar_setElement_BOOL(present, true);
    if (status == GrB_SUCCESS)
        status = GxB_Matrix_build_Scalar(A, list->rows, list->columns, present, list->count);
    GrB_Scalar_free(&present);
    return status;
}

static GrB_Info fill(GrB_Matrix A, const entry_list *list) {
    const GrB_Index *rows = list->rows;
    const GrB_Index *columns = list->columns;
    const void *weights = list->weights;
    switch (list->type) {
    case WEIGHT_FP32: return GrB_Matrix_build_FP32(A, rows, columns, weights, list->count, GrB_MIN_FP32);
    case WEIGHT_FP64: return GrB_Matrix_build_FP64(A, rows, columns, weights, list->count, GrB_MIN_FP64);
    case WEIGHT_INT64: return GrB_Matrix_build_INT64(A, rows, columns, weights, list->count, GrB_MIN_INT64);
    case WEIGHT_UINT64:
        return GrB_Matrix_build_UINT64(A, rows, columns, weights, list->count, GrB_MIN_UINT64);
    default: return fill_pattern(A, list);
    }
}

GrB_Info entry_list_build(GrB_Matrix *A, const entry_list *list) {
    const GrB_Type types[] = {[WEIGHT_NONE] = GrB_BOOL,
                              [WEIGHT_FP32] = GrB_FP32,
                              [WEIGHT_FP64] = GrB_FP64,
                              [WEIGHT_INT64] = GrB_INT64,
                              [WEIGHT_UINT64] = GrB_UINT64};
    *A = NULL;
    GrB_Info status = GrB_Matrix_new(A, types[list->type], list->row_count, list->column_count);
    // This is refused while a schedule is being recorded, which would otherwise take the build.
    if (status == GrB_SUCCESS)
        status = GrB_Matrix_nvals(&(GrB_Index){0}, *A);
    if (status == GrB_SUCCESS && list->count > 0)
        status = fill(*A, list);
    if (status == GrB_SUCCESS && list->is_symmetric)
        status = gn_matrix_declare_symmetric(*A);
    if (status != GrB_SUCCESS)
        GrB_Matrix_free(A);
    return status;
}
