// C(i,j) = A(rows[i], columns[j]). Picks may repeat, and may be in any order.
#include "algo/operations.h"

static Storage block_of_cells(Task *task) {
    const Region *region = &task->region;
    Storage view = storage_window(task->a, (Window){region->rows.first, region->columns.first,
                                                    region->rows.count, region->columns.count, region->band});
    return operand_duplicate(task, &view);
}

void plan_extract(Task *task) {
    const Storage *a = &task->a;
    const Region *region = &task->region;
    Storage *result = &task->result;
    *result = storage_empty(a->type, region->rows.count, region->columns.count);
    if (task->transpose_a) {
        Storage part = region_is_all(region, a) ? *a : operand_part(task, a, *region);
        *result = operand_transposed(task, &part);
    } else if (storage_is_empty(a) || storage_cells(result) == 0) {
        return;
    } else if (region_is_all(region, a)) {
        *result = *a;
    } else if (storage_is_full(a) && a->iso && region_has_no_band(region)) {
        *result = *a;
        result->row_count = region->rows.count;
        result->column_count = region->columns.count;
        result->entries = storage_cells(result);
    } else if (storage_has_cells(a) && selection_is_consecutive(&region->rows) &&
               selection_is_consecutive(&region->columns)) {
        *result = block_of_cells(task);
    } else {
        dispatch(task);
    }
}
