// C(i p + k, j q + l) = op(A(i,j), B(k,l)), where B is p x q. The entries are made in order.
#include "algo/build/build.h"
#include "algo/kronecker/pair.h"
#include "algo/mxm/mxm.h"
#include "algo/primitives/primitives.h"
#include "base/threads.h"
#include "core/host.h"
#include "core/launch.h"

extern const KernelFile pair_cl;

void plan_kronecker(Task *task) {
    product_settle_transposes(task);
    task->result = storage_empty(task->op.z, task->output.row_count, task->output.column_count);
    if (storage_is_empty(&task->a) || storage_is_empty(&task->b))
        return;
    if (task->op.positional)
        product_drop_indices(task);
    dispatch(task);
}

// Only the first entry of each row of the result is searched for.
static void pair_range(Pairing p, Range range) {
    for (uint64_t k = range.begin; k < range.end;) {
        pair_up(p, k);
        uint64_t row = index_at(p.rows, k), in_a = index_at(p.in_a, k), in_b = index_at(p.in_b, k);
        Range a_row = pattern_positions(p.a, row / p.b_rows), b_row = pattern_positions(p.b, row % p.b_rows);
        for (; in_a < a_row.end && k < range.end; in_a++, in_b = b_row.begin) {
            uint64_t block = index_at(p.a.columns, in_a) * p.b.column_count;
            for (; in_b < b_row.end && k < range.end; in_b++, k++) {
                index_set(p.rows, k, row);
                index_set(p.columns, k, block + index_at(p.b.columns, in_b));
                index_set(p.in_a, k, in_a);
                index_set(p.in_b, k, in_b);
            }
        }
    }
}

static void pair_all(Task *task, Side a, Side b, const Storage *tuples) {
    uint64_t count = tuples->entries;
    if (task_on_device(task)) {
        LAUNCH(task, &(Recipe){.file = &pair_cl}, "pair_entries", groups_for(count),
               writes_indices(tuples->rows), writes_indices(tuples->columns), writes_indices(a.map),
               writes_indices(b.map), pattern_of(a.storage), pattern_of(b.storage),
               number(b.storage->row_count), number(b.storage->entries), number(count));
        return;
    }
    Pairing pairing = {host_pattern(task, a.storage),
                       host_pattern(task, b.storage),
                       b.storage->row_count,
                       b.storage->entries,
                       host_write_indices(task, tuples->rows),
                       host_write_indices(task, tuples->columns),
                       host_write_indices(task, a.map),
                       host_write_indices(task, b.map)};
    if (task_failed(task))
        return;
    int parts = threads_for(count);
#pragma omp parallel for num_threads(parts)
    for (int part = 0; part < parts; part++)
        pair_range(pairing, range_part(count, parts, part));
}

static void run(Task *task) {
    Storage a = operand_sparse(task, &task->a), b = operand_sparse(task, &task->b);
    Storage tuples = storage_empty(task->op.z, task->output.row_count, task->output.column_count);
    if (storage_is_empty(&a) || storage_is_empty(&b))
        return;
    tuples.format = FORMAT_TUPLES;
    if (__builtin_mul_overflow(a.entries, b.entries, &tuples.entries))
        tuples.entries = UINT64_MAX;
    tuples.rows = task_indices(task, tuples.entries, tuples.row_count);
    tuples.columns = task_indices(task, tuples.entries, tuples.column_count);
    Side first = {&a, task_indices(task, tuples.entries, a.entries)},
         second = {&b, task_indices(task, tuples.entries, b.entries)};
    pair_all(task, first, second, &tuples);
    evaluate(task, first, second, &tuples, false);
    task->result = csr_of_tuples(task, &tuples);
    task->result.unsorted = a.unsorted || b.unsorted;
}

static Cost cost(const Task *task) {
    return (Cost){.bytes = 64 * (double)task->a.entries * (double)task->b.entries, .launches = 3};
}

ON_BOTH_DEVICES(kronecker, .description = "Finds the pair of entries behind each entry of the result",
                .operation = OPERATION_KRONECKER, .format = "csr", .cost = cost, .run = run);
