#include "cli/entries.h"

#include "cli/complain.h"

bool entries_fetch(VectorEntries *entries, GrB_Vector vector) {
    *entries = (VectorEntries){0};
    GrB_Type type = NULL;
    if (!succeeds(GxB_Vector_type(&type, vector)) || !succeeds(GrB_Vector_nvals(&entries->count, vector)))
        return false;
    entries->vertices = allocate(entries->count, sizeof *entries->vertices);
    void *values = entries->vertices ? allocate(entries->count, sizeof(int64_t)) : NULL;
    if (!values)
        return false;
    if (type == GrB_FP32 || type == GrB_FP64) {
        entries->kind = type == GrB_FP32 ? CELL_SINGLE : CELL_DOUBLE;
        entries->reals = values;
        return succeeds(GrB_Vector_extractTuples_FP64(entries->vertices, values, &entries->count, vector));
    }
    entries->kind = CELL_INTEGER;
    entries->integers = values;
    return succeeds(GrB_Vector_extractTuples_INT64(entries->vertices, values, &entries->count, vector));
}

void entries_free(VectorEntries *entries) {
    free(entries->vertices);
    free(entries->integers);
    free(entries->reals);
    *entries = (VectorEntries){0};
}

TableColumn entries_column(const VectorEntries *entries, const char *name) {
    return (TableColumn){name, entries->kind, entries->reals ? (void *)entries->reals : entries->integers};
}

double entries_real_sum(const VectorEntries *entries) {
    long double sum = 0;
    for (size_t k = 0; k < entries->count; k++)
        sum += entries->reals[k];
    return (double)sum;
}

// The three arrays are one allocation.
bool matrix_entries_fetch(MatrixEntries *entries, GrB_Matrix matrix, CellKind kind) {
    *entries = (MatrixEntries){0};
    GrB_Index count = 0;
    if (!succeeds(GrB_Matrix_nvals(&count, matrix)))
        return false;
    GrB_Index *rows = allocate(count, 3 * sizeof *rows);
    if (!rows)
        return false;
    void *values = rows + 2 * count;
    *entries = (MatrixEntries){count, rows, rows + count, values};
    return succeeds(kind == CELL_INTEGER
                        ? GrB_Matrix_extractTuples_INT64(rows, rows + count, values, &count, matrix)
                        : GrB_Matrix_extractTuples_FP64(rows, rows + count, values, &count, matrix));
}

void matrix_entries_free(MatrixEntries *entries) {
    free(entries->rows);
    *entries = (MatrixEntries){0};
}
