// Expand, sort and compress (Dalton et al., ACM TOMS 2015): list every product op(A(i,k), B(k,j)) as a tuple
// at (i, j), and let `build` sum the list. It takes memory for them all, but serves any operands.
#include "algo/mxm/mxm.h"

#include "algo/primitives/primitives.h"

static void run(Task *task) {
    if (!mxm_make_sparse(task))
        return;
    const Storage *a = &task->a, *b = &task->b;
    Selection inner = selection_of_list(a->columns, false);
    Stretches rows = stretches_of_whole_rows(task, b, &inner);
    if (rows.count == 0)
        return;
    Side first = {a, stretch_numbers(task, &rows)}, second = {b, rows.positions};
    Storage tuples = task->result;
    tuples.format = FORMAT_TUPLES;
    tuples.unsorted = true;
    tuples.entries = rows.count;
    tuples.rows = gather(task, rows_of_entries(task, a), first.map);
    tuples.columns = gather(task, b->columns, second.map);
    evaluate(task, first, second, &tuples, false);
    task_unpin(task, first.map);
    task_unpin(task, second.map);
    task->result = task_run(task, (Task){.operation = OPERATION_BUILD, .a = tuples, .add = task->add});
}

static Cost cost(const Task *task) {
    double products = mxm_products(task) + (storage_has_cells(&task->b) ? (double)task->b.entries : 0);
    return mxm_cost_with_b(task, UPRIGHT,
                           (Cost){.bytes = 2 * SORT_BYTES_PER_ENTRY * products,
                                  .gathers = 4 * products + 2 * (double)task->a.entries,
                                  .launches = 36,
                                  .waits = 3});
}

ON_BOTH_DEVICES(mxm_expand, .description = "Lists, sorts and sums the products, for any operands",
                .operation = OPERATION_MXM, .format = "csr", .cost = cost, .run = run);
