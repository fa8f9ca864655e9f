// This makes a matrix from the caller's CSR, CSC or COO arrays. Nothing is read through an index that is
// unchecked.
#include "api/transfer/import.h"

#include "api/objects/container.h"
#include "api/operations/index_list.h"
#include "api/transfer/entries.h"
#include "core/task/tuples.h"

GrB_Info check_exchange_format(GrB_Format format) {
    if ((unsigned)format > GrB_COO_FORMAT)
        return FAIL(GrB_INVALID_VALUE, "format %d is not CSR, CSC or COO", (int)format);
    return GrB_SUCCESS;
}

GrB_Info check_arrays(const Arrays *arrays, Type *matrix_type) {
    Type *type = arrays->type;
    TRY(check_pointer(arrays->starts,
                      arrays->format == GrB_COO_FORMAT ? "the list of rows" : "the list of offsets"));
    TRY(check_pointer(arrays->indices, "the list of indices"));
    TRY(check_pointer(arrays->values, "the list of values"));
    TRY(check_exchange_format(arrays->format));
    TRY(resolve_type(&type, matrix_type));
    if (type != matrix_type)
        return FAIL(GrB_DOMAIN_MISMATCH, "the values are of %s and the matrix of %s, and they are not cast",
                    name_of_type(type), name_of_type(matrix_type));
    return GrB_SUCCESS;
}

static Storage build(Scope *scope, Storage tuples, Function dup) {
    return task_run(scope, (Request){.operation = OPERATION_BUILD, .a = tuples, .add = dup});
}

Storage build_without_repeats(Scope *scope, Storage tuples) {
    Storage built = build(scope, tuples, (Function){0});
    if (scope->status == GrB_INVALID_VALUE)
        scope->status = GrB_INDEX_OUT_OF_BOUNDS;
    return built;
}

// If a cell is repeated, the last value stays, as in SuiteSparse.
static Storage import_coordinates(Scope *scope, Storage shape, const Arrays *arrays, Lengths lengths) {
    if (lengths.starts != lengths.values || lengths.indices != lengths.values) {
        scope->status = FAIL(GrB_INVALID_VALUE,
                             "there are %" PRIu64 " rows, %" PRIu64 " columns and %" PRIu64
                             " values, and COO needs as many of each",
                             lengths.starts, lengths.indices, lengths.values);
        return shape;
    }
    Storage tuples = tuples_from_lists(scope, shape, arrays->starts, arrays->indices,
                                       (Run){.data = arrays->values, .type = shape.type}, lengths.values);
    return build(scope, tuples, function_builtin(OP_SECOND, shape.type));
}

GrB_Info check_rising_offsets(IndexList offsets, uint64_t lines) {
    if (list_at(offsets, 0) != 0)
        return FAIL(GrB_INVALID_OBJECT, "the first offset is %" PRIu64 ", and must be 0",
                    list_at(offsets, 0));
    uint64_t fall = list_first_fall(offsets, lines + 1, 0);
    if (fall != NOWHERE)
        return FAIL(GrB_INVALID_OBJECT, "offset %" PRIu64 " is %" PRIu64 ", and the one before it %" PRIu64,
                    fall, list_at(offsets, fall), list_at(offsets, fall - 1));
    return GrB_SUCCESS;
}

static GrB_Info check_offsets(const Arrays *arrays, Lengths lengths, uint64_t lines) {
    const GrB_Index *offsets = arrays->starts;
    if (lengths.starts <= lines)
        return FAIL(GrB_INVALID_VALUE, "there are %" PRIu64 " offsets, and %" PRIu64 " %s need one more",
                    lengths.starts, lines, arrays->format == GrB_CSR_FORMAT ? "rows" : "columns");
    if (offsets[lines] > lesser(lengths.indices, lengths.values))
        return FAIL(GrB_INVALID_VALUE,
                    "the last offset is %" PRIu64 ", and there are %" PRIu64 " indices and %" PRIu64
                    " values",
                    offsets[lines], lengths.indices, lengths.values);
    return check_rising_offsets(list_of_array(offsets), lines);
}

// Copies the arrays as CSR of that shape. A row may be unsorted or have repeats, but stays within its bounds.
static Storage copy_lines(Scope *scope, Storage shape, const Arrays *arrays) {
    uint64_t entries = arrays->starts[shape.row_count];
    Storage csr = tuples_from_lists(scope, shape, NULL, arrays->indices,
                                    (Run){.data = arrays->values, .type = shape.type}, entries);
    if (scope->status == GrB_INDEX_OUT_OF_BOUNDS)
        scope->status = GrB_INVALID_OBJECT;
    csr.format = FORMAT_CSR;
    csr.offsets = scope_indices(scope, shape.row_count + 1, entries);
    Indices offsets = host_write_indices(scope, csr.offsets);
    if (!scope_failed(scope))
        list_copy(list_of_indices(offsets), list_of_array(arrays->starts), shape.row_count + 1);
    csr.unsorted = !rows_are_sorted(scope, &csr);
    return csr;
}

static Storage import_compressed(Scope *scope, Storage shape, const Arrays *arrays, Lengths lengths) {
    bool by_column = arrays->format == GrB_CSC_FORMAT;
    Storage lines = by_column ? storage_flipped(shape) : shape;
    scope->status = check_offsets(arrays, lengths, lines.row_count);
    if (scope_failed(scope) || arrays->starts[lines.row_count] == 0)
        return shape;
    lines = copy_lines(scope, lines, arrays);
    if (!lines.unsorted)
        return by_column ? task_run(scope, (Request){.operation = OPERATION_TRANSPOSE, .a = lines}) : lines;
    // Only sorting can show that no index is repeated.
    Storage tuples = entries_as_tuples(scope, &lines);
    if (by_column) {
        tuples.columns = tuples.rows;
        tuples.rows = lines.columns;
        tuples.row_count = shape.row_count;
        tuples.column_count = shape.column_count;
    }
    return build_without_repeats(scope, tuples);
}

static GrB_Info import(GrB_Matrix *A, Type *type, GrB_Index rows, GrB_Index columns, Arrays arrays,
                       Lengths lengths) {
    TRY(check_new_container(A, type, rows, columns));
    TRY(check_arrays(&arrays, type));
    TRY(check_length(greater(lengths.indices, lengths.values)));
    Scope scope = {0};
    Storage shape = storage_empty(type, rows, columns);
    Storage storage = arrays.format == GrB_COO_FORMAT ? import_coordinates(&scope, shape, &arrays, lengths)
                                                      : import_compressed(&scope, shape, &arrays, lengths);
    container_of(&scope, A, KIND_MATRIX, &storage);
    return scope_close(&scope);
}

// clang-format off
#define IMPORT(P, T, Element, value_type) \
    GrB_Info P##_Matrix_import_##T(GrB_Matrix *A, GrB_Type type, GrB_Index rows, GrB_Index columns, \
                                   const GrB_Index *starts, const GrB_Index *indices, const Element *values, \
                                   GrB_Index start_count, GrB_Index index_count, GrB_Index value_count, \
                                   GrB_Format format) { \
        Arrays arrays = {format, (GrB_Index *)starts, (GrB_Index *)indices, (void *)values, value_type}; \
        return status_in(__func__, import(A, type, rows, columns, arrays, \
                                          (Lengths){start_count, index_count, value_count})); \
    }
FOR_ELEMENTS(IMPORT)
// clang-format on
