// Reduce sums all entries by `add` into a 1 x 1 matrix of the operator's type, or each row into a vector. A
// sum of nothing is no entry, so no identity is needed.
#include "algo/m_reduce/m_reduce.h"

#include "algo/operations.h"
#include "core/fusion/fusion.h"
#include "core/task/host.h"
#include "core/task/unmerged.h"

// Sums by doubling, since a constant matrix may be far too large to walk.
static Storage sum_of_equal_terms(Scope *scope, const Request *request) {
    Type *type = request->add.z;
    const void *term = host_read(scope, request->a.values);
    if (scope_failed(scope))
        return request->a;
    Call add = call_prepare(&request->add, type, type, type);
    Slot cast, sum;
    value_cast(&cast, type, term, request->a.type);
    call_sum_copies(&add, &sum, &cast, storage_exact_entries(&request->a));
    return scope_constant(scope, type, 1, 1, &sum, type);
}

// Returns the same terms, or the sums of their rows, in a plain storage.
static Storage plain_terms(Scope *scope, const Request *request) {
    const Storage *a = &request->a;
    if (storage_fills_buffers(a) && (!a->layout.by_column || function_commutes(&request->add)))
        return storage_flattened(*a);
    return task_run(scope, (Request){.operation = OPERATION_M_REDUCE,
                                     .a = *a,
                                     .add = request->add,
                                     .parameters = &(MReduceParameters){.by_rows = true}});
}

static uint64_t number_of_sums(const Request *request) {
    if (!m_reduce_parameters(request)->by_rows)
        return 1;
    return request->transpose_a ? request->a.column_count : request->a.row_count;
}

static Result plan(Scope *scope, Request *request) {
    Storage *a = &request->a;
    if (a->expression && function_suits_steps(&request->add) && function_commutes(&request->add))
        return result_of(fusion_compute(scope, a, (Request){.add = request->add}));
    if (a->expression)
        *a = fusion_compute(scope, a, (Request){0});
    if (!m_reduce_parameters(request)->by_rows && a->format == FORMAT_STRIDED && !a->iso)
        *a = plain_terms(scope, request);
    if (!m_reduce_parameters(request)->by_rows && a->iso)
        operand_count(scope, a);
    if (storage_is_empty(a))
        return result_of(storage_empty(request->add.z, 1, number_of_sums(request)));
    if (!m_reduce_parameters(request)->by_rows && a->iso)
        return result_of(sum_of_equal_terms(scope, request));
    return dispatch(scope, request);
}

static bool takes_expression(const Request *request, size_t operand) {
    return operand == OPERAND_A && m_reduce_is_total(request);
}

// A mask picks the sums.
static Selection lines_read(const Request *request, bool of_columns) {
    uint64_t size = of_columns ? request->a.column_count : request->a.row_count;
    bool is_picked =
        !m_reduce_is_total(request) && request->transpose_a == of_columns && !request->mask.complement;
    return is_picked ? columns_in_use(&request->mask.storage, size) : selection_of_range(0, size);
}

const OperationEntry operation_m_reduce = {
    .name = "m_reduce",
    .plan = plan,
    .lines_read = lines_read,
    .partly_read = OPERAND_A,
    .takes_layouts = true,
    .parameters_size = PARAMETERS_SIZE(MReduceParameters),
    .takes_expression = takes_expression,
};

bool m_reduce_is_total(const Request *request) {
    return !m_reduce_parameters(request)->by_rows;
}

Cost m_reduce_cost(const Request *request) {
    return (Cost){.bytes = (double)request->a.type->size * (double)storage_positions(&request->a),
                  .launches = 2,
                  .waits = !storage_exists(&request->output)};
}
