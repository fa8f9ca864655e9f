// The sums of the rows are the product with a vector of ones. Where the order of a sum could show in its
// bits, that product is not chosen by cost, which changes from call to call, and never uses atomics.
#include "algo/m_reduce/m_reduce.h"

#include "algo/primitives/primitives.h"

extern const Implementation mxv_streamed_opencl, mxv_tiles_opencl, mxv_pull_opencl, mxv_expand_opencl,
    mxv_pull_cpu, mxv_expand_cpu;

static const Implementation *const repeatable[] = {&mxv_streamed_opencl,
                                                   &mxv_tiles_opencl,
                                                   &mxv_pull_opencl,
                                                   &mxv_expand_opencl,
                                                   &mxv_pull_cpu,
                                                   &mxv_expand_cpu,
                                                   NULL};

static void run(Task *task) {
    const Function *add = &task->add;
    uint64_t inner = task->transpose_a ? task->a.row_count : task->a.column_count;
    bool is_exact = scalar_is_integer(add->z->code) && function_commutes(add) && add->opcode != OP_ANY;
    task->result = task_run(task, (Task){.operation = OPERATION_MXV,
                                         .a = task->a,
                                         .b = all_true(task, 1, inner),
                                         .mask = task->mask,
                                         .op = function_builtin(OP_FIRST, add->z),
                                         .add = *add,
                                         .transpose_a = task->transpose_a,
                                         .shortlist = is_exact ? NULL : repeatable});
}

static bool accepts(const Task *task) {
    return task->by_rows;
}

static Cost cost(const Task *task) {
    Cost total = m_reduce_cost(task);
    return (Cost){.bytes = 2 * total.bytes, .launches = 2};
}

ON_BOTH_DEVICES(m_reduce_rows,
                .description = "Sums each row or column, as a product that gives the same bits on every run",
                .operation = OPERATION_M_REDUCE, .format = "any", .accepts = accepts, .cost = cost,
                .run = run);
