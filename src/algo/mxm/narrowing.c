// C(i,j) depends only on row i of A and column j of B, and needs row k of B only if A has column k. The
// implementations for CSR skip the other lines by themselves. Those for cells would convert or compute them
// all, so here an operand with cells is first narrowed to the lines that a small mask or factor reaches. A
// large mask is likewise narrowed to the few rows that A has, and a CSR A to the few columns that B reaches.
#include "algo/mxm/narrowing.h"

#include "algo/extract/few_lines.h"
#include "algo/mxm/mxm.h"
#include "algo/primitives/pattern.h"
#include "core/task/unmerged.h"

extern const Implementation mxm_flipped_cpu, mxm_flipped_opencl;

static bool is_large_and_has_cells(const Storage *operand) {
    return storage_has_cells(operand) && storage_dwarfs(operand, 0);
}

// A dot product can read a row of a plain A where it lies, but no column of B.
static void narrow_factors_to_mask(Scope *scope, Request *request) {
    const Storage *mask = &request->mask.storage;
    if (request->a.format == FORMAT_STRIDED && storage_dwarfs(&request->a, 0) &&
        are_few_lines(mask->entries, mask->row_count))
        request->a = only_rows(scope, &request->a, rows_in_use(scope, mask));
    Selection columns = columns_in_use(mask, mask->column_count);
    if (is_large_and_has_cells(&request->b) && are_few_lines(columns.count, mask->column_count)) {
        Storage flipped = storage_flipped(request->b);
        request->b = only_rows(scope, &flipped, columns);
        request->transpose_b = true;
    }
}

// The rows that a small B has pick among the columns of a CSR A.
static void narrow_to_rows_of_b(Scope *scope, Request *request) {
    enum { STEPS_TO_FIND_ROW = 4 };
    const Storage *a = &request->a, *b = &request->b;
    if (storage_has_cells(a) || storage_has_cells(b) || !storage_dwarfs(a, b->entries) ||
        !are_few_lines(b->entries, lesser(a->column_count, a->entries)))
        return;
    Storage transpose = transpose_for_few_columns(scope, a, STEPS_TO_FIND_ROW * a->entries);
    if (!storage_exists(&transpose))
        return;
    Selection inner = request->transpose_b ? columns_in_use(b, b->column_count) : rows_in_use(scope, b);
    if (inner.count > b->entries)
        return;
    Storage columns = only_rows(scope, &transpose, inner);
    request->a = operand_transposed(scope, &columns);
}

// Returns false if the mask then allows nothing.
static bool narrow_mask_to_rows(Scope *scope, Request *request) {
    Storage *mask = &request->mask.storage;
    const Buffer *rows = request->a.rows;
    if (!rows || storage_has_cells(mask) || !storage_dwarfs(mask, rows->count) ||
        !are_few_lines(rows->count, storage_lines(mask)))
        return true;
    *mask = only_rows(scope, mask, selection_of_list(request->a.rows, true));
    if (!storage_is_empty(mask))
        return true;
    bool allows_all = request->mask.complement;
    request->mask = (MaskOperand){0};
    return allows_all;
}

// Tells whether the mask leaves out most of a product that has so many cells.
static bool has_thinner_mask(const Request *request, uint64_t cells) {
    return mxm_is_inside_mask(request) && are_few_lines(request->mask.storage.entries, cells);
}

static bool has_few_rows(const Storage *csr) {
    return csr->rows || are_few_lines(csr->entries, csr->row_count);
}

// The rows of a full B in row order are read where they lie.
static bool picks_few_rows(const Storage *csr, const Storage *cells) {
    return !storage_is_full(cells) && are_few_lines(csr->entries, cells->row_count);
}

// Multiplies just the rows that A has. If its entries are few, each gets a copy of its row of B.
static Storage multiply_rows_in_use(Scope *scope, const Request *request) {
    Storage a = operand_sorted(scope, &request->a), b = request->b;
    Buffer *rows = NULL;
    if (!scope_failed(scope) && has_few_rows(&a)) {
        rows = distinct_picks(scope, rows_in_use(scope, &a), a.row_count);
        Storage lines = operand_rows(scope, &a, rows);
        a = operand_sparse(scope, &lines);
        operand_count(scope, &a);
    }
    Selection inner = columns_in_use(&a, b.row_count);
    if (inner.list && picks_few_rows(&a, &b)) {
        b = operand_part(scope, &b, region_of(inner, selection_of_range(0, b.column_count)));
        a.columns = counting(scope, a.entries);
        a.column_count = a.entries;
        a.owner = NULL;
    }
    Storage c = task_run(
        scope, (Request){.operation = OPERATION_MXM, .a = a, .b = b, .op = request->op, .add = request->add});
    return rows ? operand_at_rows(scope, &c, rows, request->a.row_count) : c;
}

Result mxm_dispatch_narrowed(Scope *scope, const Request *given) {
    static const Implementation *const flipped[] = {&mxm_flipped_cpu, &mxm_flipped_opencl, NULL};
    Request narrowed = *given, *request = &narrowed;
    const Storage *a = &request->a, *b = &request->b;
    if (mxm_is_inside_mask(request))
        narrow_factors_to_mask(scope, request);
    if (!storage_is_empty(a) && !storage_is_empty(b))
        narrow_to_rows_of_b(scope, request);
    if (!narrow_mask_to_rows(scope, request) || scope_failed(scope) || storage_is_empty(a) ||
        storage_is_empty(b))
        return result_of(mxm_empty_result(given));
    if (!storage_has_cells(a) && is_large_and_has_cells(b) && (has_few_rows(a) || picks_few_rows(a, b)) &&
        !has_thinner_mask(request, saturated_product(lesser(storage_lines(a), a->entries), b->column_count)))
        return result_of(multiply_rows_in_use(scope, request));
    // A small B is the first factor of the transposed product.
    if (is_large_and_has_cells(a) && !storage_has_cells(b) && are_few_lines(b->entries, a->column_count) &&
        !has_thinner_mask(request, saturated_product(a->row_count, b->entries)))
        request->shortlist = flipped;
    MxmParameters *parameters = request->parameters;
    parameters->transposed_b = operand_known_transpose(scope, b);
    return dispatch(scope, request);
}
