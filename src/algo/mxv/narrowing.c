// The vector picks among the inner indices, and a mask that is not complemented picks among the outer ones. A
// CSR matrix is narrowed to a list of the picked rows, which keep their numbers. A matrix with cells is
// narrowed to the dense block in which the picks cross, unless the multiplier reads the indices.
#include "algo/mxv/narrowing.h"

#include "algo/extract/few_lines.h"
#include "algo/mxv/mxv.h"
#include "core/dispatch/placement.h"
#include "core/task/unmerged.h"

enum { LINES_PER_PICK = 64 };

static Direction direction_of(const Request *request, bool of_columns) {
    return request->transpose_a != of_columns ? PUSH : PULL;
}

Selection mxv_lines_read(const Request *request, bool of_columns) {
    uint64_t size = of_columns ? request->a.column_count : request->a.row_count;
    if (direction_of(request, of_columns) == PUSH)
        return columns_in_use(&request->b, size);
    return request->mask.complement ? selection_of_range(0, size)
                                    : columns_in_use(&request->mask.storage, size);
}

// ---- Lists of rows

// A pull visits every row, if only to ask the mask. A push finds its rows at once, unless they are listed.
static bool should_narrow(const Request *request, const Storage *matrix, uint64_t rows, Direction direction) {
    enum { LEAST_ON_HOST = 1 << 12, LEAST_ON_DEVICE = 1 << 24 };
    if (storage_has_cells(matrix))
        return function_reads_indices(&request->op) && are_few_lines(rows, matrix->row_count);
    if (!matrix->offsets || rows > storage_lines(matrix) / LINES_PER_PICK)
        return false;
    if (matrix->rows && (request->op.positional || !mxv_fits_dense(request, matrix->row_count)))
        return true;
    return direction == PULL &&
           matrix->row_count >= (matrix->offsets->on_device ? LEAST_ON_DEVICE : LEAST_ON_HOST);
}

// The dispatcher keeps the regret for a transpose itself, unless that has too many rows for its entries.
static Storage transpose_if_columns_are_few(Scope *scope, const Request *request, Selection rows,
                                            Selection columns) {
    enum { STEPS_TO_SEARCH_VECTOR = 4, STEPS_TO_SORT_ENTRY = 16 };
    const Storage *a = &request->a;
    bool rows_are_few = rows.count <= storage_lines(a) / LINES_PER_PICK;
    if (!storage_has_cells(a) &&
        (rows_are_few || columns.count > lesser(a->column_count, a->entries) / LINES_PER_PICK))
        return (Storage){0};
    uint64_t steps = request->transpose_a ? STEPS_TO_SORT_ENTRY : STEPS_TO_SEARCH_VECTOR;
    return transpose_for_few_columns(scope, a,
                                     mxv_fits_dense(request, a->column_count) ? 0 : steps * a->entries);
}

// A dense vector with few entries keeps their list, so that it is searched only once. On the device a search
// costs less than the wait for its result.
static void list_if_few(Scope *scope, Storage *vector) {
    if (vector->present && !vector->expression && !storage_has_device_copy(vector) &&
        storage_dwarfs(vector, vector->entries))
        *vector = operand_derived(scope, vector, operand_sparse);
}

// The host reads a few rows where they are.
static bool needs_no_narrowing(const Request *request) {
    return mxv_takes_dot_products(request) && !request->a.rows && placement_forced() != BACKEND_OPENCL &&
           storage_bytes_missing(&request->a, false) == 0 && storage_bytes_missing(&request->b, false) == 0;
}

void mxv_narrow_matrix(Scope *scope, Request *request) {
    list_if_few(scope, &request->b);
    Storage mask = request->mask.storage;
    if (!request->mask.complement)
        list_if_few(scope, &mask);
    if (!storage_is_empty(&mask))
        request->mask.storage = mask;
    if (needs_no_narrowing(request))
        return;
    Selection rows = mxv_lines_read(request, false), columns = mxv_lines_read(request, true);
    if (rows.count > 0 && should_narrow(request, &request->a, rows.count, direction_of(request, false))) {
        request->a = only_rows(scope, &request->a, rows);
    } else if (columns.list) {
        Storage transpose = transpose_if_columns_are_few(scope, request, rows, columns);
        if (!should_narrow(request, &transpose, columns.count, direction_of(request, true)))
            return;
        request->a = only_rows(scope, &transpose, columns);
        request->transpose_a = !request->transpose_a;
    }
}

// ---- Blocks of cells

// Returns the vector as sorted CSR if it is known to have few entries, and else a missing storage.
static Storage listed_if_few(Scope *scope, const Storage *vector) {
    if (!storage_exists(vector) || !are_few_lines(vector->entries, vector->column_count))
        return (Storage){0};
    Storage sparse = operand_sparse(scope, vector);
    operand_count(scope, &sparse);
    return operand_sorted(scope, &sparse);
}

// Views the values of a sparse vector as a full one.
static Storage values_alone(Storage vector) {
    vector.offsets = vector.columns = vector.rows = NULL;
    vector.column_count = vector.entries;
    return storage_laid_out(vector, storage_layout(&vector));
}

Storage mxv_of_few_cells(Scope *scope, const Request *request) {
    if (!storage_has_cells(&request->a) || function_reads_indices(&request->op) ||
        !storage_dwarfs(&request->a, 0))
        return (Storage){0};
    Storage a = request->transpose_a ? storage_flipped(request->a) : request->a;
    Storage u = listed_if_few(scope, &request->b),
            mask = request->mask.complement ? (Storage){0} : listed_if_few(scope, &request->mask.storage);
    Selection outer = columns_in_use(&mask, a.row_count), inner = columns_in_use(&u, a.column_count);
    if (scope_failed(scope) || outer.count == 0 || inner.count == 0)
        return mxv_empty_result(request);
    if (!outer.list && !inner.list)
        return (Storage){0};
    // The block's rows are the long way, so that the product reads them in order.
    bool is_flipped = inner.count < outer.count;
    Storage source = is_flipped ? storage_flipped(a) : a;
    Storage block =
        operand_part(scope, &source, is_flipped ? region_of(inner, outer) : region_of(outer, inner));
    Storage w = task_run(scope, (Request){.operation = OPERATION_MXV,
                                          .a = block,
                                          .b = inner.list ? values_alone(u) : request->b,
                                          .op = request->op,
                                          .add = request->add,
                                          .transpose_a = is_flipped,
                                          .shortlist = request->shortlist});
    return outer.list ? operand_moved(scope, &w, region_of(selection_of_range(0, 1), outer), 1, a.row_count)
                      : w;
}
