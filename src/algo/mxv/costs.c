// The work of each way of multiplying. Comparing these is the whole of the choice between push and pull.
#include "algo/mxv/mxv.h"

static double outer_size(const Task *task) {
    return (double)mxv_outer_size(task);
}

// The entries of A that meet an entry of u.
double mxv_expected_edges(const Task *task) {
    if (task->measured_work)
        return (double)task->measured_work;
    return fmax(1, (double)task->a.entries * (double)task->b.entries / (double)task->b.column_count);
}

static double allowed_share(const Task *task) {
    if (!task_has_mask(task))
        return 1;
    const Storage *mask = &task->mask.storage;
    double share = (double)mask->entries / outer_size(task);
    // A bound that has reached the size says nothing, and neither does the number of true and false values.
    if ((mask->uncounted && share >= 1) || !task->mask.structural)
        share /= 2;
    return task->mask.complement ? 1 - share : share;
}

// Reading the matrix in that direction may mean reading its transpose, or making it first.
static Cost going(const Task *task, Direction direction, Cost cost) {
    if (!mxv_needs_transpose(task, direction))
        return cost;
    if (storage_exists(&task->transposed_a))
        cost.a = &task->transposed_a;
    else
        cost.setup_bytes = SORT_BYTES_PER_ENTRY * (double)task->a.entries +
                           offset_bytes(task->a.column_count, task->a.entries);
    return cost;
}

size_t mxv_bytes_per_entry(const Task *task, const Storage *matrix) {
    bool reads_values = function_reads_first(&task->op) && !matrix->iso;
    return matrix->columns->element_size + (reads_values ? matrix->type->size : 0);
}

static double bytes_per_entry(const Task *task) {
    return (double)mxv_bytes_per_entry(task, &task->a);
}

static double gathers_per_entry(const Task *task) {
    return (function_reads_second(&task->op) && !task->b.iso) + !storage_is_full(&task->b);
}

static double launches_to_densify(const Storage *vector) {
    return storage_exists(vector) && !storage_is_dense(vector) ? 2 : 0;
}

Cost mxv_tiles_cost(const Task *task) {
    double entries = (double)task->a.entries;
    return going(task, PULL,
                 (Cost){.bytes = entries * bytes_per_entry(task) + 9 * outer_size(task),
                        .gathers = entries * gathers_per_entry(task),
                        .launches = 1 + task_has_mask(task) + launches_to_densify(&task->b)});
}

static bool stops_early(const Function *add) {
    return add->opcode == OP_ANY || (add->x->code == TYPE_BOOL && function_is_idempotent(add));
}

Cost mxv_pull_cost(const Task *task) {
    double entries = (double)task->a.entries, rows = allowed_share(task) * outer_size(task);
    double probes = allowed_share(task) * entries, serial_steps = 0;
    if (stops_early(&task->add))
        probes = fmin(probes, rows * entries / mxv_expected_edges(task));
    else
        serial_steps = sqrt(entries) / 8; // a skewed graph's longest row, which one team reads alone
    return going(
        task, PULL,
        (Cost){.bytes = 2 * probes * bytes_per_entry(task) + 2 * outer_size(task) + 8 * rows,
               .gathers = probes * (gathers_per_entry(task) + 0.25) + rows,
               .launches = 1 + launches_to_densify(&task->b) + launches_to_densify(&task->mask.storage),
               .serial_steps = serial_steps});
}

// A core overlaps the reads of a row that it sums to the end, unless it must branch on gaps in u.
Cost mxv_host_pull_cost(const Task *task) {
    Cost cost = mxv_pull_cost(task);
    double share = stops_early(&task->add) ? 1 : storage_is_full(&task->b) ? 0.2 : 0.35;
    cost.bytes *= share;
    cost.gathers *= share;
    return cost;
}

static Cost pushing(const Task *task, Cost cost) {
    cost.gathers += 2 * (double)task->b.entries;
    cost.launches += 2;
    if (storage_is_dense(&task->b)) {
        cost.bytes += 3 * (double)task->b.column_count;
        cost.launches += 3;
        cost.waits += 1;
    }
    return going(task, PUSH, cost);
}

Cost mxv_push_cost(const Task *task) {
    double edges = mxv_expected_edges(task);
    bool sums = task->add.opcode != OP_ANY;
    return pushing(task,
                   (Cost){.bytes = edges * bytes_per_entry(task) + outer_size(task) * (sums ? 4 : 1),
                          .gathers = edges * (task_has_mask(task) + allowed_share(task) * (sums ? 4 : 2)),
                          .launches = 2 + sums});
}

Cost mxv_expand_cost(const Task *task) {
    double edges = mxv_expected_edges(task);
    return pushing(
        task,
        (Cost){.bytes = edges * SORT_BYTES_PER_ENTRY, .gathers = 2 * edges, .launches = 20, .waits = 3});
}
