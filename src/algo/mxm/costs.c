// What the costs of the products share.
#include "algo/mxm/mxm.h"

double mxm_products(const Task *task) {
    uint64_t inner = task->b.rows && !task->transpose_b ? storage_lines(&task->b) : task->a.column_count;
    return (double)task->a.entries * (double)task->b.entries / (double)inner;
}

Cost mxm_cost_with_b(const Task *task, Orientation orientation, Cost cost) {
    bool is_known = task->transpose_b == (orientation == TRANSPOSED) || storage_exists(&task->transposed_b);
    if (!is_known && !storage_has_cells(&task->b))
        cost.setup_bytes += SORT_BYTES_PER_ENTRY * (double)task->b.entries;
    return cost;
}

static double cells_to_convert(const Storage *operand) {
    return storage_has_cells(operand) ? (double)storage_cells(operand) : 0;
}

// A row is one group's or one thread's work, so a few rows leave the rest idle.
Cost mxm_hash_cost(const Task *task) {
    const Storage *mask = &task->mask.storage;
    double products = mxm_products(task), rows = (double)storage_lines(&task->a);
    double passes = mxm_is_inside_mask(task) ? 1.5 : 3, idle = fmax(1, 16 / rows);
    double converted = cells_to_convert(&task->a) + cells_to_convert(&task->b);
    double barred = task->mask.complement && !storage_has_cells(mask) ? (double)mask->entries : 0;
    Cost cost = {.bytes = 16 * (rows + converted),
                 .gathers = passes * idle * (products + barred) + 2 * (double)task->a.entries,
                 .launches = 16,
                 .waits = 2,
                 .serial_steps = products / rows / 64};
    return mxm_cost_with_b(task, UPRIGHT, cost);
}
