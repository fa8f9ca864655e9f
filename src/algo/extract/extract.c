// Plans C(i,j) = A(rows[i], columns[j]). The selected indices, or *picks*, may repeat and may be in any
// order. The plan answers the cases that need no search: all of A, a constant A, and a consecutive block of a
// dense A.
#include "algo/extract/extract.h"
#include "algo/extract/few_lines.h"
#include "algo/operations.h"

static Storage block_of_cells(Scope *scope, const Request *request) {
    const Region *region = request_region(request);
    Storage view =
        storage_window(request->a, (Window){region->rows.first, region->columns.first, region->rows.count,
                                            region->columns.count, region->band});
    return operand_duplicate(scope, &view);
}

// A CSR matrix must search each picked row for the picked columns. If those have far fewer entries than there
// are rows to search, they are taken as rows of the transpose.
static void read_columns_from_transpose(Scope *scope, Request *request) {
    enum { STEPS_PER_SEARCH = 8, STEPS_TO_FIND_LISTED_ROW = 48, STEPS_PER_FILTERED_ENTRY = 3 };
    const Storage *a = &request->a;
    Region *region = request->parameters;
    if (storage_has_cells(a) || !storage_dwarfs(a, 0) || !region_has_no_band(region))
        return;
    uint64_t searches = lesser(region->rows.count, storage_lines(a)),
             entries = saturated_product(region->columns.count, divide_up(a->entries, a->column_count));
    // Unless the columns are fewer, the transpose of a symmetric matrix would be turned back, without end.
    if (region->columns.count >= searches || !are_few_lines(entries, searches))
        return;
    // A list of columns is not searched for, but filters every entry of the rows.
    uint64_t lost = selection_is_consecutive(&region->columns)
                        ? STEPS_PER_SEARCH * searches
                        : STEPS_PER_FILTERED_ENTRY * searches * divide_up(a->entries, storage_lines(a));
    lost += a->rows ? STEPS_TO_FIND_LISTED_ROW * searches : 0;
    // The sub-task for a transposed result comes here again, and counts the loss.
    Storage transpose = transpose_for_few_columns(scope, a, request->transpose_a ? 0 : lost);
    if (!storage_exists(&transpose) || scope_failed(scope))
        return;
    request->a = transpose;
    request->transpose_a = !request->transpose_a;
    *region = region_of(region->columns, region->rows);
}

static Result plan(Scope *scope, Request *request) {
    const Storage *a = &request->a;
    const Region *region = request_region(request);
    read_columns_from_transpose(scope, request);
    if (request->transpose_a) {
        Storage part = region_is_all(region, a) ? *a : operand_part(scope, a, *region);
        return result_of(operand_transposed(scope, &part));
    }
    if (storage_is_empty(a) || region->rows.count == 0 || region->columns.count == 0)
        return result_of(extract_empty_result(request));
    if (region_is_all(region, a))
        return result_of(*a);
    if (storage_is_full(a) && a->iso && region_has_no_band(region)) {
        Storage block = *a;
        block.row_count = region->rows.count;
        block.column_count = region->columns.count;
        block.entries = storage_cells(&block);
        return result_of(block);
    }
    if (storage_has_cells(a) && selection_is_consecutive(&region->rows) &&
        selection_is_consecutive(&region->columns))
        return result_of(block_of_cells(scope, request));
    return dispatch(scope, request);
}

static Selection lines_read(const Request *request, bool of_columns) {
    return of_columns ? request_region(request)->columns : request_region(request)->rows;
}

const OperationEntry operation_extract = {
    .name = "extract",
    .plan = plan,
    .lines_read = lines_read,
    .partly_read = OPERAND_A,
    .takes_layouts = true,
    .only_moves = true,
    .parameters_size = PARAMETERS_SIZE(Region),
};
