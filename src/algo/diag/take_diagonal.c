// This takes the diagonal of a square block as a vector: T(k) = a(rows[k], columns[k]), where both selections
// are consecutive. It has no implementations of its own. It is a copy of a dense matrix's cells at a stride,
// and an extraction of one band from any other.
#include "algo/operations.h"
#include "algo/primitives/primitives.h"

// Each cell of the diagonal is one line and one position after the one before.
static Storage diagonal_of_cells(Scope *scope, Storage diagonal) {
    Layout layout = storage_layout(&diagonal);
    diagonal.row_count = 1;
    Storage view = storage_laid_out(diagonal, (Layout){.offset = layout.offset,
                                                       .stride = layout.stride + 1,
                                                       .by_column = true,
                                                       .band = band_of_part(GN_PART_WHOLE)});
    return operand_duplicate(scope, &view);
}

static Result plan(Scope *scope, Request *request) {
    const Region *region = request_region(request);
    uint64_t length = region->rows.count;
    Storage nothing = storage_empty(request->a.type, 1, length);
    if (length == 0 || storage_is_empty(&request->a))
        return result_of(nothing);
    Storage diagonal = operand_window(
        scope, &request->a, (Window){region->rows.first, region->columns.first, length, length, {0, 0}});
    if (storage_has_cells(&diagonal) && !storage_is_packed(&diagonal))
        return result_of(diagonal_of_cells(scope, diagonal));
    Storage vector = operand_sparse(scope, &diagonal);
    operand_count(scope, &vector);
    if (storage_is_empty(&vector))
        return result_of(nothing);
    // The columns of a diagonal's entries are the vector's indices.
    vector.row_count = 1;
    vector.rows = NULL;
    vector.offsets = offsets_of_rows(scope, NULL, vector.entries, 1);
    vector.unsorted = false;
    vector.owner = NULL;
    return result_of(vector);
}

const OperationEntry operation_take_diagonal = {
    .name = "take_diagonal",
    .plan = plan,
    .takes_layouts = true,
    .only_moves = true,
    .parameters_size = PARAMETERS_SIZE(Region),
};
