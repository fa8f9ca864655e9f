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

// A small matrix has nothing to gain from tiles, and both pulls add a short row as a plain loop would.
static const Implementation *const ordered[] = {&mxv_pull_opencl, &mxv_expand_opencl, &mxv_pull_cpu,
                                                &mxv_expand_cpu, NULL};

static const Implementation *const *shortlist_for(const Request *request) {
    const Function *add = &request->add;
    if (scalar_is_integer(add->z->code) && function_commutes(add) && add->opcode != OP_ANY)
        return NULL;
    return request->a.entries <= tuning.ordered_entries ? ordered : repeatable;
}

static Result run(Scope *scope, const Request *request) {
    const Function *add = &request->add;
    uint64_t inner = request->transpose_a ? request->a.row_count : request->a.column_count;
    return result_of(task_run(scope, (Request){.operation = OPERATION_MXV,
                                               .a = request->a,
                                               .b = all_true(scope, 1, inner),
                                               .mask = request->mask,
                                               .op = function_builtin(OP_FIRST, add->z),
                                               .add = *add,
                                               .transpose_a = request->transpose_a,
                                               .shortlist = shortlist_for(request)}));
}

static bool accepts(const Request *request) {
    return m_reduce_parameters(request)->by_rows;
}

static Cost cost(const Request *request) {
    Cost total = m_reduce_cost(request);
    return (Cost){.bytes = 2 * total.bytes, .launches = 2};
}

ON_BOTH_DEVICES(m_reduce_rows,
                .description = "Sums each row or column, as a product that gives the same bits on every run",
                .operation = OPERATION_M_REDUCE, .format = "any", .accepts = accepts, .cost = cost,
                .run = run);
