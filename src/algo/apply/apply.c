// Apply computes T(i,j) = op(A(i,j), b, i, j). Only the values change, so the result shares A's pattern.
#include "algo/mask/small_mask.h"
#include "algo/operations.h"
#include "algo/primitives/primitives.h"
#include "core/dispatch/device_support.h"
#include "core/fusion/fusion.h"

// Cells that fill their buffers are mapped as one row, and so keep their layout.
static Storage apply_to_strided(Scope *scope, const Request *request) {
    const Storage *a = &request->a;
    bool is_flat = !function_reads_indices(&request->op) && storage_fills_buffers(a);
    Storage mapped = task_run(scope, (Request){.operation = OPERATION_APPLY,
                                               .a = is_flat ? storage_flattened(*a) : operand_plain(scope, a),
                                               .b = request->b,
                                               .op = request->op,
                                               .result_type = request->result_type});
    if (is_flat || !storage_has_cells(&mapped))
        return storage_shaped_like(mapped, a);
    if (!a->present)
        mapped.present = NULL;
    return storage_in_band(mapped, a->layout.band);
}

// An operator that only the host has must fetch its operand. Cells that are mostly gaps are compacted first.
static void compact_for_host(Scope *scope, Request *request) {
    enum { CELLS_PER_ENTRY = 4 };
    Storage *a = &request->a;
    if (!storage_is_dense(a) || !a->present || a->iso || a->values->on_host || !storage_dwarfs(a, 0) ||
        !why_device_cannot_run(request))
        return;
    operand_count(scope, a);
    if (a->entries < storage_cells(a) / CELLS_PER_ENTRY)
        *a = operand_sparse(scope, a);
}

static Result plan(Scope *scope, Request *request) {
    request->a = within_small_mask(scope, request, &request->a, request->transpose_a);
    if (!storage_exists(&request->b))
        request->b = unread_operand();
    const Function *op = &request->op;
    bool is_identity = op->opcode == OP_FIRST && function_reads_first(op) && request->a.type == op->z;
    if (is_identity && request->result_type == op->z)
        return result_of(request->a);
    compact_for_host(scope, request);
    Storage result = result_on_pattern(&request->a, request->result_type);
    result.iso = false;
    if (storage_is_empty(&request->a))
        return result_of(result);
    if (request->a.format == FORMAT_STRIDED)
        return result_of(apply_to_strided(scope, request));
    return evaluate_if_constant(scope, combination_by(op), &request->a, &request->b, &result)
               ? result_of(result)
               : dispatch(scope, request);
}

static bool works_by_cell(const Request *request) {
    return !request->transpose_a && (!storage_exists(&request->b) || function_reads_second(&request->op));
}

static Term express(Fusion *fusion, const Request *request) {
    const Function *op = &request->op;
    Term a = named_term(fusion, &request->a);
    bool has_scalar = storage_exists(&request->b);
    if (fusion->is_refused)
        return a;
    if (!has_scalar && op->opcode == OP_FIRST && function_reads_first(op) && type_suits_steps(op->z))
        return expression_cast(&fusion->expression, a, op->z);
    fusion->saves_a_pass = true;
    return meet_term(fusion, op, a, has_scalar ? value_term(fusion, &request->b) : NO_STEP);
}

const OperationEntry operation_apply = {
    .name = "apply",
    .plan = plan,
    .is_driven_by = operand_is_a,
    .takes_layouts = true,
    .works_by_cell = works_by_cell,
    .express = express,
    .required_scalars = 1 << OPERAND_B,
};

static Cost cost(const Request *request) {
    double size = (double)(request->a.type->size + request->result_type->size);
    return (Cost){.bytes = size * (double)storage_positions(&request->a), .launches = 1};
}

static Result run(Scope *scope, const Request *request) {
    Storage result = result_on_pattern(&request->a, request->result_type);
    evaluate(scope, combination_by(&request->op), (Side){.storage = &request->a},
             (Side){.storage = &request->b}, &result, false);
    return result_of(result);
}

ON_BOTH_DEVICES(apply, .description = "Maps the values and shares the pattern", .operation = OPERATION_APPLY,
                .format = "any", .cost = cost, .run = run);
