// List every product, and let `build` sum the list. It takes memory for them all, but serves any operands.
#include "algo/mxm/mxm.h"

#include "algo/mxv/mxv.h"
#include "base/threads.h"
#include "core/host.h"
#include "core/launch.h"

extern const KernelFile pairs_cl;

static void list_pairs(Task *task, Side a, Side b, Buffer *start_buffer, uint64_t count) {
    uint64_t entries = a.storage->entries;
    if (task_on_device(task)) {
        LAUNCH(task, &(Recipe){.file = &pairs_cl}, "list_pairs", groups_for(count), writes_indices(a.map),
               writes_indices(b.map), reads_indices(start_buffer), reads_indices(a.storage->columns),
               reads_indices(b.storage->offsets), number(entries), number(count));
        return;
    }
    Indices starts = host_read_indices(task, start_buffer),
            columns = host_read_indices(task, a.storage->columns),
            offsets = host_read_indices(task, b.storage->offsets);
    Indices in_a = host_write_indices(task, a.map), in_b = host_write_indices(task, b.map);
    if (task_failed(task))
        return;
#pragma omp parallel for num_threads(threads_for(count)) schedule(dynamic, 1024)
    for (uint64_t k = 0; k < entries; k++)
        for (uint64_t product = index_at(starts, k), next = index_at(offsets, index_at(columns, k));
             product < index_at(starts, k + 1); product++) {
            index_set(in_a, product, k);
            index_set(in_b, product, next++);
        }
}

static void run(Task *task) {
    Storage a = operand_sparse(task, &task->a), b = operand_sparse(task, &task->b);
    if (!function_commutes(&task->add))
        a = operand_sorted(task, &a);
    task->result = storage_empty(task->add.z, a.row_count, b.column_count);
    if (storage_is_empty(&a) || storage_is_empty(&b))
        return;
    Buffer *starts = scan(task, gather(task, row_lengths(task, &b).values, a.columns), UINT64_MAX);
    Storage tuples = task->result;
    tuples.format = FORMAT_TUPLES;
    tuples.unsorted = true;
    tuples.entries = host_peek_index(task, starts, a.entries);
    if (tuples.entries == 0)
        return;
    Side first = {&a, task_indices(task, tuples.entries, a.entries)},
         second = {&b, task_indices(task, tuples.entries, b.entries)};
    list_pairs(task, first, second, starts, tuples.entries);
    tuples.rows = gather(task, rows_of_entries(task, &a), first.map);
    tuples.columns = gather(task, b.columns, second.map);
    evaluate(task, first, second, &tuples, false);
    task_unpin(task, first.map);
    task_unpin(task, second.map);
    task->result = task_run(task, (Task){.operation = OPERATION_BUILD, .a = tuples, .add = task->add});
}

static Cost cost(const Task *task) {
    double products = mxm_products(task) + (storage_has_cells(&task->b) ? (double)task->b.entries : 0);
    return (Cost){
        .bytes = 2 * SORT_BYTES_PER_ENTRY * products, .gathers = 4 * products, .launches = 36, .waits = 3};
}

ON_BOTH_DEVICES(mxm_expand, .description = "Lists, sorts and sums the products, for any operands",
                .operation = OPERATION_MXM, .format = "csr", .cost = cost, .run = run);
