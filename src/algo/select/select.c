// Select keeps the entries of A for which op(A(i,j), b, i, j) is true. The general method evaluates the test
// into a flag for each entry, and then compacts the entries that pass.
#include "algo/mask/small_mask.h"
#include "algo/operations.h"
#include "algo/primitives/filter.h"
#include "algo/primitives/primitives.h"
#include "core/task/host.h"
#include "core/task/output_format.h"

// Cells that fill their buffers are tested as one row, and so keep their layout.
static Storage select_flat(Scope *scope, const Request *request) {
    Storage row = task_run(scope, (Request){.operation = OPERATION_SELECT,
                                            .a = storage_flattened(request->a),
                                            .b = request->b,
                                            .op = request->op});
    if (!storage_is_empty(&row))
        row = operand_dense(scope, &row);
    if (format_may_follow_count(&request->a))
        operand_count(scope, &row);
    return storage_shaped_like(row, &request->a);
}

static Result plan(Scope *scope, Request *request) {
    Storage *a = &request->a;
    *a = within_small_mask(scope, request, a, request->transpose_a);
    if (a->format == FORMAT_STRIDED && !function_reads_indices(&request->op) && storage_fills_buffers(a))
        return result_of(select_flat(scope, request));
    *a = operand_plain(scope, a);
    if (!storage_exists(&request->b))
        request->b = unread_operand();
    Storage nothing = storage_empty(a->type, a->row_count, a->column_count),
            answers = storage_pattern_only(*a);
    if (storage_is_empty(a))
        return result_of(nothing);
    if (!evaluate_if_constant(scope, combination_by(&request->op), a, &request->b, &answers))
        return dispatch(scope, request);
    const bool *keeps_all = host_read(scope, answers.values);
    return result_of(keeps_all && *keeps_all ? *a : nothing);
}

const OperationEntry operation_select = {
    .name = "select",
    .plan = plan,
    .is_driven_by = operand_is_a,
    .takes_layouts = true,
    .required_scalars = 1 << OPERAND_B,
};

// The answers for a full A are the result's flags of presence. A matrix is counted, so that its output can
// become CSR if few entries pass.
static Storage select_cells(Scope *scope, const Storage *a, const Storage *answers) {
    Storage kept = *a;
    if (a->present) {
        kept = operand_masked(scope, a, (MaskOperand){.storage = *answers});
    } else {
        kept.present = answers->values;
        kept.uncounted = true;
        kept.owner = NULL;
    }
    if (format_may_follow_count(a))
        operand_count(scope, &kept);
    return kept;
}

static Result run(Scope *scope, const Request *request) {
    Storage answers = storage_pattern_only(request->a);
    evaluate(scope, combination_by(&request->op), (Side){.storage = &request->a},
             (Side){.storage = &request->b}, &answers, false);
    if (storage_is_dense(&request->a))
        return result_of(select_cells(scope, &request->a, &answers));
    return result_of(entries_flagged(scope, &request->a, answers.values));
}

static Cost cost(const Request *request) {
    return (Cost){.bytes = (16 + 2 * (double)request->a.type->size) * (double)storage_positions(&request->a),
                  .launches = 6,
                  .waits = 1};
}

ON_BOTH_DEVICES(select, .description = "Tests every entry, and compacts those that pass",
                .operation = OPERATION_SELECT, .format = "any", .cost = cost, .run = run);
