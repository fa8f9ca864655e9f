// This copies a matrix into the caller's CSR, CSC or COO arrays, with its indices in order.
#include "api/objects/container.h"
#include "api/operations/index_list.h"
#include "api/transfer/entries.h"
#include "api/transfer/import.h"
#include "base/threads.h"
#include "core/task/operand.h"

// With more rows than this for each entry, offsets are mostly waste.
enum { ROWS_PER_ENTRY = 16 };

static Lengths lengths_needed(const Storage *storage, GrB_Format format) {
    uint64_t lines = format == GrB_CSC_FORMAT ? storage->column_count : storage->row_count;
    return (Lengths){format == GrB_COO_FORMAT ? storage->entries : lines + 1, storage->entries,
                     storage->entries};
}

static GrB_Info suggest_format(GrB_Format *format, Matrix *matrix) {
    TRY(check_handle(matrix, KIND_MATRIX, "the matrix"));
    TRY(check_pointer(format, "the pointer to the format"));
    Scope scope = {0};
    Storage storage = counted_snapshot(&scope, matrix);
    bool is_by_column = matrix->by_column || format_is_by_column(storage_format(&storage));
    GrB_Format nearest = is_by_column ? GrB_CSC_FORMAT : GrB_CSR_FORMAT;
    bool wastes_offsets = lengths_needed(&storage, nearest).starts / ROWS_PER_ENTRY > storage.entries;
    if (!scope_failed(&scope))
        *format = wastes_offsets ? GrB_COO_FORMAT : nearest;
    return scope_close(&scope);
}

GrB_Info GrB_Matrix_exportHint(GrB_Format *format, GrB_Matrix A) {
    return conclude_reading(__func__, A, KIND_MATRIX, suggest_format(format, handle_as(A, KIND_MATRIX)));
}

// This is where the caller keeps the lengths.
typedef struct {
    GrB_Index *starts, *indices, *values;
} Counts;

static GrB_Info check_counts(Counts counts, const Matrix *matrix) {
    TRY(check_handle(matrix, KIND_MATRIX, "the matrix"));
    TRY(check_pointer(counts.starts, "the first count"));
    TRY(check_pointer(counts.indices, "the count of indices"));
    return check_pointer(counts.values, "the count of values");
}

static GrB_Info close_with_lengths(Scope *scope, Counts counts, Lengths lengths) {
    if (!scope_failed(scope)) {
        *counts.starts = lengths.starts;
        *counts.indices = lengths.indices;
        *counts.values = lengths.values;
    }
    return scope_close(scope);
}

static GrB_Info measure(Counts counts, GrB_Format format, Matrix *matrix) {
    TRY(check_counts(counts, matrix));
    TRY(check_exchange_format(format));
    Scope scope = {0};
    Storage storage = countable_snapshot(&scope, matrix);
    return close_with_lengths(&scope, counts, lengths_needed(&storage, format));
}

GrB_Info GrB_Matrix_exportSize(GrB_Index *start_count, GrB_Index *index_count, GrB_Index *value_count,
                               GrB_Format format, GrB_Matrix A) {
    return conclude_reading(
        __func__, A, KIND_MATRIX,
        measure((Counts){start_count, index_count, value_count}, format, handle_as(A, KIND_MATRIX)));
}

// A row that is not listed starts where the next listed one does.
static void write_offsets(Scope *scope, GrB_Index *to, const Storage *csr) {
    Indices offsets = host_read_indices(scope, csr->offsets), listed = host_read_indices(scope, csr->rows);
    if (scope_failed(scope))
        return;
    uint64_t count = csr->row_count + 1, listed_count = listed.data ? csr->rows->count : 0;
    if (offsets.data && !listed.data) {
        list_copy(list_of_array(to), list_of_indices(offsets), count);
        return;
    }
    int parts = threads_for(count);
    FOR_EACH_PART(part, parts, {
        Range range = range_part(count, parts, part);
        for (uint64_t row = range.begin, line = lower_bound(listed, 0, listed_count, row); row < range.end;
             row++) {
            to[row] = offsets.data ? index_at(offsets, line) : 0;
            line += line < listed_count && index_at(listed, line) == row;
        }
    });
}

static void write_arrays(Scope *scope, const Arrays *arrays, const Storage *csr) {
    bool has_rows = arrays->format == GrB_COO_FORMAT;
    Run values = {.data = arrays->values, .type = csr->type};
    write_entries(scope, has_rows ? arrays->starts : NULL, arrays->indices, values, csr);
    if (!has_rows)
        write_offsets(scope, arrays->starts, csr);
}

static GrB_Info export_matrix(Arrays arrays, Counts counts, Matrix *matrix) {
    TRY(check_counts(counts, matrix));
    TRY(check_arrays(&arrays, matrix->type));
    Scope scope = {0};
    Storage storage = countable_snapshot(&scope, matrix);
    Lengths needed = lengths_needed(&storage, arrays.format);
    if (!scope_failed(&scope) && (*counts.starts < needed.starts || *counts.indices < needed.indices ||
                                  *counts.values < needed.values))
        scope.status = FAIL(GrB_INSUFFICIENT_SPACE,
                            "the lists have room for %" PRIu64 ", %" PRIu64 " and %" PRIu64
                            " elements, and need %" PRIu64 ", %" PRIu64 " and %" PRIu64,
                            *counts.starts, *counts.indices, *counts.values, needed.starts, needed.indices,
                            needed.values);
    if (arrays.format == GrB_CSC_FORMAT && !scope_failed(&scope))
        storage = operand_transposed(&scope, &storage);
    Storage sparse = operand_sparse(&scope, &storage), sorted = operand_sorted(&scope, &sparse);
    write_arrays(&scope, &arrays, &sorted);
    return close_with_lengths(&scope, counts, needed);
}

// clang-format off
#define EXPORT(P, T, Element, type) \
    GrB_Info P##_Matrix_export_##T(GrB_Index *starts, GrB_Index *indices, Element *values, GrB_Index *start_count, \
                                   GrB_Index *index_count, GrB_Index *value_count, GrB_Format format, GrB_Matrix A) { \
        return conclude_reading(__func__, A, KIND_MATRIX, \
                                export_matrix((Arrays){format, starts, indices, values, type}, \
                                              (Counts){start_count, index_count, value_count}, handle_as(A, KIND_MATRIX))); \
    }
FOR_ELEMENTS(EXPORT)
// clang-format on
